//! Keeping the cached pool up with the database.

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
    pub(crate) async fn catch_up(&self, revision: i64) -> Result<(), Error> {
        if self.pool().revision == revision {
            return Ok(());
        }
        let _turn = self.loading.lock().await;
        let (revision, settings) = self.read_pool().await?;
        let mut loaded = self.pool().revision;
        if revision < loaded {
            // The database was restored to an earlier state.
            *self.pool.write() = PoolCache::default();
            loaded = 0;
        }
        let mut page = Vec::new();
        while loaded < revision {
            // The database reads one page while this takes in the last.
            page = join(self.page_after(loaded), async { self.take_in(page) }).await.0?;
            let next = match page.last() {
                // A full page may end within a revision, which is then read again.
                Some(&(last, _)) if page.len() == PAGE as usize => last - 1,
                _ => revision,
            };
            if next == loaded {
                return Err(Error::damaged("too many puzzles share one revision"));
            }
            loaded = next;
        }
        self.take_in(page);
        let mut pool = self.pool.write();
        (pool.revision, pool.settings) = (revision, settings);
        Ok(())
    }

    /// Puzzles with their revisions, in order.
    async fn page_after(&self, revision: i64) -> Result<Vec<(i64, PoolPuzzle)>, Error> {
        let select = sql!(
            "SELECT revision, id, level, givens, layout, solution, techniques, grader, expected_seconds,
                    se_tenths, position, day, in_collection, retired
             FROM puzzles WHERE revision > ?1 ORDER BY revision LIMIT ?2",
            revision,
            PAGE
        );
        self.database.read(select, |row| Ok((row.int()?, entry(row)?))).await
    }

    fn take_in(&self, page: Vec<(i64, PoolPuzzle)>) {
        let mut pool = self.pool.write();
        page.into_iter().for_each(|(_, entry)| pool.put(entry));
    }

    async fn read_pool(&self) -> Result<(i64, Settings), Error> {
        let select = sql!(
            "SELECT (SELECT max(version) FROM ninefold_format), now, revision,
                    target, cap, days_back, per_technique, variants,
                    keep_finished_games, keep_abandoned_games, keep_request_ids
             FROM pool, ninefold_clock"
        );
        let decode =
            |row: &mut Row<'_>| Ok((row.int()?, row.time()?, row.int()?, Settings::decode(row)?));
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
        retired: row.flag()?,
    })
}
