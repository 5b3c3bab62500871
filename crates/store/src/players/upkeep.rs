//! Forgetting: by age, or a whole player.

use std::time::Duration;

use jiff::Timestamp;

use super::PlayerId;
use crate::sql::{Statement, sql};
use crate::{Error, Store};

/// How long things are kept. What a player has seen, and which dailies were played, never expire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retention {
    /// A game that is won, lost or resigned, from its end.
    pub finished_games: Duration,
    /// An active game, from its last change.
    pub abandoned_games: Duration,
    /// A request id, from its first use.
    pub request_ids: Duration,
}

impl Store {
    /// Deletes what has expired, in batches that are small enough not to hold moves up.
    pub async fn expire(&self, retention: Retention, now: Timestamp) -> Result<(), Error> {
        let before = |age: Duration| now.checked_sub(age).unwrap_or(Timestamp::UNIX_EPOCH);
        // Each repeats its condition, for a game that changes while PostgreSQL waits for its row.
        // The order keeps PostgreSQL to the index when its statistics count rows that are gone.
        self.repeat(|| {
            sql!(
                "DELETE FROM games WHERE ended_at < ?1
                 AND id IN (SELECT id FROM games WHERE ended_at < ?1 ORDER BY ended_at LIMIT 200)",
                before(retention.finished_games)
            )
        })
        .await?;
        self.repeat(|| {
            sql!(
                "DELETE FROM games WHERE updated_at < ?1
                 AND id IN (SELECT id FROM games
                            WHERE ended_at IS NULL AND created_at < ?1 AND updated_at < ?1
                            ORDER BY ended_at, created_at LIMIT 200)",
                before(retention.abandoned_games)
            )
        })
        .await?;
        self.repeat(|| {
            sql!(
                "DELETE FROM receipts WHERE (player, request_id)
                 IN (SELECT player, request_id FROM receipts WHERE created_at < ?1
                     ORDER BY created_at LIMIT 1000)",
                before(retention.request_ids)
            )
        })
        .await
    }

    /// Deletes every row about a player.
    pub async fn delete_player(&self, player: &PlayerId) -> Result<(), Error> {
        let statements = vec![
            sql!("DELETE FROM seen WHERE player = ?1", player),
            sql!("DELETE FROM daily_games WHERE player = ?1", player),
            sql!("DELETE FROM games WHERE player = ?1", player),
            sql!("DELETE FROM receipts WHERE player = ?1", player),
        ];
        self.database.write(statements).await
    }

    /// Runs a statement until it changes nothing.
    async fn repeat(&self, statement: impl Fn() -> Statement) -> Result<(), Error> {
        loop {
            match self.database.write(vec![statement().or_conflict()]).await {
                Err(Error::Conflict) => return Ok(()),
                result => result?,
            }
        }
    }
}
