//! The Sudoku logic of Ninefold: board types, a solver, grading, hints and the rules of a game.
//! It does no I/O, reads no clock and draws no random numbers.
//!
//! A [`Grid`] is any 81 cells. It becomes a [`Puzzle`] once it is proven to have one solution.
//!
//! ```
//! use ninefold_core::{Candidate, Cell, Digit, Grid, HintDetail, Level, Puzzle};
//!
//! let givens: Grid =
//!     ".6.51.7...1.......34.89....8.2....4.9..7...6.......5....4.6.9.3..3...8.17.......4".parse()?;
//! let puzzle = Puzzle::new(givens)?;
//!
//! let grade = puzzle.grade();
//! assert_eq!(grade.level, Level::Easy);
//! assert_eq!(grade.se_rating.unwrap().to_string(), "2.0");
//!
//! // A digit is wrong if the solution differs, even when it clashes with nothing.
//! let (cell, digit) = (Cell::new(1, 3).unwrap(), Digit::new(8).unwrap());
//! let check = puzzle.check_move(&givens, Candidate { cell, digit })?;
//! assert!(!check.correct && check.conflicts.is_empty());
//!
//! let hint = puzzle.hint(&givens)?;
//! assert_eq!(hint.text(HintDetail::Full), "In box 3, 4 has only one place left, so r2c7 is 4.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The types at the root are for classic puzzles. [`variants`] has Killer, jigsaw and the others,
//! and hints of one step, which [`language`] puts into the player's words.

mod board;
mod canonical;
mod classic;
mod deduction;
mod game;
mod geometry;
mod grading;
mod hinting;
mod id;
pub mod language;
mod level;
mod naive;
mod narration;
mod position;
mod sieve;
mod solver;
mod technique;
mod techniques;
#[cfg(test)]
mod testing;
pub mod variants;

pub use board::{
    Candidate, CandidateSet, Cell, CellSet, Clash, Digit, DigitSet, Grid, House, HouseKind,
    HouseSet, ParseGridError, Solution,
};
pub use classic::{
    BoardCheck, Explanation, Game, Hint, InvalidMove, Link, Move, MoveCheck, MoveResult, Node,
    PlayError, Puzzle, PuzzleError, Step,
};
pub use game::{
    Checking, GameError, GameOptions, GameState, Limit, LoadError, NotesMode, Outcome, Timer,
};
pub use grading::{Grade, GraderLimit, SeRating};
pub use hinting::HintDetail;
pub use id::{ParsePuzzleIdError, PuzzleId};
pub use level::{Level, UnknownName};
pub use solver::{Solutions, solve};
pub use technique::{Technique, TechniqueAboveLevel, TechniqueSet};

/// For Ninefold's own crates. These items may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::deduction::Deduction;
    pub use crate::game::{Edit, Envelope, Packing, Record, Snapshot, edits};
    pub use crate::geometry::{Candidate, CandidateSet, Classic, Geometry, Member, Set, SmallSet};
    pub use crate::grading::{Effort, TimeModel};
    pub use crate::naive::solve as solve_naively;
    pub use crate::position::Position;
    pub use crate::sieve::{LayoutProbe, Trial};
    pub use crate::solver::{Probe, random_solution};
    pub use crate::variants::naive::solve as solve_variant_naively;
    pub use crate::variants::solver::random_fill;
}
