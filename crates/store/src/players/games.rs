//! Games, each stored as a snapshot and committed by compare-and-swap.

use jiff::Timestamp;
use ninefold_core::internal::Snapshot;
use ninefold_core::{Game, GameOptions, GameState, Move, PuzzleId};

use super::receipts::receipt_columns;
use super::snapshot::Packed;
use super::{Changes, Event, GameId, LogEntry, PlayerId, Receipt, RequestId, log, snapshot};
use crate::codes::{state_name, state_named};
use crate::sql::{Row, sql};
use crate::{Entry, Error, Home, Store};

/// The columns that [`GameRow::decode`] reads, from a table called `g`.
macro_rules! game_columns {
    () => {
        "g.id, g.puzzle, g.version, g.created_at, g.updated_at, g.ended_at, g.state, g.snapshot,
         g.log"
    };
}

/// A game, and what the store knows of it besides.
#[derive(Clone, Debug)]
pub struct StoredGame {
    /// Its name.
    pub id: GameId,
    /// Its puzzle.
    pub entry: Entry,
    /// The play. Before any undo or redo, call [`Self::prepare_for`].
    pub game: Game,
    /// The number of entries in its log.
    pub version: u32,
    /// When it began.
    pub created_at: Timestamp,
    /// When it last changed.
    pub updated_at: Timestamp,
    /// When it stopped being active.
    pub ended_at: Option<Timestamp>,
    log: Vec<u8>,
    packed: Packed,
}

impl StoredGame {
    /// Unpacks as much of the undo history as these moves can reach.
    pub fn prepare_for(&mut self, moves: &[Move]) -> Result<(), Error> {
        let steps = moves.iter().filter(|one| matches!(one, Move::Undo | Move::Redo)).count();
        self.packed.unpack(&mut self.game.snapshot_mut().sheet, steps + 1)
    }

    /// What has changed it, oldest first.
    pub fn log(&self) -> Result<Vec<LogEntry>, Error> {
        log::decode(&self.log, self.created_at)
    }
}

/// The record that a player has had a game of a daily.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedDaily {
    /// The daily.
    pub puzzle: PuzzleId,
    /// The game, which may have expired.
    pub game: GameId,
}

impl Changes<'_> {
    /// Starts a game. It is a conflict if the puzzle is a daily of which the player has had one.
    pub fn create_game(&mut self, entry: Entry, options: GameOptions) -> Result<StoredGame, Error> {
        let (id, game, now) =
            (GameId::generate(self.now), Game::new(entry.puzzle()?, options), self.now);
        let ended_at = (game.state() != GameState::Active).then_some(now);
        if let Home::Daily(_) = entry.home {
            let claim = sql!(
                "INSERT INTO daily_games (player, puzzle, game) VALUES (?1, ?2, ?3)
                 ON CONFLICT DO NOTHING",
                self.player,
                entry.id.to_string(),
                id
            );
            self.statements.push(claim.or_conflict());
        }
        self.statements.push(sql!(
            "INSERT INTO games (id, player, puzzle, state, version, created_at, updated_at, ended_at,
                                snapshot, log)
             VALUES (?1, ?2, ?3, ?4, 0, ?5, ?5, ?6, ?7, ?8)",
            id,
            self.player,
            entry.id.to_string(),
            state_name(game.state()),
            now,
            ended_at,
            snapshot::encode(game.snapshot(), &Packed::default()),
            Vec::new()
        ));
        Ok(StoredGame {
            id,
            entry,
            game,
            version: 0,
            created_at: now,
            updated_at: now,
            ended_at,
            log: Vec::new(),
            packed: Packed::default(),
        })
    }

    /// Stores a game that these events have changed, logs them, and updates its version and times.
    pub fn save_game(&mut self, stored: &mut StoredGame, events: &[Event]) {
        if events.is_empty() {
            return;
        }
        let before = stored.version;
        stored.version += events.len() as u32;
        // Servers' clocks differ, and a game's times must not run backward.
        let now = stored.updated_at.max(self.now);
        log::append(&mut stored.log, now.duration_since(stored.updated_at), events);
        stored.updated_at = now;
        let update = sql!(
            "UPDATE games SET version = ?3, state = ?4, updated_at = ?5, snapshot = ?6, log = ?7
             WHERE id = ?1 AND version = ?2",
            stored.id,
            before,
            stored.version,
            state_name(stored.game.state()),
            stored.updated_at,
            snapshot::encode(stored.game.snapshot(), &stored.packed),
            stored.log.clone()
        );
        self.statements.push(update.or_conflict());

        // On its own, because SQLite rewrites an index whenever one of its columns is set.
        let is_over = stored.game.state() != GameState::Active;
        if is_over != stored.ended_at.is_some() {
            stored.ended_at = is_over.then_some(stored.updated_at);
            let (id, ended_at) = (stored.id, stored.ended_at);
            self.statements.push(sql!(
                "UPDATE games SET ended_at = ?2 WHERE id = ?1",
                id,
                ended_at
            ));
        }
    }
}

impl Store {
    /// A player's game and the record of a request id, as of one moment.
    pub async fn game(
        &self,
        player: &PlayerId,
        id: GameId,
        request: Option<&RequestId>,
    ) -> Result<Option<(StoredGame, Option<Receipt>)>, Error> {
        let select = sql!(
            concat!(
                "SELECT ",
                game_columns!(),
                ", ",
                receipt_columns!(),
                " FROM games g
                 LEFT JOIN receipts r ON r.player = ?1 AND r.request_id = ?3
                 WHERE g.id = ?2 AND g.player = ?1"
            ),
            player,
            id,
            request
        );
        let decode =
            |row: &mut Row<'_>| Ok((GameRow::decode(row)?, row.optional(Receipt::decode)?));
        match self.database.read(select, decode).await?.pop() {
            Some((row, receipt)) => Ok(Some((self.restore(row).await?, receipt))),
            None => Ok(None),
        }
    }

    /// A player's games, newest first.
    pub async fn games(
        &self,
        player: &PlayerId,
        state: Option<GameState>,
        before: Option<GameId>,
        limit: u32,
    ) -> Result<Vec<StoredGame>, Error> {
        let select = sql!(
            concat!(
                "SELECT ",
                game_columns!(),
                " FROM games g
                 WHERE player = ?1 AND id < coalesce(?2, '~') AND state = coalesce(?3, state)
                 ORDER BY id DESC LIMIT ?4"
            ),
            player,
            before,
            state.and_then(state_name),
            limit
        );
        let mut games = Vec::new();
        for row in self.database.read(select, GameRow::decode).await? {
            games.push(self.restore(row).await?);
        }
        Ok(games)
    }

    /// The game that a player has had of a daily.
    pub async fn daily_game(
        &self,
        player: &PlayerId,
        puzzle: PuzzleId,
    ) -> Result<Option<GameId>, Error> {
        let select = sql!(
            "SELECT game FROM daily_games WHERE player = ?1 AND puzzle = ?2",
            player,
            puzzle.to_string()
        );
        Ok(self.database.read(select, |row| row.parse()).await?.pop())
    }

    /// The dailies that a player has had games of, in the order of their ids.
    pub async fn played_dailies(
        &self,
        player: &PlayerId,
        after: &str,
        limit: u32,
    ) -> Result<Vec<PlayedDaily>, Error> {
        let select = sql!(
            "SELECT puzzle, game FROM daily_games WHERE player = ?1 AND puzzle > ?2
             ORDER BY puzzle LIMIT ?3",
            player,
            after,
            limit
        );
        self.database
            .read(select, |row| Ok(PlayedDaily { puzzle: row.parse()?, game: row.parse()? }))
            .await
    }

    async fn restore(&self, row: GameRow) -> Result<StoredGame, Error> {
        let GameRow { id, puzzle, version, created_at, updated_at, ended_at, snapshot, log } = row;
        let missing = || Error::damaged(format!("the puzzle of game {id} is missing"));
        let entry = self.find(puzzle).await?.ok_or_else(missing)?;
        let (snapshot, packed) = snapshot;
        let game = Game::restore(entry.puzzle()?, snapshot);
        Ok(StoredGame { id, entry, game, version, created_at, updated_at, ended_at, log, packed })
    }
}

/// A game before it has met its puzzle.
struct GameRow {
    id: GameId,
    puzzle: PuzzleId,
    version: u32,
    created_at: Timestamp,
    updated_at: Timestamp,
    ended_at: Option<Timestamp>,
    snapshot: (Snapshot, Packed),
    log: Vec<u8>,
}

impl GameRow {
    fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self {
            id: row.parse()?,
            puzzle: row.parse()?,
            version: row.int()?,
            created_at: row.time()?,
            updated_at: row.time()?,
            ended_at: row.optional(Row::time)?,
            snapshot: snapshot::decode(state_named(row.text()?)?, row.blob()?)?,
            log: row.blob()?.to_vec(),
        })
    }
}
