//! Results for the games that release 1 finished. They are added after the migration and not in
//! it, so that it takes no time however many there are.

use futures_util::future::join_all;
use jiff::Timestamp;

use super::{GameId, PlayerId};
use crate::sql::{Row, sql};
use crate::{Error, Store};

const AT_ONCE: u32 = 200;

impl Store {
    /// Goes on from where any process left off. Once all are done it costs one read.
    pub async fn record_old_results(&self) -> Result<(), Error> {
        let progress = sql!("SELECT results_due_from FROM pool");
        let Some(mut start) =
            self.database.read_one(progress, |row| row.optional(Row::time)).await?
        else {
            return Ok(());
        };
        let mut after = None;
        loop {
            let select = sql!(
                "SELECT ended_at, id, player FROM games
                 WHERE ended_at >= ?1 AND (ended_at, id) > (?1, coalesce(?2, '')) AND endings = 0
                 ORDER BY ended_at, id LIMIT ?3",
                start,
                after,
                AT_ONCE
            );
            let decode = |row: &mut Row<'_>| Ok((row.time()?, row.parse()?, row.parse()?));
            let games: Vec<(Timestamp, GameId, PlayerId)> =
                self.database.read(select, decode).await?;
            let recorded =
                join_all(games.iter().map(|(_, id, player)| self.record_old_result(player, *id)))
                    .await;
            // One game that cannot be read must not keep all the others waiting.
            match recorded.into_iter().find(|one| !matches!(one, Ok(()) | Err(Error::Damaged(_)))) {
                Some(Err(Error::Conflict)) => continue,
                Some(failure) => return failure,
                None => {}
            }
            let last = games.last().map(|&(ended_at, id, _)| (ended_at, id));
            let update = sql!(
                "UPDATE pool SET results_due_from = ?1 WHERE results_due_from IS NOT NULL",
                last.map(|last| last.0)
            );
            self.database.write_unmeasured(vec![update]).await?;
            let Some((ended_at, id)) = last else { return Ok(()) };
            (start, after) = (ended_at, Some(id));
        }
    }

    async fn record_old_result(&self, player: &PlayerId, id: GameId) -> Result<(), Error> {
        // If it is gone, it may have been merged into another player.
        let (mut stored, _) = self.game(player, id, None).await?.ok_or(Error::Conflict)?;
        self.database.commit(stored.unchanged(player)).await
    }
}
