//! What everyone's play has shown of one puzzle.

use std::time::Duration;

use ninefold_core::PuzzleId;

use super::WinTimes;
use crate::sql::{Row, Statement, sql};
use crate::time_model::{Mean, ShelfPart, millionths, whole_seconds};
use crate::{Error, PoolPuzzle, Store};

/// A puzzle's figures. They name no player.
#[derive(Clone, Debug)]
pub struct PuzzleStats {
    /// Its games.
    pub started: u32,
    /// Those that were won.
    pub won: u32,
    /// The times of the ranked wins.
    pub times: WinTimes,
    /// What a typical player takes.
    pub typical_time: Duration,
}

/// A row of `puzzle_stats`.
#[derive(Clone, Debug, Default)]
pub(super) struct StatsRow {
    started: u32,
    pub(super) won: u32,
    pub(super) times: WinTimes,
    pub(super) part: Mean,
}

impl StatsRow {
    pub(super) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        let (started, won, times) = (row.int()?, row.int()?, WinTimes::decode(row.blob()?)?);
        Ok(Self { started, won, times, part: Mean::decode(row)? })
    }

    pub(super) fn decode_with_id(row: &mut Row<'_>) -> Result<(PuzzleId, Self), Error> {
        Ok((row.parse()?, Self::decode(row)?))
    }

    /// Starts are counted apart.
    pub(super) fn update(&self, puzzle: PuzzleId, learnt_at: i64) -> Statement {
        sql!(
            "INSERT INTO puzzle_stats (puzzle, won, times, log_time, weight, learnt_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (puzzle) DO UPDATE
             SET won = ?2, times = ?3, log_time = ?4, weight = ?5, learnt_at = ?6",
            puzzle.to_string(),
            self.won,
            self.times.encode(),
            millionths(self.part.value),
            millionths(self.part.weight),
            learnt_at
        )
    }

    pub(super) fn into_stats(self, entry: &PoolPuzzle, shelf: &ShelfPart) -> PuzzleStats {
        PuzzleStats {
            // A win can be counted before its start.
            started: self.started.max(self.won),
            won: self.won,
            times: self.times,
            typical_time: whole_seconds(entry.graded_seconds() * shelf.typical(self.part).exp()),
        }
    }
}

impl Store {
    /// The figures of one of the pool's puzzles.
    pub async fn puzzle_stats(&self, entry: &PoolPuzzle) -> Result<PuzzleStats, Error> {
        let select = sql!(
            "SELECT started, won, times, own.log_time, own.weight, shelf.log_time, shelf.weight, log_crowd, wins
             FROM feed_head LEFT JOIN puzzle_stats AS own ON puzzle = ?1
                            LEFT JOIN shelf_stats AS shelf ON level = ?2",
            entry.id.to_string(),
            entry.shelf().to_string()
        );
        let decode = |row: &mut Row<'_>| {
            Ok((row.group(5, StatsRow::decode)?, row.group(4, ShelfPart::decode)?))
        };
        let (own, shelf) = self.database.read_one(select, decode).await?;
        Ok(own.unwrap_or_default().into_stats(entry, &shelf.unwrap_or_default()))
    }
}
