use std::num::NonZeroU32;
use std::time::Duration;

/// The rules that are chosen when a game is created.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOptions {
    /// The lives to start with. Three by default.
    pub lives: Limit<NonZeroU32>,
    /// The most hints that may be taken. Unlimited by default.
    pub hints: Limit<u32>,
    /// How possibilities are kept.
    pub notes_mode: NotesMode,
    /// Whether a right digit is taken out of its peers' notes. Off by default.
    pub tidy_notes: bool,
    /// Whether digits are judged as they are entered. They are by default.
    pub checking: Checking,
    /// The most that [`Game::count_wait`](crate::Game::count_wait) counts between two moves. Ten
    /// minutes by default.
    pub idle_timeout: Duration,
}

impl Default for GameOptions {
    fn default() -> Self {
        Self {
            lives: Limit::AtMost(const { NonZeroU32::new(3).expect("3 is not 0") }),
            hints: Limit::Unlimited,
            notes_mode: NotesMode::default(),
            tidy_notes: false,
            checking: Checking::default(),
            idle_timeout: Duration::from_mins(10),
        }
    }
}

/// So many, or any number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit<T> {
    /// This many.
    AtMost(T),
    /// Any number.
    Unlimited,
}

impl<T> Limit<T> {
    /// The number, unless there is no limit.
    pub fn count(self) -> Option<T> {
        match self {
            Self::AtMost(count) => Some(count),
            Self::Unlimited => None,
        }
    }
}

/// The two ways of keeping a cell's possibilities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotesMode {
    /// Cells start with no notes, and a note is never wrong.
    #[default]
    PencilMarks,
    /// Cells start with every digit, and the player strikes them out.
    Possibilities,
}

/// When the player learns that a digit is wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checking {
    /// At once, and it costs a life.
    #[default]
    On,
    /// Only from a hint or a check, as with a newspaper. Lives are unlimited, and until the game is
    /// over nothing else that it says or does depends on the solution.
    Off,
}
