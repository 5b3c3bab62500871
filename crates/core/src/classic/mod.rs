//! The API for classic puzzles alone, in types that cannot leave the 9×9 grid. It is a thin layer:
//! the techniques, the hints and the rules of a game are those of every variant.

mod convert;
mod game;
mod hint;
mod puzzle;
mod step;

pub(crate) use self::convert::grid;
pub use self::game::{Game, InvalidMove, Move, MoveResult};
pub use self::hint::Hint;
pub use self::puzzle::{BoardCheck, MoveCheck, PlayError, Puzzle, PuzzleError};
pub use self::step::{Explanation, Link, Node, Step};
