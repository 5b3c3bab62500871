//! Deleting a player.

use super::{GAMES_AT_ONCE, PlayerId, RECEIPTS_AT_ONCE};
use crate::sql::sql;
use crate::{Error, Store};

/// Each deletes up to ?2 rows of the player ?1, and comes with the size of its batches. Claims on
/// dailies go before their games, and results and request ids after them, so that a deletion which stops
/// half-way neither blocks a daily nor lets a retry count twice. A game takes its pages with it.
const DELETIONS: [(&str, u32); 6] = [
    (
        "DELETE FROM daily_games WHERE player = ?1
         AND puzzle IN (SELECT puzzle FROM daily_games WHERE player = ?1 LIMIT ?2)",
        RECEIPTS_AT_ONCE,
    ),
    (
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE player = ?1 LIMIT ?2)",
        GAMES_AT_ONCE,
    ),
    (
        "DELETE FROM results WHERE player = ?1
         AND (game, number) IN (SELECT game, number FROM results WHERE player = ?1 LIMIT ?2)",
        RECEIPTS_AT_ONCE,
    ),
    (
        "DELETE FROM requests WHERE (player, digest)
         IN (SELECT player, digest FROM requests
             WHERE player = (SELECT number FROM players WHERE name = ?1) LIMIT ?2)",
        RECEIPTS_AT_ONCE,
    ),
    (
        "DELETE FROM receipts WHERE player = ?1
         AND request_id IN (SELECT request_id FROM receipts WHERE player = ?1 LIMIT ?2)",
        RECEIPTS_AT_ONCE,
    ),
    (
        "DELETE FROM seen WHERE player = ?1
         AND level IN (SELECT level FROM seen WHERE player = ?1 LIMIT ?2)",
        RECEIPTS_AT_ONCE,
    ),
];

impl Store {
    /// Deletes every row about a player. After a failure, call it again.
    ///
    /// The bulk goes in batches, so that others' moves get in between. One last transaction then
    /// holds the player's row, which stops other servers adding any, and deletes what they added.
    pub async fn delete_player(&self, player: &PlayerId) -> Result<(), Error> {
        let delete = |text, most: u32| sql!(text, player, most);
        for (text, batch) in DELETIONS {
            self.repeat(|| delete(text, batch), drop).await?;
        }
        let hold = sql!(
            "INSERT INTO players (name, number, version) VALUES (?1, ?2, 0)
             ON CONFLICT (name) DO UPDATE SET version = players.version + 1",
            player,
            rand::random::<i64>()
        );
        let rest = DELETIONS.map(|(text, _)| delete(text, u32::MAX));
        let last = sql!("DELETE FROM players WHERE name = ?1", player);
        self.database.write([hold].into_iter().chain(rest).chain([last]).collect()).await
    }
}
