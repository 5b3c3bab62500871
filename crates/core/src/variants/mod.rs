//! Every variant, classic included: Killer, jigsaw, X, Windoku, 4×4, 6×6 and 16×16.
//!
//! The types here are those of the crate's root, for grids of up to 16×16. A [`Layout`] says which
//! cells must differ or add up, and with its givens becomes a [`Puzzle`] once it is proven to have
//! one solution. A classic layout gets the classic solver and the full classic grade.
//!
//! ```
//! use ninefold_core::variants::{Game, Grid, Layout, Move, Puzzle, Variant};
//! use ninefold_core::{GameOptions, HintDetail, Level, Outcome};
//!
//! let layout = Layout::new(Variant::Size4)?;
//! let puzzle = Puzzle::new(layout, Grid::parse(Variant::Size4, "1.3..4.2.1.34.2.")?)?;
//! assert_eq!(puzzle.grade().level, Level::Beginner);
//!
//! let mut game = Game::new(puzzle, GameOptions::default());
//! let hint = game.take_hint()?;
//! assert_eq!(hint.text(HintDetail::Full), "In box 2, 1 has only one place left, so r2c3 is 1.");
//!
//! let entry = hint.steps()[0].placements[0];
//! assert_eq!(game.play(&[Move::Place(entry)])?[0].outcome, Outcome::Correct);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod areas;
mod cell;
mod digit;
mod grid;
mod hint;
mod house;
mod layout;
pub(crate) mod naive;
mod one_step;
mod puzzle;
mod sentence;
pub(crate) mod solver;
mod step;
mod tables;
mod validation;
mod variant;

pub use self::cell::{Cell, CellSet};
pub use self::digit::{Candidate, Digit, DigitSet};
pub use self::grid::{Clash, Grid, ParseGridError};
pub use self::hint::Hint;
pub use self::house::{House, HouseKind, HouseSet};
pub use self::layout::{Cage, Layout};
pub use self::one_step::OneStepHint;
pub use self::puzzle::{BoardCheck, MoveCheck, PlayError, Puzzle, PuzzleError};
pub use self::sentence::{Argument, Sentence};
pub use self::step::{Explanation, Link, Node, Step};
pub use self::validation::LayoutError;
pub use self::variant::{NotOffered, Variant};
pub use crate::game::{Game, InvalidMove, Move, MoveResult, TimedMove};

/// The size of the largest grid.
pub(crate) const MOST_DIGITS: usize = 16;
/// The size of the largest grid with cages.
pub(crate) const MOST_IN_CAGE: usize = 9;
