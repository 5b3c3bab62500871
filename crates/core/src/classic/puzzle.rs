//! A grid that is known to have exactly one solution, and judging play against it.

use super::convert;
use crate::geometry::Classic;
use crate::position::Position;
use crate::{
    Candidate, Cell, CellSet, Clash, Grid, PuzzleId, Solution, Solutions, solve, variants,
};

/// Givens with exactly one solution.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(super) givens: Grid,
    pub(super) solution: Solution,
}

/// Why a grid is not a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// Two givens break the rules outright.
    #[error("the givens have no solution: {0}")]
    Clash(Clash),
    /// No givens clash, but the grid cannot be completed.
    #[error("the givens have no solution")]
    NoSolution,
    /// The grid can be completed in more than one way.
    #[error("the givens have more than one solution")]
    MultipleSolutions,
}

/// Why a move or a board does not belong to a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The move is in a cell that holds a given.
    #[error("{0} is a given, and givens never change")]
    CellIsGiven(Cell),
    /// The board lacks this given, or has another digit in its cell.
    #[error("the board must keep the given {0}")]
    GivenAltered(Candidate),
    /// The move is a strike, in a game that keeps pencil marks.
    #[error("this game keeps pencil marks, and only possibilities can be struck out")]
    WrongNotesMode,
}

/// The verdict on one digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveCheck {
    /// Whether the solution has this digit here. Clashes play no part in it.
    pub correct: bool,
    /// The cell's peers that already hold the digit, right or wrong.
    pub conflicts: CellSet,
    /// Whether the board, with this digit, is the solution.
    pub solved: bool,
}

/// The verdict on a whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardCheck {
    /// The cells whose digit differs from the solution.
    pub wrong_cells: CellSet,
    /// Whether the board is the solution.
    pub solved: bool,
}

impl Puzzle {
    /// Proves that the givens have exactly one solution.
    pub fn new(givens: Grid) -> Result<Self, PuzzleError> {
        match solve(&givens) {
            Solutions::Unique(solution) => Ok(Self { givens, solution }),
            Solutions::Multiple => Err(PuzzleError::MultipleSolutions),
            Solutions::None => {
                Err(givens.first_clash().map_or(PuzzleError::NoSolution, PuzzleError::Clash))
            }
        }
    }

    /// The digits that the player starts with.
    pub const fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The one solution.
    pub const fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The id of these givens.
    pub fn id(&self) -> PuzzleId {
        PuzzleId::of(&self.givens)
    }

    /// Judges entering a digit on `board`, which holds the givens and the play so far.
    pub fn check_move(&self, board: &Grid, entry: Candidate) -> Result<MoveCheck, PlayError> {
        let check = variants::Puzzle::from(*self).check_move(&(*board).into(), entry.into());
        let variants::MoveCheck { correct, conflicts, solved } =
            check.map_err(convert::play_error)?;
        Ok(MoveCheck { correct, conflicts: convert::cells(conflicts), solved })
    }

    /// Judges `board`, which holds the givens and the play so far.
    pub fn check_board(&self, board: &Grid) -> Result<BoardCheck, PlayError> {
        let check = variants::Puzzle::from(*self).check_board(&(*board).into());
        let variants::BoardCheck { wrong_cells, solved } = check.map_err(convert::play_error)?;
        Ok(BoardCheck { wrong_cells: convert::cells(wrong_cells), solved })
    }

    /// The position before the first move.
    #[doc(hidden)]
    pub fn start(&self) -> Position<Classic> {
        Position::new(Classic, self.givens.placed())
    }
}

/// Leaves the solution out, so that it cannot reach a log by accident.
impl std::fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Puzzle").field(&self.givens).finish()
    }
}
