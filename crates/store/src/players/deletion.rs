//! Deleting a player.

use super::{GAMES_AT_ONCE, PlayerId, RECEIPTS_AT_ONCE};
use crate::sql::sql;
use crate::{Error, Store};

impl Store {
    /// Deletes every row about a player, a batch at a time. After a failure, call it again.
    ///
    /// A game that another server starts meanwhile is either deleted or kept whole: its claim on a
    /// daily and its request ids go only once it has gone.
    pub async fn delete_player(&self, player: &PlayerId) -> Result<(), Error> {
        self.database.write(vec![sql!("DELETE FROM seen WHERE player = ?1", player)]).await?;
        let games = || {
            sql!(
                "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE player = ?1 LIMIT ?2)",
                player,
                GAMES_AT_ONCE
            )
        };
        self.repeat(games, drop).await?;
        let dailies = sql!(
            "DELETE FROM daily_games
             WHERE player = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE id = game)",
            player
        );
        self.database.write(vec![dailies]).await?;
        let receipts = || {
            sql!(
                "DELETE FROM receipts WHERE player = ?1 AND request_id IN
                 (SELECT request_id FROM receipts
                  WHERE player = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE id = game) LIMIT ?2)",
                player,
                RECEIPTS_AT_ONCE
            )
        };
        self.repeat(receipts, drop).await
    }
}
