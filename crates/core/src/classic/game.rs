use std::time::Duration;

use super::convert;
use crate::hinting::Advice;
use crate::{
    Candidate, Cell, CellSet, DigitSet, GameError, GameOptions, GameState, Grid, Hint, Limit,
    LoadError, Outcome, PlayError, Puzzle, Solution, Timer, variants,
};

/// One player's attempt at one puzzle.
///
/// ```
/// use ninefold_core::{Candidate, Cell, Digit, Game, GameOptions, Limit, Move, Outcome, Puzzle};
///
/// let givens = ".6.51.7...1.......34.89....8.2....4.9..7...6.......5....4.6.9.3..3...8.17.......4";
/// let mut game = Game::new(Puzzle::new(givens.parse()?)?, GameOptions::default());
///
/// let wrong = Candidate { cell: Cell::new(1, 3).unwrap(), digit: Digit::new(8).unwrap() };
/// let results = game.play(&[Move::Place(wrong), Move::Undo])?;
/// assert_eq!(results[0].outcome, Outcome::Mistake);
/// assert_eq!(game.lives_left(), Limit::AtMost(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Puzzle,
    game: variants::Game,
}

impl Game {
    /// The most moves that may change one game. It bounds the undo history.
    pub const MAX_MOVES: u32 = variants::Game::MAX_MOVES;

    /// A game with nothing played.
    pub fn new(puzzle: Puzzle, options: GameOptions) -> Self {
        Self { puzzle, game: variants::Game::new(puzzle.into(), options) }
    }

    /// All of the game, as [`variants::Game::save`] writes it.
    pub fn save(&self) -> Vec<u8> {
        self.game.save()
    }

    /// The classic game that was saved, checked as by [`variants::Game::load`].
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        let game = variants::Game::load(bytes)?;
        let puzzle = game.puzzle().to_classic();
        Ok(Self { puzzle: puzzle.ok_or(LoadError::NotClassic(game.layout().variant()))?, game })
    }

    /// Makes the moves in order, or none of them if one is invalid.
    ///
    /// Validity never depends on play, or an error would tell for free whether a guess was right.
    pub fn play(&mut self, moves: &[Move]) -> Result<Vec<MoveResult>, InvalidMove> {
        let moves: Vec<variants::Move> = moves.iter().map(|&one| one.into()).collect();
        let results = self.game.play(&moves).map_err(|invalid| InvalidMove {
            index: invalid.index,
            cause: convert::play_error(invalid.cause),
        })?;
        let result = |one: variants::MoveResult| MoveResult {
            outcome: one.outcome,
            conflicts: convert::cells(one.conflicts),
        };
        Ok(results.into_iter().map(result).collect())
    }

    /// The rules that it was created with.
    pub const fn options(&self) -> GameOptions {
        self.game.options()
    }

    /// Whether it goes on.
    pub const fn state(&self) -> GameState {
        self.game.state()
    }

    /// The solution, once the game is won or resigned. A lost game may yet go on.
    pub fn solution(&self) -> Option<&Solution> {
        self.game.solution().map(|_| self.puzzle.solution())
    }

    /// The givens and the player's digits, right and wrong.
    pub fn board(&self) -> Grid {
        convert::grid(&self.game.board())
    }

    /// A cell's notes. One that holds a digit shows none.
    pub const fn notes(&self, cell: Cell) -> DigitSet {
        DigitSet(self.game.notes(convert::widened(cell)).0)
    }

    /// The cells that hold a wrong digit.
    pub fn wrong_cells(&self) -> CellSet {
        convert::cells(self.game.wrong_cells())
    }

    /// Whether [`Move::Undo`] would take a change back.
    pub fn can_undo(&self) -> bool {
        self.game.can_undo()
    }

    /// Whether [`Move::Redo`] would make an undone change again.
    pub fn can_redo(&self) -> bool {
        self.game.can_redo()
    }

    /// How many more mistakes end the game.
    pub fn lives_left(&self) -> Limit<u32> {
        self.game.lives_left()
    }

    /// The wrong digits entered so far.
    pub const fn mistakes(&self) -> u32 {
        self.game.mistakes()
    }

    /// The lives that [`Self::grant_life`] has added.
    pub const fn lives_granted(&self) -> u32 {
        self.game.lives_granted()
    }

    /// The positions in which a hint was taken, and the reveals and checks.
    pub const fn hints_taken(&self) -> u32 {
        self.game.hints_taken()
    }

    /// The hint for the board. Only the first in each position counts toward the limit.
    ///
    /// A position is its right digits. So a hint that only points out a wrong digit also pays for
    /// the one after that digit is gone.
    pub fn take_hint(&mut self) -> Result<Hint, GameError> {
        let advise = |_: &_, board: &_| self.puzzle.advise(&convert::grid(board));
        self.game.count_hint(advise, |advice| !matches!(advice, Advice::Beyond(_))).map(Hint::of)
    }

    /// Adds a life, up to the starting number, and reopens a lost game. Tells whether it added one.
    pub fn grant_life(&mut self) -> Result<bool, GameError> {
        self.game.grant_life()
    }

    /// Allows one more hint than the limit, if there is one. Tells whether it added one.
    pub fn grant_hint(&mut self) -> Result<bool, GameError> {
        self.game.grant_hint()
    }

    /// How many more hints may be taken.
    pub fn hints_left(&self) -> Limit<u32> {
        self.game.hints_left()
    }

    /// The time played.
    pub const fn timer(&self) -> Timer {
        self.game.timer()
    }

    /// Lets time pass. It counts if the game is active and not paused.
    pub fn pass_time(&mut self, time: Duration) {
        self.game.pass_time(time);
    }
}

/// One action of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Enters a digit, over any that is there.
    Place(Candidate),
    /// Takes a cell's digit out, which brings back the notes from before it.
    Erase(Cell),
    /// Replaces an empty cell's notes. It never enters a digit.
    SetNotes(Cell, DigitSet),
    /// Strikes out a possibility. If that leaves one, it is entered and judged.
    Strike(Candidate),
    /// Sets every empty cell's notes to what the givens and the right digits allow.
    FillNotes,
    /// Takes back the last change to digits or notes, but never a lost life.
    Undo,
    /// Makes the last undone change again, for free.
    Redo,
    /// Gives up an active or a lost game.
    Resign,
    /// With checking off, shows the wrong digits. It counts as a hint, once for each board.
    Check,
    /// Enters a cell's right digit. It counts as a hint, once for each cell.
    Reveal(Cell),
    /// Goes back to the givens, as one undo step. Lives, counts and time go on.
    Restart,
    /// Stops the timer.
    Pause,
    /// Starts the timer again. So does any move that changes digits or notes.
    Resume,
    /// Counts a hint that was worked out elsewhere, just as taking it here would have.
    TakeHint,
}

impl Move {
    /// The one cell that the move is aimed at, if there is one.
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Place(Candidate { cell, .. })
            | Self::Strike(Candidate { cell, .. })
            | Self::Erase(cell)
            | Self::Reveal(cell)
            | Self::SetNotes(cell, _) => Some(cell),
            _ => None,
        }
    }
}

impl From<Move> for variants::Move {
    fn from(classic: Move) -> Self {
        match classic {
            Move::Place(entry) => Self::Place(entry.into()),
            Move::Erase(cell) => Self::Erase(cell.into()),
            Move::SetNotes(cell, digits) => {
                Self::SetNotes(cell.into(), variants::DigitSet(digits.0))
            }
            Move::Strike(candidate) => Self::Strike(candidate.into()),
            Move::FillNotes => Self::FillNotes,
            Move::Undo => Self::Undo,
            Move::Redo => Self::Redo,
            Move::Resign => Self::Resign,
            Move::Check => Self::Check,
            Move::Restart => Self::Restart,
            Move::Pause => Self::Pause,
            Move::Resume => Self::Resume,
            Move::TakeHint => Self::TakeHint,
            Move::Reveal(cell) => Self::Reveal(cell.into()),
        }
    }
}

/// What came of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveResult {
    /// What the move did.
    pub outcome: Outcome,
    /// The peers that hold the digit which the move entered, or put back.
    pub conflicts: CellSet,
}

impl From<Outcome> for MoveResult {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, conflicts: CellSet::EMPTY }
    }
}

/// A move that could never be made in this game, however it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct InvalidMove {
    /// Which of the moves, from 0.
    pub index: usize,
    /// What is wrong with it.
    pub cause: PlayError,
}
