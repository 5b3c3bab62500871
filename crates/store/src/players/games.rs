//! Games, each stored as a snapshot and committed by compare-and-swap.

use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::variants::Game;
use ninefold_core::{GameOptions, GameState};

use super::dailies::PLAYED_DAILY;
use super::history::History;
use super::{Changes, Event, GameId, PlayerId, log, snapshot};
use crate::codes::state_name;
use crate::sql::{Action, Commit, Shape, change};
use crate::{Entry, Error, Store};

#[rustfmt::skip]
static NEW_GAME: Shape = Shape::new(
    "games",
    &["id", "player", "puzzle", "state", "version", "created_at", "updated_at", "attempt", "own_puzzle", "snapshot", "log"],
    Action::Insert,
);
/// A merge gives a game another player, whom its request ids and results must then name.
static NEXT_VERSION: Shape = Shape::new(
    "games",
    &["id", "state", "version", "updated_at", "ended_at", "endings", "snapshot", "log"],
    Action::Swap { expected: &["version", "player"], indexed: Some("ended_at") },
);
/// For a call that changed nothing, and has a request id or a result to record.
static SAME_VERSION: Shape = Shape::new(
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
    pub entry: Entry,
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
    pub(super) history: History,
    pub(super) player_number: Option<i64>,
}

/// How a game stood before the call that is changing it.
#[derive(Clone, Copy, Debug)]
pub(super) struct AsRead {
    state: GameState,
    is_paused: bool,
}

impl From<&Game> for AsRead {
    fn from(game: &Game) -> Self {
        Self { state: game.state(), is_paused: game.timer().is_paused }
    }
}

/// What kind of game to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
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

    fn advance(
        &mut self,
        player: &PlayerId,
        events: &[Event],
        now: Timestamp,
    ) -> Result<Commit, Error> {
        // A game's times must not run backward, whatever the clock does.
        let (before, now) = (self.version, self.updated_at.max(now));
        let elapsed = now.duration_since(self.updated_at);
        log::append(self.history.packing, &mut self.history.log.top, elapsed, events);
        (self.version, self.updated_at) = (before + events.len() as u32, now);

        // Only now is it known whether a device has timed that stretch itself.
        let timer = &mut self.game.snapshot_mut().timer;
        if self.as_read.state == GameState::Active
            && !self.as_read.is_paused
            && !timer.is_from_device
        {
            timer.played += elapsed.unsigned_abs();
        }
        let is_over = self.game.state() != GameState::Active;
        self.ended_at = is_over.then(|| self.ended_at.unwrap_or(now));
        let has_ended = is_over && self.game.state() != self.as_read.state;
        let result = has_ended.then(|| self.next_result(player));

        let pages = self.history.take_back(self.game.snapshot_mut());
        let guard = change!(
            NEXT_VERSION,
            self.id,
            state_name(self.game.state()),
            self.version,
            self.updated_at,
            self.ended_at,
            self.endings,
            snapshot::encode(self.game.snapshot(), &self.history),
            self.history.log.top.clone(),
            before,
            player
        );
        self.history.lend_least(self.game.snapshot_mut())?;
        Ok(Commit {
            guard,
            rows: pages.into_iter().map(|page| page.into_change(self.id)).chain(result).collect(),
        })
    }
}

impl Changes<'_> {
    /// Starts a game. Its puzzle must have an empty cell.
    pub fn create_game(
        &mut self,
        entry: Entry,
        options: GameOptions,
        occasion: Occasion,
    ) -> Result<StoredGame, Error> {
        let (id, now, is_own_puzzle) =
            (GameId::generate(self.now), self.now, occasion == Occasion::Own);
        let (game, history) =
            (Game::new(entry.puzzle()?, options), History::new(entry.shelf().variant));
        let attempt = if let Occasion::Daily(attempt) = occasion { attempt } else { 0 };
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
            snapshot::encode(game.snapshot(), &history),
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
            history,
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
    ) -> Result<Changes<'a>, Error> {
        let (number, now, must_write_guard) =
            (stored.player_number, self.now(), !events.is_empty());
        let commit = if must_write_guard {
            stored.advance(player, events, now)?
        } else {
            stored.unchanged(player)
        };
        Ok(Changes { player, number, now, commit, must_write_guard, receipt: None })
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
