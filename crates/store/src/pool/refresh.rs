//! Keeping the cached pool up with the database, also when that has lost writes.

use std::sync::Arc;
use std::time::Instant;

use futures_util::future::join;
use ninefold_core::{Grade, PuzzleId, SeRating};
use parking_lot::RwLockReadGuard;

use super::contents::{Columns, Contents};
use super::{PoolCache, PoolPuzzle, ShelfId};
use crate::sql::{Row, sql};
use crate::{Error, Settings, Store, codes};

/// More than one revision ever holds, so each page gets past at least one.
const PAGE: u32 = 4096;

/// A state of the pool. After a failover or a restore a number can come again, but not its stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    pub(crate) number: i64,
    pub(crate) stamp: i64,
}

impl Revision {
    pub(crate) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self { number: row.int()?, stamp: row.int()? })
    }
}

/// Some changes to the pool, as of one moment.
struct Page {
    latest: Revision,
    /// The revision before the first that may be left.
    complete_until: i64,
    puzzles: Vec<PoolPuzzle>,
}

impl Store {
    /// The pool as of the last refresh. Drop the guard soon: it holds refreshes up.
    pub fn pool(&self) -> RwLockReadGuard<'_, PoolCache> {
        self.pool.read()
    }

    /// The puzzle with this id, even if another process has only just added it.
    pub async fn find(&self, id: PuzzleId) -> Result<Option<PoolPuzzle>, Error> {
        if let Some(entry) = self.pool().get(id) {
            return Ok(Some(entry));
        }
        self.refresh().await?;
        Ok(self.pool().get(id))
    }

    /// Takes in every change to the pool that was committed before this call.
    pub async fn refresh(&self) -> Result<(), Error> {
        let (revision, _) = self.read_pool().await?;
        self.catch_up(revision).await
    }

    /// Refreshes, unless the cache is at this revision already.
    pub(crate) async fn catch_up(&self, revision: Revision) -> Result<(), Error> {
        if self.pool().revision == Some(revision) {
            return Ok(());
        }
        let _turn = self.loading.lock().await;
        let (cached, mut changed) = (self.pool().revision, Vec::new());
        if cached.is_some() {
            if let Some(state) = self.changes(cached, |puzzle| changed.push(puzzle)).await? {
                let mut pool = self.pool.write();
                changed.into_iter().for_each(|puzzle| pool.put(puzzle));
                (pool.revision, pool.settings) = (Some(state.0), state.1);
                return Ok(());
            }
            tracing::warn!("the database has lost changes to the pool, which is loaded again");
        }
        let mut fresh = PoolCache::default();
        let state = self.changes(None, |puzzle| fresh.put(puzzle)).await?;
        let lost = || Error::Unavailable("it lost writes while the pool was loaded".to_owned());
        let (revision, settings) = state.ok_or_else(lost)?;
        (fresh.revision, fresh.settings) = (Some(revision), settings);
        fresh.loads = self.pool().loads + 1;
        // Freed only after the lock is released.
        let _old = std::mem::replace(&mut *self.pool.write(), fresh);
        Ok(())
    }

    /// Passes on each puzzle that has changed since `known`, and returns the state that results. That
    /// is `None` if the database does not descend from `known`, or from what was passed on.
    async fn changes(
        &self,
        mut known: Option<Revision>,
        mut take: impl FnMut(PoolPuzzle),
    ) -> Result<Option<(Revision, Settings)>, Error> {
        let (mut loaded, mut puzzles) = (known.map_or(-1, |known| known.number), Vec::new());
        loop {
            if known.is_some_and(|known| known.number == loaded) {
                let state = self.read_pool().await?;
                if Some(state.0) == known {
                    puzzles.into_iter().for_each(take);
                    return Ok(Some(state));
                }
            }
            // The database reads one page while this takes in the last.
            let taking = async { puzzles.into_iter().for_each(&mut take) };
            let Some(page) = join(self.page_after(loaded, known), taking).await.0? else {
                return Ok(None);
            };
            (known, loaded, puzzles) = (Some(page.latest), page.complete_until, page.puzzles);
        }
    }

    /// `None` if the database has never been at `known`.
    async fn page_after(&self, after: i64, known: Option<Revision>) -> Result<Option<Page>, Error> {
        let select = sql!(
            "SELECT pool.revision, pool.stamp, page.* FROM pool LEFT JOIN (
                 SELECT revision, id, level, givens, layout, solution, techniques, grader,
                        expected_seconds, se_tenths, position, day, in_collection, left_collection,
                        retired
                 FROM puzzles WHERE revision > ?1 ORDER BY revision LIMIT ?2) AS page ON true
             WHERE ?3 IS NULL OR EXISTS (SELECT 1 FROM revisions WHERE number = ?3 AND stamp = ?4)",
            after,
            PAGE,
            known.map(|known| known.number),
            known.map(|known| known.stamp)
        );
        let decode = |row: &mut Row<'_>| {
            Ok((Revision::decode(row)?, row.group(15, |row| Ok((row.int::<i64>()?, entry(row)?)))?))
        };
        let rows = self.database.read(select, decode).await?;
        let Some(&(latest, _)) = rows.first() else { return Ok(None) };
        let (numbers, puzzles): (Vec<_>, _) = rows.into_iter().filter_map(|row| row.1).unzip();
        let complete_until = match numbers.iter().max().filter(|_| numbers.len() == PAGE as usize) {
            Some(last) if last - 1 == after => {
                return Err(Error::damaged("too many puzzles share one revision"));
            }
            // A full page may end within a revision, which is then read again.
            Some(last) => last - 1,
            None => latest.number,
        };
        Ok(Some(Page { latest, complete_until, puzzles }))
    }

    async fn read_pool(&self) -> Result<(Revision, Settings), Error> {
        let select = sql!(
            "SELECT (SELECT max(version) FROM ninefold_format), now, revision, stamp,
                    target, cap, days_back, per_technique, variants,
                    keep_finished_games, keep_abandoned_games, keep_request_ids
             FROM pool, ninefold_clock"
        );
        let decode = |row: &mut Row<'_>| {
            Ok((row.int()?, row.time()?, Revision::decode(row)?, Settings::decode(row)?))
        };
        let asked = Instant::now();
        let (format, now, revision, settings) = self.database.read_one(select, decode).await?;
        self.clock.set(now, asked);
        self.database.note_format(format)?;
        Ok((revision, settings))
    }
}

fn entry(row: &mut Row<'_>) -> Result<PoolPuzzle, Error> {
    let (id, shelf): (_, ShelfId) = (row.parse()?, row.parse()?);
    let contents = if shelf.is_classic() {
        let givens = row.parse()?;
        row.group(2, |_| Err::<(), _>(Error::damaged("a classic puzzle has a layout")))?;
        Contents::classic(&givens)
    } else {
        let mut text = || row.text().map(Box::from);
        let (givens, layout, solution) = (text()?, text()?, text()?);
        Contents::Other(Arc::new(Columns { variant: shelf.variant, givens, layout, solution }))
    };
    let mut grade = Grade::new(shelf.level, codes::techniques_of(row.int()?), row.int()?);
    grade.expected_seconds = row.optional(Row::int)?;
    grade.se_rating = row.optional(Row::int)?.map(SeRating::from_tenths);
    let (position, date) = (row.optional(Row::int)?, row.optional(Row::parse)?);
    Ok(PoolPuzzle {
        id,
        contents,
        grade,
        position,
        date,
        in_collection: row.flag()?,
        has_left_collection: row.flag()?,
        retired: row.flag()?,
    })
}
