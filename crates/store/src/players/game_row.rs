//! A game as its row has it.

use std::time::Duration;

use jiff::Timestamp;
use ninefold_core::{GameState, PuzzleId};

use super::{GameId, GameKind, StoredGame, snapshot};
use crate::clock::ExactTime;
use crate::codes::{kind_named, state_named};
use crate::sql::Row;
use crate::{Error, PoolPuzzle, Store};

/// A game before it has met its puzzle.
#[derive(Debug)]
pub(super) struct GameRow {
    pub(super) id: GameId,
    pub(super) puzzle: PuzzleId,
    pub(super) version: u32,
    pub(super) created_at: Timestamp,
    pub(super) updated: ExactTime,
    pub(super) ended_at: Option<Timestamp>,
    pub(super) kind: GameKind,
    pub(super) attempt: u32,
    pub(super) last_result: i64,
    pub(super) expected_time: Option<Duration>,
    pub(super) own_puzzle: Option<Vec<u8>>,
    pub(super) state: GameState,
    pub(super) snapshot: Vec<u8>,
    pub(super) log: Vec<u8>,
}

impl GameRow {
    /// Reads the columns after those that place a game in a list.
    pub(super) fn decode(id: GameId, updated: ExactTime, row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self {
            id,
            updated,
            puzzle: row.parse()?,
            version: row.int()?,
            created_at: row.time()?,
            ended_at: row.optional(Row::time)?,
            kind: kind_named(row.text()?)?,
            attempt: row.int()?,
            last_result: row.int()?,
            expected_time: row.optional(Row::duration)?,
            own_puzzle: row.optional(|row| Ok(row.blob()?.to_vec()))?,
            state: state_named(row.text()?)?,
            snapshot: row.blob()?.to_vec(),
            log: row.blob()?.to_vec(),
        })
    }
}

impl StoredGame {
    /// The row of a game of the pool's puzzle, whose record is `snapshot`.
    pub(super) fn row(&self, snapshot: Vec<u8>) -> GameRow {
        GameRow {
            id: self.id,
            puzzle: self.entry.id,
            version: self.version,
            created_at: self.created_at,
            updated: self.updated,
            ended_at: self.ended_at,
            kind: self.kind,
            attempt: self.attempt,
            last_result: self.last_result,
            expected_time: self.expected_time,
            own_puzzle: None,
            state: self.game.state(),
            snapshot,
            log: self.log_tail.clone(),
        }
    }
}

impl Store {
    pub(super) async fn restore_game(&self, row: GameRow) -> Result<StoredGame, Error> {
        let missing = || Error::damaged(format!("the puzzle of game {} is missing", row.id));
        let entry = match &row.own_puzzle {
            Some(bytes) => PoolPuzzle::decode_own(row.puzzle, bytes)?,
            None => self.find(row.puzzle).await?.ok_or_else(missing)?,
        };
        let puzzle = self.ready_puzzle(&entry)?;
        let (game, log_pages) = snapshot::decode(puzzle, row.state, &row.snapshot)?;
        Ok(StoredGame {
            id: row.id,
            entry,
            kind: row.kind,
            attempt: row.attempt,
            as_read: (&game).into(),
            game,
            version: row.version,
            created_at: row.created_at,
            updated: row.updated,
            ended_at: row.ended_at,
            expected_time: row.expected_time,
            last_result: row.last_result,
            log_pages,
            log_tail: row.log,
        })
    }
}
