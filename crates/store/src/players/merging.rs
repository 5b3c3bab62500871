//! Giving all of one player's rows to another.

use super::PlayerId;
use crate::sql::sql;
use crate::{Error, ShelfId, Store};

/// Each gives the rows of the player ?1 to ?2, or drops those of which ?2 has a counterpart.
///
/// Games go first. That waits for the moves under way, so the later statements see their results
/// and request ids, and any move after it finds that its game has another player.
const REASSIGNMENTS: [&str; 9] = [
    "UPDATE games SET player = ?2 WHERE player = ?1",
    "UPDATE results SET player = ?2 WHERE player = ?1",
    "DELETE FROM daily_games WHERE player = ?1
     AND puzzle IN (SELECT puzzle FROM daily_games WHERE player = ?2)",
    "UPDATE daily_games SET player = ?2 WHERE player = ?1",
    "DELETE FROM receipts WHERE player = ?1
     AND EXISTS (SELECT 1 FROM receipts own WHERE own.player = ?2 AND own.request_id = receipts.request_id)",
    "UPDATE receipts SET player = ?2 WHERE player = ?1",
    "DELETE FROM requests WHERE player = (SELECT number FROM players WHERE name = ?1)
     AND EXISTS (SELECT 1 FROM requests own
                 WHERE own.player = (SELECT number FROM players WHERE name = ?2) AND own.digest = requests.digest)",
    "UPDATE requests SET player = (SELECT number FROM players WHERE name = ?2)
     WHERE player = (SELECT number FROM players WHERE name = ?1)",
    "DELETE FROM seen WHERE player = ?1 AND player <> ?2",
];

impl Store {
    /// Merges in one transaction, which holds both players' rows. It is a conflict if either has
    /// drawn a puzzle, started a game or been deleted meanwhile. The two must differ.
    pub async fn merge_players(&self, guest: &PlayerId, player: &PlayerId) -> Result<(), Error> {
        let shelves: Vec<_> = ShelfId::all().collect();
        let (theirs, _) = self.seen(guest, &shelves, None).await?;
        let (mut seen, _) = self.seen(player, &shelves, None).await?;
        seen.absorb(&theirs);
        let both = vec![self.save_seen(guest, &theirs)?, self.save_seen(player, &seen)?];
        let mut statements = self.statements_of(both).await?;
        statements.extend(REASSIGNMENTS.map(|text| sql!(text, guest, player)));
        statements.push(sql!("DELETE FROM players WHERE name = ?1", guest));
        self.database.write(statements).await
    }
}
