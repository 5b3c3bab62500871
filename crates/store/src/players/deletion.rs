//! Deleting a player.

use super::PlayerId;
use super::batches::{Rows, game_size, rows};
use super::changes::PlayerRow;
use super::feed::hold_head;
use super::paces::hold_paces;
use crate::sql::{Statement, sql};
use crate::{Error, Store};

/// The rows of the player ?1. Results and request ids go after their games, so that a deletion which
/// stops half-way lets no retry count twice. A game takes its pages with it.
const OF_PLAYER: [Rows; 6] = [
    rows!("progress", key: "puzzle", size: "0"),
    rows!("games", key: "id", size: game_size!()),
    rows!("results", key: "position, game, number", size: "0"),
    rows!("requests", key: "id", size: "length(reply)"),
    rows!("seen", key: "level", size: "length(positions)"),
    rows!("feed", key: "position, game, number", size: "0", order: "player"),
];

impl Store {
    /// Deletes every row about a player.
    ///
    /// The bulk goes in batches, so that others' moves get in between. Each marks the player, and
    /// whoever finds the mark finishes the deletion first, so no merge carries half a player off. One
    /// last transaction deletes what moves have added meanwhile.
    pub async fn delete_player(&self, player: &PlayerId) -> Result<(), Error> {
        self.delete_marking(player, mark).await
    }

    /// Goes on with a deletion that has begun. It stops if another call finishes that first, since the
    /// player may then have new games.
    pub(super) async fn finish_deletion(&self, player: &PlayerId) -> Result<(), Error> {
        match self.delete_marking(player, keep_mark).await {
            Err(Error::Conflict) => Ok(()),
            result => result,
        }
    }

    async fn delete_marking(
        &self,
        player: &PlayerId,
        mark: fn(&PlayerId) -> Statement,
    ) -> Result<(), Error> {
        for rows in &OF_PLAYER {
            while let Some(batch) = self.next_batch(rows, player).await? {
                self.database.write_unmeasured(vec![mark(player), batch]).await?;
            }
        }
        let [rest @ .., feed] = OF_PLAYER.map(|rows| sql!(rows.delete, player, u32::MAX));
        let last = [
            sql!("DELETE FROM totals WHERE player = ?1", player),
            sql!("DELETE FROM adjustments WHERE player = ?1", player),
            sql!("DELETE FROM players WHERE player = ?1", player),
            hold_head(),
            sql!("DELETE FROM pending_results WHERE player = ?1", player),
            sql!("DELETE FROM pending_starts WHERE player = ?1", player),
            feed,
        ];
        let paces = hold_paces(player).chain([sql!("DELETE FROM paces WHERE player = ?1", player)]);
        self.database
            .write([mark(player)].into_iter().chain(rest).chain(last).chain(paces).collect())
            .await?;
        self.database.erase_deleted().await
    }
}

/// Also holds the player's row, and makes a conflict of any write that read it earlier.
fn mark(player: &PlayerId) -> Statement {
    sql!(
        "INSERT INTO players (player, version, deleting) VALUES (?1, ?2, 1)
         ON CONFLICT (player) DO UPDATE SET version = players.version + 1, deleting = 1",
        player,
        PlayerRow::first_version()
    )
}

fn keep_mark(player: &PlayerId) -> Statement {
    sql!("UPDATE players SET version = version + 1 WHERE player = ?1 AND deleting = 1", player)
        .or_conflict()
}
