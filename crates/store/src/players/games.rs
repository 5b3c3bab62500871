//! Games, each stored as a snapshot and committed by compare-and-swap.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::{Game, GameOptions, GameState, Timer};

use super::{Changes, Copied, GameId, Progress, snapshot};
use crate::clock::ExactTime;
use crate::codes::{kind_name, state_name};
use crate::sql::step;
use crate::{Error, Pace, PoolPuzzle, Store};

/// A game, and what the store knows of it besides.
#[derive(Clone, Debug)]
pub struct StoredGame {
    /// Its name.
    pub id: GameId,
    /// Its puzzle.
    pub entry: PoolPuzzle,
    /// What it was started as. Its puzzle may later have become a daily.
    pub kind: GameKind,
    /// Which of the player's games of its puzzle it is, from 1.
    pub attempt: u32,
    /// The play. It has too little of its history for moves or a hint until
    /// [`Store::prepare_moves`] or [`Store::prepare_hint`] is called.
    pub game: Game,
    /// The number of entries in its log.
    pub version: u32,
    /// When it began.
    pub created_at: Timestamp,
    pub(super) updated: ExactTime,
    /// When it stopped being active.
    pub ended_at: Option<Timestamp>,
    /// How long its player should take, as known when it began.
    pub expected_time: Option<Duration>,
    /// The number of its latest result, or 0.
    pub(super) last_result: i64,
    pub(super) as_read: AsRead,
    /// How many pages the log has, and what follows them.
    pub(super) log_pages: u32,
    pub(super) log_tail: Vec<u8>,
}

/// How a game stood before the call that is changing it.
#[derive(Clone, Copy, Debug)]
pub(super) struct AsRead {
    pub(super) state: GameState,
    pub(super) timer: Timer,
}

impl From<&Game> for AsRead {
    fn from(game: &Game) -> Self {
        Self { state: game.state(), timer: game.timer() }
    }
}

/// What a game is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    /// A puzzle of the pool.
    Ordinary,
    /// A daily.
    Daily,
    /// A daily, beside the player's current game of it.
    SeparateDaily,
    /// The player's own puzzle.
    Own,
}

impl GameKind {
    pub(super) const fn is_daily(self) -> bool {
        matches!(self, Self::Daily | Self::SeparateDaily)
    }
}

/// A game to start.
#[derive(Clone, Debug)]
pub struct NewGame {
    /// Its puzzle, which must have an empty cell.
    pub entry: PoolPuzzle,
    /// What that is.
    pub kind: GameKind,
    /// How it begins.
    pub beginning: Beginning,
    /// Whether it leaves the player's current game of the puzzle in its place.
    pub is_separate: bool,
    /// The player's, as read after the player's row. A wrong guess of `None` is a conflict.
    pub progress: Option<Progress>,
    /// The player's, in the puzzle's variant.
    pub pace: Pace,
}

/// How a game begins.
#[derive(Clone, Debug)]
pub enum Beginning {
    /// With nothing played, by these rules.
    Fresh(GameOptions),
    /// Where another game once stood, which must be active.
    Copy(Arc<Copied>),
}

impl StoredGame {
    /// When it last changed.
    pub fn updated_at(&self) -> Timestamp {
        self.updated.truncated()
    }

    /// The date, if it is a game of a daily.
    pub fn date(&self) -> Option<Date> {
        self.entry.date.filter(|_| self.kind.is_daily())
    }

    /// Whether its puzzle is the player's own, and not the pool's.
    pub fn is_own_puzzle(&self) -> bool {
        self.kind == GameKind::Own
    }
}

impl Store {
    /// Adds a new game to a player's changes.
    pub fn create_game(
        &self,
        changes: &mut Changes<'_>,
        new: NewGame,
    ) -> Result<StoredGame, Error> {
        let (player, now, entry) = (changes.player, changes.now, new.entry);
        let (id, is_daily) = (GameId::generate(now.truncated()), new.kind.is_daily());
        let (game, events) = match &new.beginning {
            Beginning::Fresh(options) => (Game::new(self.ready_puzzle(&entry)?, *options), &[][..]),
            Beginning::Copy(copied) => (copied.game.clone(), &copied.events[..]),
        };
        let progress = match new.progress {
            Some(before) => before.after_start(id, is_daily, new.is_separate),
            None => Progress::first(entry.id, id, is_daily),
        };
        let kind = if is_daily && progress.game != id { GameKind::SeparateDaily } else { new.kind };
        let mut stored = StoredGame {
            id,
            expected_time: self.pool().learnt.expected_time(&entry, &new.pace),
            entry,
            kind,
            attempt: progress.attempts,
            as_read: (&game).into(),
            game,
            version: 0,
            created_at: now.truncated(),
            updated: now,
            ended_at: None,
            last_result: 0,
            log_pages: 0,
            log_tail: Vec::new(),
        };
        let pages = stored.advance(player, events, now);
        changes.commit.rows.extend([
            if new.progress.is_some() { progress.update(player) } else { progress.insert(player) },
            step!(
                NEW_GAME,
                player,
                id,
                stored.entry.id.to_string(),
                state_name(stored.game.state()),
                stored.version,
                now.truncated(),
                now.truncated(),
                now.microsecond(),
                kind_name(kind),
                progress.attempts,
                0_u32,
                stored.expected_time,
                (kind == GameKind::Own).then(|| stored.entry.encode_own()),
                snapshot::encode(&stored.game, stored.log_pages),
                stored.log_tail.clone()
            ),
        ]);
        changes.commit.rows.extend(pages);
        if kind != GameKind::Own {
            let (position, puzzle) = (now.0.as_microsecond(), stored.entry.id.to_string());
            changes.commit.rows.push(step!(PENDING_START, player, position, id, puzzle));
        }
        Ok(stored)
    }
}
