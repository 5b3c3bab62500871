//! Givens that are known to have exactly one solution, and judging play against it.

use super::solver::{self, Solutions};
use super::{Candidate, Cell, CellSet, Clash, DigitSet, Explanation, Grid, Layout, Variant};
use crate::geometry::{Classic, Geometry};
use crate::grading::{Outline, Path};
use crate::position::Position;
use crate::{Grade, Level, PuzzleId, Technique};

/// A layout and givens with exactly one solution.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    layout: Layout,
    givens: Grid,
    solution: Grid,
}

/// Why a layout and givens are not a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The givens are a grid of another size than the variant's.
    #[error("the givens are not of the size of a {0} puzzle")]
    WrongSize(Variant),
    /// Two givens break the rules outright.
    #[error("the givens have no solution: {0}")]
    Clash(Clash),
    /// No givens clash, but the grid cannot be completed.
    #[error("the givens have no solution")]
    NoSolution,
    /// The grid can be completed in more than one way.
    #[error("the givens have more than one solution")]
    MultipleSolutions,
    /// Counting the solutions takes more than [`Puzzle::MAX_GUESSES`].
    #[error(
        "the puzzle is too loose to solve: the limit is {} guesses, which was not enough to count \
         its solutions",
        Puzzle::MAX_GUESSES
    )]
    WorkBudget,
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
    /// The board is of another size than the variant's, or the move's cell or digit is beyond it.
    #[error("the rows, columns and digits of a {0} puzzle run from 1 to {size}", size = .0.size())]
    WrongSize(Variant),
}

/// The verdict on one digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveCheck {
    /// Whether the solution has this digit here. Clashes play no part in it.
    pub correct: bool,
    /// The cells of the same house or cage that already hold the digit, right or wrong.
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
    /// The work budget of [`Self::new`]. A classic grid needs none.
    pub const MAX_GUESSES: u64 = 300_000;

    /// Proves that the givens have exactly one solution.
    pub fn new(layout: Layout, givens: Grid) -> Result<Self, PuzzleError> {
        let is_classic = layout.variant() == Variant::Classic;
        Self::new_within(layout, givens, if is_classic { u64::MAX } else { Self::MAX_GUESSES })
    }

    /// As [`Self::new`], with a work budget of the caller's.
    #[doc(hidden)]
    pub fn new_within(layout: Layout, givens: Grid, guesses: u64) -> Result<Self, PuzzleError> {
        if givens.size() != layout.variant().size() {
            return Err(PuzzleError::WrongSize(layout.variant()));
        }
        match solver::solve(&layout, &givens, guesses) {
            Solutions::Unique(solution) => Ok(Self { layout, givens, solution: *solution }),
            Solutions::Multiple => Err(PuzzleError::MultipleSolutions),
            Solutions::Unknown => Err(PuzzleError::WorkBudget),
            Solutions::None => {
                Err(layout.first_clash(&givens).map_or(PuzzleError::NoSolution, PuzzleError::Clash))
            }
        }
    }

    /// A puzzle that was proven before, and then stored.
    #[doc(hidden)]
    pub const fn restore(layout: Layout, givens: Grid, solution: Grid) -> Self {
        Self { layout, givens, solution }
    }

    /// Its variant, regions and cages.
    pub const fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The digits that the player starts with.
    pub const fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The one solution.
    pub const fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The id of this layout and these givens.
    pub fn id(&self) -> PuzzleId {
        PuzzleId::of_variant(&self.layout, &self.givens)
    }

    /// Grades the puzzle. Only a classic one gets a rating and an expected time.
    pub fn grade(&self) -> Grade {
        match self.to_classic() {
            Some(classic) => classic.grade(),
            None => Outline::new(self.start(), Level::Extreme).grade(|| self.start()),
        }
    }

    /// The grade of a variant's puzzle, if it is of this level and uses this technique.
    #[doc(hidden)]
    pub fn grade_if(&self, level: Level, technique: Option<Technique>) -> Option<Grade> {
        let outline = Outline::new(self.start(), level);
        outline.is_of(level, technique).then(|| outline.grade(|| self.start()))
    }

    /// Solves the puzzle step by step, as a person would.
    pub fn explain(&self) -> Explanation {
        match self.to_classic() {
            Some(classic) => Explanation::of(Classic, Path::new(classic.start(), Level::Extreme)),
            None => Explanation::of(&self.layout, Path::new(self.start(), Level::Extreme)),
        }
    }

    /// Judges entering a digit on `board`, which holds the givens and the play so far.
    pub fn check_move(&self, board: &Grid, entry: Candidate) -> Result<MoveCheck, PlayError> {
        self.require_open(entry.cell, DigitSet::only(entry.digit))?;
        self.require_size(board)?;
        let mut after = *board;
        after.set(entry.cell, Some(entry.digit));
        Ok(MoveCheck {
            correct: self.is_right(entry),
            conflicts: self.layout.conflicts(board, entry),
            solved: self.check_board(&after)?.solved,
        })
    }

    /// Judges `board`, which holds the givens and the play so far.
    pub fn check_board(&self, board: &Grid) -> Result<BoardCheck, PlayError> {
        self.require_size(board)?;
        match self.givens.entries().find(|given| board.get(given.cell) != Some(given.digit)) {
            Some(given) => Err(PlayError::GivenAltered(given)),
            None => Ok(BoardCheck {
                wrong_cells: self.wrong_cells(board),
                solved: *board == self.solution,
            }),
        }
    }

    /// The position before the first move.
    #[doc(hidden)]
    pub fn start(&self) -> Position<&Layout> {
        Position::new(&self.layout, self.givens.placed())
    }

    pub(crate) fn is_right(&self, entry: Candidate) -> bool {
        self.solution.get(entry.cell) == Some(entry.digit)
    }

    pub(crate) fn wrong_cells(&self, board: &Grid) -> CellSet {
        board.entries().filter(|&entry| !self.is_right(entry)).map(|entry| entry.cell).collect()
    }

    /// Checks that a player may write these digits in this cell.
    pub(crate) fn require_open(&self, cell: Cell, digits: DigitSet) -> Result<(), PlayError> {
        let (variant, own) = (self.layout.variant(), self.layout.digits());
        if !variant.has_cell(cell) || !digits.is_subset(own) {
            return Err(PlayError::WrongSize(variant));
        }
        self.givens.get(cell).map_or(Ok(()), |_| Err(PlayError::CellIsGiven(cell)))
    }

    fn require_size(&self, board: &Grid) -> Result<(), PlayError> {
        let wrong = PlayError::WrongSize(self.layout.variant());
        if board.size() == self.givens.size() { Ok(()) } else { Err(wrong) }
    }
}

/// Leaves the solution out, so that it cannot reach a log by accident.
impl std::fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Puzzle").field(&self.layout).field(&self.givens).finish()
    }
}
