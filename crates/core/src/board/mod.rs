//! The vocabulary of the 9×9 grid: digits, cells, houses, sets of them, and grids.

mod candidate;
mod cell;
mod digit;
mod grid;
mod house;
mod lines;
mod solution;

pub use candidate::{Candidate, CandidateSet};
pub use cell::{Cell, CellSet};
pub use digit::{Digit, DigitSet};
pub use grid::{Clash, Grid, ParseGridError};
pub(crate) use house::THIRDS;
pub use house::{House, HouseKind, HouseSet};
pub use solution::Solution;
