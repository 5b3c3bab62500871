//! Cells, digits, houses, sets of them, and grids, for every size up to 16×16.

mod bit_set;
mod cell;
mod digit;
mod grid;
mod house;
mod set;

pub(crate) use self::bit_set::bit_set;
pub use self::cell::{Cell, CellSet};
pub use self::digit::{Candidate, Digit, DigitSet};
pub use self::grid::Grid;
pub use self::house::{House, HouseKind, HouseSet};
pub use self::set::Set;
pub(crate) use self::set::{Member, bits, each_bit};

/// The size of the largest grid.
pub(crate) const MAX_DIGITS: usize = 16;

/// Makes values print in a test's failure as they do for people.
macro_rules! debug_as_display {
    ($($name:ty),*) => {$(
        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )*};
}
pub(crate) use debug_as_display;

debug_as_display!(Candidate, Cell, Digit, Grid, House);
