//! The copy of the puzzles' and the shelves' parts that each server keeps with its pool.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use ninefold_core::PuzzleId;

use crate::sql::{Row, sql};
use crate::time_model::{Mean, Pace, ShelfPart, whole_seconds};
use crate::{Error, PoolPuzzle, ShelfId, Store};

const PAGE: u32 = 4096;

#[derive(Debug, Default)]
pub(crate) struct Learnt {
    pub(crate) puzzles: HashMap<PuzzleId, Mean>,
    pub(crate) shelves: BTreeMap<ShelfId, ShelfPart>,
    /// The `learnt_at` and the id of the last row that was read.
    cursor: Option<(i64, PuzzleId)>,
}

impl Learnt {
    pub(crate) fn shelf(&self, shelf: ShelfId) -> ShelfPart {
        self.shelves.get(&shelf).copied().unwrap_or_default()
    }

    /// What a typical player takes.
    pub(crate) fn typical_seconds(&self, entry: &PoolPuzzle) -> f64 {
        let own = self.puzzles.get(&entry.id).copied().unwrap_or_default();
        entry.graded_seconds() * self.shelf(entry.shelf()).typical(own).exp()
    }

    /// What a player of this pace takes. Nothing is known of a puzzle that is beyond the grader.
    pub(crate) fn expected_time(&self, entry: &PoolPuzzle, pace: &Pace) -> Option<Duration> {
        let seconds = self.typical_seconds(entry) * pace.factor();
        entry.grade.beyond.is_none().then(|| whole_seconds(seconds))
    }
}

impl Store {
    /// Takes in what has been learnt since the last call, for draws and for games' expected times.
    pub async fn load_learnt(&self) -> Result<(), Error> {
        loop {
            let (cursor, loads) = {
                let pool = self.pool();
                (pool.learnt.cursor, pool.loads)
            };
            let select = sql!(
                "SELECT learnt_at, puzzle, log_time, weight FROM puzzle_stats
                 WHERE (learnt_at, puzzle) > (?1, ?2) ORDER BY learnt_at, puzzle LIMIT ?3",
                cursor.map_or(1, |(time, _)| time),
                cursor.map(|(_, id)| id.to_string()).unwrap_or_default(),
                PAGE
            );
            let decode = |row: &mut Row<'_>| Ok((row.int()?, row.parse()?, Mean::decode(row)?));
            let rows: Vec<(i64, PuzzleId, Mean)> = self.database.read(select, decode).await?;
            let Some(&(time, id, _)) = rows.last() else { return Ok(()) };
            let shelves = self.shelf_parts().await?;
            let mut pool = self.pool.write();
            // A pool that was loaded afresh starts from the first row again.
            if pool.loads == loads {
                pool.take_learnt(shelves, rows.iter().map(|&(_, id, part)| (id, part)));
                pool.learnt.cursor = Some((time, id));
                if rows.len() < PAGE as usize {
                    return Ok(());
                }
            }
        }
    }

    pub(crate) async fn shelf_parts(&self) -> Result<BTreeMap<ShelfId, ShelfPart>, Error> {
        let select = sql!("SELECT level, log_time, weight, log_crowd, wins FROM shelf_stats");
        let decode = |row: &mut Row<'_>| Ok((row.parse()?, ShelfPart::decode(row)?));
        Ok(self.database.read(select, decode).await?.into_iter().collect())
    }
}
