//! The rules of a game, as a state machine with no clock and no storage.

mod help;
mod moves;
mod options;
mod play;
mod save;
mod sheet;
mod timer;

use self::help::{Help, Paid};
pub use self::moves::{InvalidMove, Move, MoveResult, Outcome, TimedMove};
pub use self::options::{Checking, GameOptions, Limit, NotesMode};
pub use self::save::{Envelope, LoadError, Packing, Record, edits};
pub use self::sheet::Edit;
use self::sheet::{Content, Sheet};
pub use self::timer::Timer;
use crate::geometry::Geometry;
use crate::variants::{Cell, CellSet, DigitSet, Grid, Layout, Puzzle};

/// One player's attempt at one puzzle of any variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Puzzle,
    now: Snapshot,
}

/// Whether a game goes on, and how it ended if not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameState {
    /// It takes moves.
    Active,
    /// Every cell is right.
    Won,
    /// The last life is gone. [`Game::grant_life`] reopens it.
    Lost,
    /// The player gave up.
    Resigned,
}

/// Why a game gives no hint, or takes no life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The game has had its limit of hints, which is this many.
    #[error("the game has no hints left: its limit is {0}")]
    NoHintsLeft(u32),
}

/// All of a game but its puzzle, for storage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// As chosen at the start.
    pub options: GameOptions,
    /// Where it stands.
    pub state: GameState,
    /// Digits, notes and undo history.
    pub sheet: Sheet,
    /// The moves that changed the game.
    pub moves: u32,
    /// The wrong digits entered.
    pub mistakes: u32,
    /// The lives given back.
    pub lives_granted: u32,
    /// Hints, checks and reveals.
    pub help: Help,
    /// The time played.
    pub timer: Timer,
}

impl Game {
    /// The most moves that may change one game. It bounds the undo history.
    pub const MAX_MOVES: u32 = 10_000;

    /// A game with nothing played.
    pub fn new(puzzle: Puzzle, mut options: GameOptions) -> Self {
        if options.checking == Checking::Off {
            options.lives = Limit::Unlimited;
        }
        let is_full = puzzle.givens() == puzzle.solution();
        let now = Snapshot {
            options,
            state: if is_full { GameState::Won } else { GameState::Active },
            sheet: Sheet::new(
                puzzle.layout().variant(),
                puzzle.givens(),
                first_notes(&puzzle, options),
            ),
            moves: 0,
            mistakes: 0,
            lives_granted: 0,
            help: Help::default(),
            timer: Timer::default(),
        };
        Self { puzzle, now }
    }

    #[doc(hidden)]
    pub const fn restore(puzzle: Puzzle, now: Snapshot) -> Self {
        Self { puzzle, now }
    }

    #[doc(hidden)]
    pub const fn snapshot(&self) -> &Snapshot {
        &self.now
    }

    #[doc(hidden)]
    pub const fn snapshot_mut(&mut self) -> &mut Snapshot {
        &mut self.now
    }

    pub(crate) const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle's variant, regions and cages.
    pub const fn layout(&self) -> &Layout {
        self.puzzle.layout()
    }

    /// The digits that the player started with.
    pub const fn givens(&self) -> &Grid {
        self.puzzle.givens()
    }

    /// The rules that it was created with.
    pub const fn options(&self) -> GameOptions {
        self.now.options
    }

    /// Whether it goes on.
    pub const fn state(&self) -> GameState {
        self.now.state
    }

    /// The solution, once the game is won or resigned. A lost game may yet go on.
    pub fn solution(&self) -> Option<&Grid> {
        self.is_over_for_good().then(|| self.puzzle.solution())
    }

    /// The givens and the player's digits, right and wrong.
    pub fn board(&self) -> Grid {
        self.now.sheet.board()
    }

    /// A cell's notes. One that holds a digit shows none.
    pub const fn notes(&self, cell: Cell) -> DigitSet {
        if !self.now.sheet.variant.has_cell(cell) {
            return DigitSet::EMPTY;
        }
        match self.now.sheet.get(cell) {
            Content { digit: None, notes } => notes,
            Content { digit: Some(_), .. } => DigitSet::EMPTY,
        }
    }

    /// The cells that hold a wrong digit. With checking off, only those that a hint or a check has
    /// shown, until the game is over.
    pub fn wrong_cells(&self) -> CellSet {
        if self.keeps_verdicts_back() {
            self.now.help.shown_wrong
        } else {
            self.puzzle.wrong_cells(&self.board())
        }
    }

    /// Whether [`Move::Undo`] would take a change back.
    pub fn can_undo(&self) -> bool {
        self.takes_moves() && !self.now.sheet.undo.is_empty()
    }

    /// Whether [`Move::Redo`] would make an undone change again.
    pub fn can_redo(&self) -> bool {
        self.takes_moves() && !self.now.sheet.redo.is_empty()
    }

    /// How many more mistakes end the game.
    pub fn lives_left(&self) -> Limit<u32> {
        match self.now.options.lives {
            Limit::AtMost(lives) => Limit::AtMost(lives.get().saturating_sub(self.lives_lost())),
            Limit::Unlimited => Limit::Unlimited,
        }
    }

    /// The wrong digits entered so far. With checking off it is 0 until the game is over.
    pub const fn mistakes(&self) -> u32 {
        if self.keeps_verdicts_back() { 0 } else { self.now.mistakes }
    }

    /// The lives that [`Self::grant_life`] has added.
    pub const fn lives_granted(&self) -> u32 {
        self.now.lives_granted
    }

    /// Adds a life, up to the starting number, and reopens a lost game. Tells whether it added one.
    pub fn grant_life(&mut self) -> Result<bool, GameError> {
        if self.is_over_for_good() {
            return Err(GameError::GameOver);
        }
        let has_room = self.now.options.lives != Limit::Unlimited && self.lives_lost() > 0;
        if has_room {
            self.now.lives_granted += 1;
            self.now.state = GameState::Active;
        }
        Ok(has_room)
    }

    /// A lost game may yet go on.
    const fn is_over_for_good(&self) -> bool {
        matches!(self.now.state, GameState::Won | GameState::Resigned)
    }

    const fn keeps_verdicts_back(&self) -> bool {
        matches!(self.now.options.checking, Checking::Off) && !self.is_over_for_good()
    }

    fn takes_moves(&self) -> bool {
        self.now.state == GameState::Active && self.now.moves < Self::MAX_MOVES
    }

    const fn lives_lost(&self) -> u32 {
        self.now.mistakes.saturating_sub(self.now.lives_granted)
    }
}

/// The notes of each cell at the start.
fn first_notes(puzzle: &Puzzle, options: GameOptions) -> DigitSet {
    match options.notes_mode {
        NotesMode::PencilMarks => DigitSet::EMPTY,
        NotesMode::Possibilities => puzzle.layout().digits(),
    }
}
