//! Collections: ordered lists of puzzles that no fetch hands out.

use std::collections::HashSet;
use std::{fmt, str::FromStr};

use ninefold_core::PuzzleId;

use super::{NewPuzzle, PoolPuzzle, PoolRefusal};
use crate::sql::{Kind, Parameter, Statement, Value, sql};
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

impl Parameter for &CollectionName {
    const KIND: Kind = Kind::Text;

    fn into_value(self) -> Value {
        (&self.0).into()
    }
}

/// A change to a collection.
#[derive(Clone, Copy, Debug)]
pub struct CollectionEdit<'a> {
    /// The puzzles, in order. One that the collection has by then is skipped.
    pub ids: &'a [PuzzleId],
    /// At least those of them that the pool lacks.
    pub puzzles: &'a [NewPuzzle],
    /// Where they go.
    pub placement: Placement,
}

/// Where the puzzles of an edit go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// They are the whole list.
    Replace,
    /// After what the collection has, all of them or none.
    Append,
    /// The same, for as many as there is room for.
    Fill,
}

/// What came of changing a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collected {
    /// Those that it did not have before.
    pub added: Vec<PuzzleId>,
    /// Those that there was no room for.
    pub left_out: HashSet<PuzzleId>,
    /// Those of its puzzles that players may have seen, since they or copies of them have been on a shelf.
    pub shelved: Vec<PuzzleId>,
    /// How many it has now.
    pub size: u32,
}

impl Store {
    /// The most puzzles in a collection.
    pub const MAX_IN_COLLECTION: usize = 10_000;

    /// Changes a collection as a whole. Its puzzles leave their shelves, and those that it loses go
    /// back. With no puzzles it is gone.
    pub async fn collect(
        &self,
        name: &CollectionName,
        edit: CollectionEdit<'_>,
    ) -> Result<Result<Collected, PoolRefusal>, Error> {
        retry_conflicts(|error| *error == Error::Conflict, || self.try_collect(name, edit)).await
    }

    async fn try_collect(
        &self,
        name: &CollectionName,
        edit: CollectionEdit<'_>,
    ) -> Result<Result<Collected, PoolRefusal>, Error> {
        let mut base = self.current_revision().await?;
        for (index, &id) in edit.ids.iter().enumerate() {
            if let Some(date) = self.pool().get(id).and_then(|entry| entry.date) {
                return Ok(Err(PoolRefusal::IsDaily(index, date)));
            }
        }
        let members = self.members(name, 0, u32::MAX).await?;
        let old = Vec::from_iter(members.into_iter().map(|(_, id)| id));
        let kept = if edit.placement == Placement::Replace { &[][..] } else { &old };
        let mut unique = HashSet::new();
        let mut list =
            Vec::from_iter(kept.iter().chain(edit.ids).copied().filter(|&id| unique.insert(id)));
        if list.len() > Self::MAX_IN_COLLECTION && edit.placement != Placement::Fill {
            return Ok(Err(PoolRefusal::Full(list.len())));
        }
        let left_out = HashSet::from_iter(list.drain(list.len().min(Self::MAX_IN_COLLECTION)..));
        let fitting = edit.puzzles.iter().filter(|new| !left_out.contains(&new.id()));

        let (mut statements, mut shelved) = (Vec::new(), HashSet::new());
        for batch in Vec::from_iter(fitting).chunks(Self::MAX_AT_ONCE) {
            // More would hold moves up, so they enter the pool ahead of the list.
            if !statements.is_empty() {
                self.commit_revision(base, base.number + 1, statements).await?;
                base = self
                    .pool()
                    .revision
                    .filter(|now| now.number == base.number + 1)
                    .ok_or(Error::Conflict)?;
            }
            let copies;
            (statements, copies) = self.admit(batch, base.number + 1).await?;
            shelved.extend(copies);
        }
        let mut revision = base.number + 1;
        statements.extend(rewrite(name, &old, &list, &mut revision));
        self.commit_revision(base, revision, statements).await?;

        let (pool, old) = (self.pool(), HashSet::<PuzzleId>::from_iter(old));
        let has_position = |id| pool.get(id).is_some_and(|entry| entry.position.is_some());
        shelved.extend(edit.ids.iter().filter(|&&id| !left_out.contains(&id) && has_position(id)));
        Ok(Ok(Collected {
            added: list.iter().copied().filter(|id| !old.contains(id)).collect(),
            left_out,
            shelved: edit.ids.iter().copied().filter(|id| shelved.remove(id)).collect(),
            size: list.len() as u32,
        }))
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

    /// The collections that come after this name, each with its size.
    pub async fn collections(
        &self,
        after: Option<&CollectionName>,
        limit: u32,
    ) -> Result<Vec<(CollectionName, u32)>, Error> {
        let select = sql!(
            "SELECT name, max(position) + 1 FROM collections WHERE name > coalesce(?1, '')
             GROUP BY name ORDER BY name LIMIT ?2",
            after,
            limit
        );
        self.database.read(select, |row| Ok((row.parse()?, row.int()?))).await
    }

    async fn members(
        &self,
        name: &CollectionName,
        start: u32,
        limit: u32,
    ) -> Result<Vec<(u32, PuzzleId)>, Error> {
        let select = sql!(
            "SELECT position, puzzle FROM collections WHERE name = ?1 AND position >= ?2 ORDER BY position LIMIT ?3",
            name,
            start,
            limit
        );
        self.database.read(select, |row| Ok((row.int()?, row.parse()?))).await
    }
}

/// Turns the old list into the new, from where they first differ. Each batch of puzzles takes another
/// revision.
fn rewrite(
    name: &CollectionName,
    old: &[PuzzleId],
    new: &[PuzzleId],
    revision: &mut i64,
) -> Vec<Statement> {
    let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (mut statements, length) = (Vec::new(), Store::MAX_AT_ONCE as u32);
    let starts = || (same as u32..).step_by(Store::MAX_AT_ONCE);
    for (start, _) in starts().zip(old[same..].chunks(Store::MAX_AT_ONCE)) {
        *revision += 1;
        statements.push(sql!(
            "UPDATE puzzles SET in_collection = 0, left_collection = 1, revision = ?4
             WHERE id IN (SELECT puzzle FROM collections WHERE name = ?1 AND position >= ?2 AND position < ?2 + ?3)
             AND NOT EXISTS (SELECT 1 FROM collections WHERE puzzle = puzzles.id AND name <> ?1)",
            name,
            start,
            length,
            *revision
        ));
    }
    if same < old.len() {
        statements.push(sql!(
            "DELETE FROM collections WHERE name = ?1 AND position >= ?2",
            name,
            same as u32
        ));
    }
    for (start, batch) in starts().zip(new[same..].chunks(Store::MAX_AT_ONCE)) {
        *revision += 1;
        // The ids come as one text, in which each takes 32 characters.
        statements.push(sql!(
            "INSERT INTO collections (name, position, puzzle)
             WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ?3)
             SELECT ?1, ?2 + n, substr(?4, 32 * n + 1, 32) FROM numbers",
            name,
            start,
            batch.len() as u32,
            String::from_iter(batch.iter().map(PuzzleId::to_string))
        ));
        statements.push(sql!(
            "UPDATE puzzles SET in_collection = 1, revision = ?4
             WHERE id IN (SELECT puzzle FROM collections WHERE name = ?1 AND position >= ?2 AND position < ?2 + ?3)",
            name,
            start,
            length,
            *revision
        ));
    }
    statements
}
