//! Games, each stored as a snapshot and committed by compare-and-swap.

use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::{Game, GameOptions, GameState};

use super::game_row::GameRow;
use super::{Changes, Event, GameId, PlayerId, log, record};
use crate::codes::state_name;
use crate::sql::{Commit, step};
use crate::{Error, PoolPuzzle, Store};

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
    /// 0 if it is not a game of a daily, though its puzzle may later have become one.
    pub(super) attempt: u32,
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

    /// Returns the new row too, if it is worth keeping for the next move.
    fn advance(
        &mut self,
        player: &PlayerId,
        events: &[Event],
        now: Timestamp,
    ) -> (Commit, Option<GameRow>) {
        // A game's times must not run backward, whatever the clock does.
        let (before, then, now) = (self.version, self.updated_at, self.updated_at.max(now));
        let elapsed = now.duration_since(then);
        log::append(self.packing(), &mut self.log_tail, elapsed, events);
        (self.version, self.updated_at) = (before + events.len() as u32, now);

        // Only now is it known whether a device has timed that stretch itself.
        if self.as_read.is_timer_running {
            self.game.add_play_time(elapsed.unsigned_abs());
        }
        let (mut rows, state) = (self.take_pages(player), self.game.state());
        let (snapshot, log) = (record::encode(&self.game, self.log_pages), self.log_tail.clone());
        if state == self.as_read.state {
            let row = (!self.is_own_puzzle).then(|| self.row(snapshot.clone()));
            let guard =
                step!(GAME_MOVED, player, self.id, self.version, now, snapshot, log, before, then);
            return (Commit { guards: vec![guard], rows }, row);
        }
        let is_over = state != GameState::Active;
        self.ended_at = is_over.then(|| self.ended_at.unwrap_or(now));
        if is_over {
            rows.extend(self.next_result(player));
        }
        let guard = step!(
            GAME_CHANGED_STATE,
            player,
            self.id,
            self.version,
            now,
            snapshot,
            log,
            state_name(state),
            self.ended_at,
            self.last_result,
            before,
            then
        );
        (Commit { guards: vec![guard], rows }, None)
    }

    fn row(&self, snapshot: Vec<u8>) -> GameRow {
        let Self { id, version, created_at, updated_at, ended_at, attempt, last_result, .. } =
            *self;
        GameRow {
            id,
            puzzle: self.entry.id,
            version,
            created_at,
            updated_at,
            ended_at,
            attempt,
            last_result,
            own_puzzle: None,
            state: self.game.state(),
            snapshot,
            log: self.log_tail.clone(),
        }
    }
}

impl Store {
    /// Adds a new game to a player's changes. Its puzzle must have an empty cell.
    pub fn create_game(
        &self,
        changes: &mut Changes<'_>,
        entry: PoolPuzzle,
        options: GameOptions,
        kind: GameKind,
    ) -> Result<StoredGame, Error> {
        let Changes { player, now, .. } = *changes;
        let (id, is_own_puzzle) = (GameId::generate(now), kind == GameKind::Own);
        let game = Game::new(self.ready_puzzle(&entry)?, options);
        let attempt = if let GameKind::Daily(attempt) = kind { attempt } else { 0 };
        if attempt > 0 {
            changes.commit.rows.push(step!(
                PLAYED_DAILY,
                player,
                entry.id.to_string(),
                id,
                attempt
            ));
        }
        changes.commit.rows.push(step!(
            NEW_GAME,
            player,
            id,
            entry.id.to_string(),
            state_name(game.state()),
            0_u32,
            now,
            now,
            attempt,
            0_u32,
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
            last_result: 0,
            log_pages: 0,
            log_tail: Vec::new(),
        })
    }

    /// Stores a game that these events have changed, logs them, and updates its version and times.
    /// If they have ended it, that is its next result. It is a conflict if the game has changed
    /// since it was read.
    pub fn save_game<'a>(
        &self,
        player: &'a PlayerId,
        stored: &mut StoredGame,
        events: &[Event],
    ) -> Changes<'a> {
        let (now, must_write_guard) = (self.now(), !events.is_empty());
        let (commit, game) = if must_write_guard {
            stored.advance(player, events, now)
        } else {
            let guard = step!(GAME_UNCHANGED, player, stored.id, stored.updated_at, stored.version);
            (Commit { guards: vec![guard], rows: Vec::new() }, None)
        };
        Changes { player, now, commit, must_write_guard, game }
    }
}
