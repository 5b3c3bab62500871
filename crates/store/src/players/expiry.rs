//! Forgetting by age, in batches that are small enough not to hold moves up.

use std::time::Duration;

use jiff::Timestamp;

use super::{GAMES_AT_ONCE, GameId, RECEIPTS_AT_ONCE};
use crate::sql::{Row, Statement, sql};
use crate::{Error, Store};

/// What is kept only for a time. Results, what a player has seen, and which dailies were played
/// never expire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expiring {
    /// Games that are won, lost or resigned, from their end.
    FinishedGames,
    /// Active games, from their last change. Finding them means looking at all old active games.
    AbandonedGames,
    /// Request ids, from their first use.
    RequestIds,
}

impl Store {
    /// Deletes what has reached this age, and tells `count` of each batch.
    pub async fn expire(
        &self,
        kind: Expiring,
        age: Duration,
        mut count: impl FnMut(u64),
    ) -> Result<(), Error> {
        let cutoff = self.past().await?.cutoff(age);
        // A condition is repeated for a game that changes while PostgreSQL waits for its row. The
        // order keeps PostgreSQL to the index when its statistics count rows that are gone.
        let finished = || {
            sql!(
                "DELETE FROM games WHERE ended_at < ?1
                 AND id IN (SELECT id FROM games WHERE ended_at < ?1 ORDER BY ended_at LIMIT ?2)",
                cutoff,
                GAMES_AT_ONCE
            )
        };
        let receipts = || {
            sql!(
                "DELETE FROM receipts WHERE (player, request_id)
                 IN (SELECT player, request_id FROM receipts WHERE created_at < ?1
                     ORDER BY created_at LIMIT ?2)",
                cutoff,
                RECEIPTS_AT_ONCE
            )
        };
        // The division is that of the index.
        let requests = || {
            sql!(
                "DELETE FROM requests WHERE (player, digest)
                 IN (SELECT player, digest FROM requests
                     WHERE created_at / 10000 <= ?1 / 10000 AND created_at < ?1
                     ORDER BY created_at / 10000 LIMIT ?2)",
                cutoff,
                RECEIPTS_AT_ONCE
            )
        };
        match kind {
            Expiring::FinishedGames => {
                self.record_old_results().await?;
                self.repeat(finished, count).await
            }
            Expiring::AbandonedGames => self.expire_abandoned(cutoff, count).await,
            Expiring::RequestIds => {
                self.repeat(receipts, &mut count).await?;
                self.repeat(requests, count).await
            }
        }
    }

    /// The search is a read, which holds no writer up, and goes on from where it was.
    async fn expire_abandoned(
        &self,
        cutoff: Timestamp,
        mut count: impl FnMut(u64),
    ) -> Result<(), Error> {
        let mut start = Timestamp::MIN;
        loop {
            let select = sql!(
                "SELECT id, created_at FROM games
                 WHERE ended_at IS NULL AND created_at >= ?1 AND created_at < ?2 AND updated_at < ?2
                 ORDER BY ended_at, created_at LIMIT ?3",
                start,
                cutoff,
                GAMES_AT_ONCE
            );
            let decode = |row: &mut Row<'_>| Ok((row.parse::<GameId>()?, row.time()?));
            let found = self.database.read(select, decode).await?;
            let Some(&(_, last)) = found.last() else { return Ok(()) };
            let delete = |&(id, _): &(GameId, _)| {
                sql!("DELETE FROM games WHERE id = ?1 AND updated_at < ?2", id, cutoff)
            };
            count(self.database.write_unmeasured(found.iter().map(delete).collect()).await?);
            start = last;
        }
    }

    /// Runs a statement until it changes nothing.
    pub(super) async fn repeat(
        &self,
        statement: impl Fn() -> Statement,
        mut count: impl FnMut(u64),
    ) -> Result<(), Error> {
        while let changed @ 1.. = self.database.write_unmeasured(vec![statement()]).await? {
            count(changed);
        }
        Ok(())
    }
}
