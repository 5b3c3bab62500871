//! Games, each stored as a snapshot and committed by compare-and-swap.

use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::{Game, GameOptions, GameState};

use super::dailies::PLAYED_DAILY;
use super::{Changes, Event, GameId, PlayerId, log, record};
use crate::codes::state_name;
use crate::sql::{Action, Commit, RowWrite, change};
use crate::{Error, PoolPuzzle, Store};

#[rustfmt::skip]
static NEW_GAME: RowWrite = RowWrite::new(
    "games",
    &["id", "player", "puzzle", "state", "version", "created_at", "updated_at", "attempt", "own_puzzle", "snapshot", "log"],
    Action::Insert,
);
/// A merge gives a game another player, whom its request ids and results must then name.
static NEXT_VERSION: RowWrite = RowWrite::new(
    "games",
    &["id", "state", "version", "updated_at", "ended_at", "endings", "snapshot", "log"],
    Action::Swap { expected: &["version", "player"], indexed: Some("ended_at") },
);
/// For a call that changed nothing, and has a request id or a result to record.
static SAME_VERSION: RowWrite = RowWrite::new(
    "games",
    &["id", "endings"],
    Action::Swap { expected: &["version", "player", "endings"], indexed: None },
);

/// A game, and what the store knows of it besides.
#[derive(Clone, Debug)]
pub struct StoredGame {
    /// Its name.
    pub id: GameId,
    /// Its puzzle.
    pub entry: PoolPuzzle,
    /// Whether that is the player's own, and not the pool's.
    pub is_own_puzzle: bool,
    /// The play. It has too little of its history for moves or a hint until
    /// [`Store::prepare_moves`] or [`Store::prepare_hint`] is called.
    pub game: Game,
    /// The number of entries in its log.
    pub version: u32,
    /// When it began.
    pub created_at: Timestamp,
    /// When it last changed.
    pub updated_at: Timestamp,
    /// When it stopped being active.
    pub ended_at: Option<Timestamp>,
    /// 0 if it is known not to be a game of a daily, though its puzzle may later have become one.
    pub(super) attempt: u32,
    /// How many results it has.
    pub(super) endings: u32,
    pub(super) as_read: AsRead,
    /// How many pages the log has, and what follows them.
    pub(super) log_pages: u32,
    pub(super) log_tail: Vec<u8>,
    pub(super) player_number: Option<i64>,
}

/// How a game stood before the call that is changing it.
#[derive(Clone, Copy, Debug)]
pub(super) struct AsRead {
    state: GameState,
    is_timer_running: bool,
}

impl From<&Game> for AsRead {
    fn from(game: &Game) -> Self {
        Self { state: game.state(), is_timer_running: game.is_timer_running() }
    }
}

/// What kind of game to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    /// Of a puzzle of the pool.
    Ordinary,
    /// Of a daily: the player's game of it with this number, from 1.
    Daily(u32),
    /// Of the player's own puzzle.
    Own,
}

impl StoredGame {
    /// The date, if it is a game of a daily.
    pub fn date(&self) -> Option<Date> {
        self.entry.date.filter(|_| self.attempt > 0)
    }

    /// Which of the player's games of its daily it is, from 1. Any other game has 1.
    pub fn attempt(&self) -> u32 {
        self.attempt.max(1)
    }

    /// Whether release 1 ended it, and its result has yet to be recorded.
    pub(super) fn lacks_its_result(&self) -> bool {
        self.as_read.state != GameState::Active && self.endings == 0
    }

    /// Holds the game as it was read, and records any result that it lacks.
    pub(super) fn unchanged(&mut self, player: &PlayerId) -> Commit {
        let before = self.endings;
        let rows = Vec::from_iter(self.lacks_its_result().then(|| self.next_result(player)));
        Commit {
            guard: change!(SAME_VERSION, self.id, self.endings, self.version, player, before),
            rows,
        }
    }

    fn advance(&mut self, player: &PlayerId, events: &[Event], now: Timestamp) -> Commit {
        // A game's times must not run backward, whatever the clock does.
        let (before, now) = (self.version, self.updated_at.max(now));
        let elapsed = now.duration_since(self.updated_at);
        log::append(self.packing(), &mut self.log_tail, elapsed, events);
        (self.version, self.updated_at) = (before + events.len() as u32, now);

        // Only now is it known whether a device has timed that stretch itself.
        if self.as_read.is_timer_running {
            self.game.add_play_time(elapsed.unsigned_abs());
        }
        let is_over = self.game.state() != GameState::Active;
        self.ended_at = is_over.then(|| self.ended_at.unwrap_or(now));
        let has_ended = is_over && self.game.state() != self.as_read.state;
        let result = has_ended.then(|| self.next_result(player));

        let pages = self.take_pages();
        let guard = change!(
            NEXT_VERSION,
            self.id,
            state_name(self.game.state()),
            self.version,
            self.updated_at,
            self.ended_at,
            self.endings,
            record::encode(&self.game, self.log_pages),
            self.log_tail.clone(),
            before,
            player
        );
        Commit { guard, rows: pages.into_iter().chain(result).collect() }
    }
}

impl Changes<'_> {
    /// Starts a game. Its puzzle must have an empty cell.
    pub fn create_game(
        &mut self,
        entry: PoolPuzzle,
        options: GameOptions,
        kind: GameKind,
    ) -> Result<StoredGame, Error> {
        let (id, now, is_own_puzzle) =
            (GameId::generate(self.now), self.now, kind == GameKind::Own);
        let game = Game::new(entry.puzzle()?, options);
        let attempt = if let GameKind::Daily(attempt) = kind { attempt } else { 0 };
        if attempt > 0 {
            self.push(change!(PLAYED_DAILY, self.player, entry.id.to_string(), id, attempt));
        }
        self.push(change!(
            NEW_GAME,
            id,
            self.player,
            entry.id.to_string(),
            state_name(game.state()),
            0_u32,
            now,
            now,
            attempt,
            is_own_puzzle.then(|| entry.encode_own()),
            record::encode(&game, 0),
            Vec::new()
        ));
        Ok(StoredGame {
            id,
            entry,
            is_own_puzzle,
            as_read: (&game).into(),
            game,
            version: 0,
            created_at: now,
            updated_at: now,
            ended_at: None,
            attempt,
            endings: 0,
            log_pages: 0,
            log_tail: Vec::new(),
            player_number: self.number,
        })
    }
}

impl Store {
    /// Stores a game that these events have changed, logs them, and updates its version and times.
    /// If they have ended it, that is its next result. It is a conflict if the game has changed
    /// since it was read.
    pub fn save_game<'a>(
        &self,
        player: &'a PlayerId,
        stored: &mut StoredGame,
        events: &[Event],
    ) -> Changes<'a> {
        let (number, now, must_write_guard) =
            (stored.player_number, self.now(), !events.is_empty());
        let commit = if must_write_guard {
            stored.advance(player, events, now)
        } else {
            stored.unchanged(player)
        };
        Changes { player, number, now, commit, must_write_guard, receipt: None }
    }

    /// Comes before any change to a game. One that release 1 ended gets its result first.
    pub async fn record_missing_result(
        &self,
        player: &PlayerId,
        stored: &mut StoredGame,
    ) -> Result<(), Error> {
        if stored.lacks_its_result() {
            self.database.commit(stored.unchanged(player)).await
        } else {
            Ok(())
        }
    }
}
