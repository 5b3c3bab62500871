//! Taking a studio's own puzzles into the pool, for a collection or a daily.

use std::collections::HashSet;

use futures_util::future::try_join_all;
use jiff::civil::Date;
use ninefold_core::PuzzleId;

use super::NewPuzzle;
use super::edit::Place;
use crate::sql::{Row, Statement, sql};
use crate::{Error, Store};

/// Why the pool does not take some content. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PoolRefusal {
    /// The puzzle with this index is a daily.
    #[error("it is the daily of {1}")]
    IsDaily(usize, Date),
    /// The puzzle is in a collection.
    #[error("it is in a collection, whose players would see it early")]
    InCollection,
    /// The collection would have this many puzzles.
    #[error("the collection would have {0} puzzles, and the limit is {most}", most = Store::MAX_IN_COLLECTION)]
    Full(usize),
    /// The date has begun.
    #[error("{0} has begun in the earliest time zone, or is about to, so its daily cannot change")]
    HasBegun(Date),
}

impl Store {
    /// The statements that add those of the puzzles that the pool lacks, even if it has rearranged
    /// copies, and the puzzles that players may have seen.
    pub(super) async fn admit(
        &self,
        puzzles: &[&NewPuzzle],
        revision: i64,
    ) -> Result<(Vec<Statement>, Vec<PuzzleId>), Error> {
        let original = |puzzle: &&NewPuzzle| {
            let select = sql!("SELECT id FROM puzzles WHERE canonical = ?1", puzzle.canonical());
            self.database.read(select, |row: &mut Row<'_>| row.parse::<PuzzleId>())
        };
        let originals = try_join_all(puzzles.iter().map(original)).await?;
        let (pool, mut ids, mut forms) = (self.pool(), HashSet::new(), HashSet::new());
        let (mut inserts, mut shelved) = (Vec::new(), Vec::new());
        for (puzzle, originals) in
            puzzles.iter().zip(originals).filter(|(puzzle, _)| ids.insert(puzzle.id()))
        {
            let original = originals.first().copied();
            if pool.get(puzzle.id()).is_none() {
                let is_copy = original.is_some() || !forms.insert(puzzle.canonical());
                inserts.push(puzzle.insert(Place::Aside { is_copy }, revision));
            }
            let was_shelved = |id| pool.get(id).is_some_and(|entry| entry.position.is_some());
            shelved.extend(
                (was_shelved(puzzle.id()) || original.is_some_and(was_shelved))
                    .then_some(puzzle.id()),
            );
        }
        Ok((inserts, shelved))
    }
}
