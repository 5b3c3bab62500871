//! A studio's own content: collections, and dailies that an editor chooses.

use std::collections::HashSet;
use std::{fmt, str::FromStr};

use futures_util::future::try_join_all;
use jiff::civil::Date;
use ninefold_core::PuzzleId;

use super::edit::Place;
use super::{NewPuzzle, PoolPuzzle};
use crate::sql::{Row, Statement, sql};
use crate::{Error, InvalidName, PlayerId, Store, retry_conflicts};

/// A studio's name for a collection. It has the limits of a player's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CollectionName(PlayerId);

impl FromStr for CollectionName {
    type Err = InvalidName;

    fn from_str(text: &str) -> Result<Self, InvalidName> {
        text.parse().map(Self)
    }
}

impl fmt::Display for CollectionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str())
    }
}

/// Why the pool does not take some content. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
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

/// What came of putting puzzles in a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collected {
    /// Those that it did not have before.
    pub added: Vec<PuzzleId>,
    /// Those that players may have seen, since they or copies of them have been on a shelf.
    pub shelved: Vec<PuzzleId>,
    /// How many it has now.
    pub size: u32,
}

impl Store {
    /// The most puzzles in a collection.
    pub const MAX_IN_COLLECTION: usize = 10_000;

    /// Appends those of the puzzles that the collection lacks, and takes them off their shelves.
    /// There may be [`Self::MAX_AT_ONCE`].
    pub async fn collect(
        &self,
        name: &CollectionName,
        puzzles: &[NewPuzzle],
    ) -> Result<Result<Collected, Refusal>, Error> {
        let attempt = || async {
            let base = self.current_revision().await?;
            let revision = base.number + 1;
            let date = |puzzle: &NewPuzzle| self.pool().get(puzzle.id())?.date;
            if let Some((index, date)) =
                puzzles.iter().enumerate().find_map(|(index, one)| Some((index, date(one)?)))
            {
                return Ok(Err(Refusal::IsDaily(index, date)));
            }
            let mut members: HashSet<_> =
                self.members(name, 0, u32::MAX).await?.into_iter().map(|(_, id)| id).collect();
            let ((mut statements, shelved), mut added) =
                (self.admit(puzzles, revision).await?, Vec::new());
            for id in puzzles.iter().map(NewPuzzle::id) {
                if members.insert(id) {
                    let (text, position) = (id.to_string(), members.len() as u32 - 1);
                    statements.push(sql!(
                        "INSERT INTO collections (name, position, puzzle) VALUES (?1, ?2, ?3)",
                        &name.0,
                        position,
                        &*text
                    ));
                    statements.push(sql!(
                        "UPDATE puzzles SET in_collection = 1, revision = ?2 WHERE id = ?1",
                        text,
                        revision
                    ));
                    added.push(id);
                }
            }
            if members.len() > Self::MAX_IN_COLLECTION {
                return Ok(Err(Refusal::Full(members.len())));
            }
            self.commit_revision(base, statements).await?;
            Ok(Ok(Collected { added, shelved, size: members.len() as u32 }))
        };
        retry_conflicts(|error| *error == Error::Conflict, attempt).await
    }

    /// A collection's puzzles with their positions, from one on. Retired ones are among them.
    pub async fn collection(
        &self,
        name: &CollectionName,
        start: u32,
        limit: u32,
    ) -> Result<Vec<(u32, PoolPuzzle)>, Error> {
        let members = self.members(name, start, limit).await?;
        self.refresh().await?;
        let pool = self.pool();
        Ok(members
            .into_iter()
            .filter_map(|(position, id)| Some((position, pool.get(id)?)))
            .collect())
    }

    /// Makes a puzzle its shelf's daily for a date, and retires the one that it replaces. Tells
    /// whether players may have seen it.
    pub async fn set_daily(
        &self,
        puzzle: &NewPuzzle,
        date: Date,
    ) -> Result<Result<bool, Refusal>, Error> {
        let attempt = || async {
            let base = self.current_revision().await?;
            let (revision, begun) = (base.number + 1, self.latest_settled_date());
            match self.pool().get(puzzle.id()) {
                _ if date <= begun => return Ok(Err(Refusal::HasBegun(date))),
                Some(PoolPuzzle { date: Some(own), .. }) if own <= begun => {
                    return Ok(Err(Refusal::IsDaily(0, own)));
                }
                Some(PoolPuzzle { in_collection: true, .. }) => {
                    return Ok(Err(Refusal::InCollection));
                }
                _ => {}
            }
            let (mut statements, shelved) =
                self.admit(std::slice::from_ref(puzzle), revision).await?;
            let (id, day, shelf) =
                (puzzle.id().to_string(), date.to_string(), puzzle.shelf().to_string());
            statements.push(sql!("UPDATE puzzles SET day = NULL, retired = 1, revision = ?3 WHERE day = ?1 AND level = ?2", &*day, shelf, revision));
            statements.push(sql!(
                "UPDATE puzzles SET day = ?2, retired = 0, revision = ?3 WHERE id = ?1",
                id,
                day,
                revision
            ));
            self.commit_revision(base, statements).await?;
            Ok(Ok(!shelved.is_empty()))
        };
        retry_conflicts(|error| *error == Error::Conflict, attempt).await
    }

    async fn members(
        &self,
        name: &CollectionName,
        start: u32,
        limit: u32,
    ) -> Result<Vec<(u32, PuzzleId)>, Error> {
        let select = sql!(
            "SELECT position, puzzle FROM collections WHERE name = ?1 AND position >= ?2 ORDER BY position LIMIT ?3",
            &name.0,
            start,
            limit
        );
        self.database.read(select, |row| Ok((row.int()?, row.parse()?))).await
    }

    /// The statements that add those of the puzzles that the pool lacks, even if it has rearranged
    /// copies, and the puzzles that players may have seen.
    async fn admit(
        &self,
        puzzles: &[NewPuzzle],
        revision: i64,
    ) -> Result<(Vec<Statement>, Vec<PuzzleId>), Error> {
        let original = |puzzle: &NewPuzzle| {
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
