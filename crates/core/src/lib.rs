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

mod board;
mod canonical;
mod english;
mod game;
mod grading;
mod hint;
mod id;
mod level;
mod naive;
mod position;
mod puzzle;
mod solver;
mod step;
mod technique;
mod techniques;
#[cfg(test)]
mod testing;

pub use board::{
    Candidate, CandidateSet, Cell, CellSet, Clash, Digit, DigitSet, Grid, House, HouseKind,
    HouseSet, ParseGridError, Solution,
};
pub use game::{
    Game, GameError, GameOptions, GameState, InvalidMove, Limit, Move, MoveResult, NotesMode,
    Outcome,
};
pub use grading::{Explanation, Grade, GraderLimit, SeRating};
pub use hint::{Hint, HintDetail};
pub use id::{ParsePuzzleIdError, PuzzleId};
pub use level::{Level, UnknownName};
pub use puzzle::{BoardCheck, MoveCheck, PlayError, Puzzle, PuzzleError};
pub use solver::{Solutions, solve};
pub use step::{Link, Node, Step};
pub use technique::{Technique, TechniqueAboveLevel, TechniqueSet};

/// For Ninefold's own crates. These items may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::game::{Content, Edit, Sheet, Snapshot};
    pub use crate::grading::{Effort, Outline, TimeModel};
    pub use crate::naive::solve as solve_naively;
    pub use crate::position::Position;
    pub use crate::solver::{Probe, random_solution};
}
