//! A game as its row has it.

use jiff::Timestamp;
use ninefold_core::{GameState, PuzzleId};

use super::{GameId, StoredGame, record};
use crate::codes::state_named;
use crate::sql::Row;
use crate::{Error, PoolPuzzle, Store};

/// A game before it has met its puzzle.
#[derive(Debug)]
pub(super) struct GameRow {
    pub(super) id: GameId,
    pub(super) puzzle: PuzzleId,
    pub(super) version: u32,
    pub(super) created_at: Timestamp,
    pub(super) updated_at: Timestamp,
    pub(super) ended_at: Option<Timestamp>,
    pub(super) attempt: u32,
    pub(super) last_result: i64,
    pub(super) own_puzzle: Option<Vec<u8>>,
    pub(super) state: GameState,
    pub(super) snapshot: Vec<u8>,
    pub(super) log: Vec<u8>,
}

impl GameRow {
    /// Reads the columns after the two that place a game in a list.
    pub(super) fn decode(
        id: GameId,
        updated_at: Timestamp,
        row: &mut Row<'_>,
    ) -> Result<Self, Error> {
        Ok(Self {
            id,
            updated_at,
            puzzle: row.parse()?,
            version: row.int()?,
            created_at: row.time()?,
            ended_at: row.optional(Row::time)?,
            attempt: row.int()?,
            last_result: row.int()?,
            own_puzzle: row.optional(|row| Ok(row.blob()?.to_vec()))?,
            state: state_named(row.text()?)?,
            snapshot: row.blob()?.to_vec(),
            log: row.blob()?.to_vec(),
        })
    }
}

impl Store {
    pub(super) async fn restore_game(&self, row: GameRow) -> Result<StoredGame, Error> {
        let GameRow {
            id,
            version,
            created_at,
            updated_at,
            ended_at,
            attempt,
            last_result,
            state,
            ..
        } = row;
        let missing = || Error::damaged(format!("the puzzle of game {id} is missing"));
        let entry = match &row.own_puzzle {
            Some(bytes) => PoolPuzzle::decode_own(row.puzzle, bytes)?,
            None => self.find(row.puzzle).await?.ok_or_else(missing)?,
        };
        let (game, log_pages) = record::decode(self.ready_puzzle(&entry)?, state, &row.snapshot)?;
        let is_own_puzzle = row.own_puzzle.is_some();
        let as_read = (&game).into();
        Ok(StoredGame {
            id,
            entry,
            is_own_puzzle,
            game,
            version,
            created_at,
            updated_at,
            ended_at,
            attempt,
            last_result,
            as_read,
            log_pages,
            log_tail: row.log,
        })
    }
}
