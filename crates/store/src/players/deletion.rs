//! Deleting a player.

use super::PlayerId;
use super::batches::{Rows, game_size, rows};
use crate::sql::{Statement, sql};
use crate::{Error, Store};

/// The rows of the player ?1. Claims on dailies go before their games, and results and request ids
/// after them, so that a deletion which stops half-way lets no retry count twice. A game takes its
/// pages with it.
const OF_PLAYER: [Rows; 6] = [
    rows!("daily_games", key: "player, puzzle", size: "0", which: "player = ?1 ORDER BY puzzle"),
    rows!("games", key: "id", size: game_size!(), which: "player = ?1"),
    rows!("results", key: "game, number", size: "0", which: "player = ?1"),
    rows!("requests", key: "player, digest", size: "length(reply)",
          which: "player = (SELECT number FROM players WHERE name = ?1) ORDER BY digest"),
    rows!("receipts", key: "player, request_id", size: "length(reply)",
          which: "player = ?1 ORDER BY request_id"),
    rows!("seen", key: "player, level", size: "length(positions)", which: "player = ?1 ORDER BY level"),
];

impl Store {
    /// Deletes every row about a player.
    ///
    /// The bulk goes in batches, so that others' moves get in between. Each marks the player, and
    /// whoever finds the mark finishes the deletion first, so no merge carries half a player off. One
    /// last transaction deletes what moves have added meanwhile.
    pub async fn delete_player(&self, player: &PlayerId) -> Result<(), Error> {
        for rows in &OF_PLAYER {
            while let Some(batch) = self.next_batch(rows, player).await? {
                self.database.write_unmeasured(vec![mark(player), batch]).await?;
            }
        }
        let rest = OF_PLAYER.map(|rows| sql!(rows.delete, player, u32::MAX));
        let last = sql!("DELETE FROM players WHERE name = ?1", player);
        self.database.write([mark(player)].into_iter().chain(rest).chain([last]).collect()).await?;
        self.database.erase_deleted().await
    }
}

/// Also holds the player's row, and makes a conflict of any write that read it earlier.
fn mark(player: &PlayerId) -> Statement {
    sql!(
        "INSERT INTO players (name, number, version, deleting) VALUES (?1, ?2, 0, 1)
         ON CONFLICT (name) DO UPDATE SET version = players.version + 1, deleting = 1",
        player,
        rand::random::<i64>()
    )
}
