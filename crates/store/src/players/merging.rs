//! Giving all of one player's rows to another.

use super::PlayerId;
use super::changes::statements_of;
use super::feed::hold_head;
use crate::sql::{Statement, sql};
use crate::{Error, ShelfId, Store};

/// Gives the player ?2 a copy of the rows of ?1, but for those of which ?2 has a counterpart. Rows
/// are copied and deleted, because the two players may be on different nodes.
macro_rules! copy {
    ($table:literal, $columns:literal, $guest:expr, $player:expr) => {
        sql!(
            concat!(
                "INSERT INTO ",
                $table,
                " (player, ",
                $columns,
                ") SELECT ?2, ",
                $columns,
                " FROM ",
                $table,
                " WHERE player = ?1 ON CONFLICT DO NOTHING"
            ),
            $guest,
            $player
        )
    };
}

fn reassignments(guest: &PlayerId, player: &PlayerId) -> Vec<Statement> {
    vec![
        // This waits for the moves under way, so the later statements see all that they wrote. Any
        // move after it finds its game gone.
        sql!("UPDATE games SET version = version WHERE player = ?1", guest),
        copy!(
            "games",
            "id, puzzle, state, version, created_at, updated_at, ended_at, snapshot, log, attempt,
             last_result, own_puzzle",
            guest,
            player
        ),
        copy!("game_pages", "game, kind, number, bytes", guest, player),
        sql!("DELETE FROM games WHERE player = ?1", guest),
        copy!(
            "results",
            "position, game, number, replaces, puzzle, level, own, day, attempt, state, play_time,
             by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at",
            guest,
            player
        ),
        sql!("DELETE FROM results WHERE player = ?1", guest),
        copy!("daily_games", "puzzle, game, attempts", guest, player),
        sql!("DELETE FROM daily_games WHERE player = ?1", guest),
        copy!("requests", "id, method, fingerprint, game, created_at, reply", guest, player),
        sql!("DELETE FROM requests WHERE player = ?1", guest),
        sql!("DELETE FROM seen WHERE player = ?1", guest),
        sql!("DELETE FROM players WHERE player = ?1", guest),
        // The feed is held last, and so not for long. The update waits as a tally's claim does.
        hold_head(),
        sql!("UPDATE pending_results SET claimed = 0 WHERE player = ?1", guest),
        copy!("pending_results", "position, game, number", guest, player),
        sql!("DELETE FROM pending_results WHERE player = ?1", guest),
        sql!("UPDATE feed SET player = ?2 WHERE player = ?1", guest, player),
    ]
}

impl Store {
    /// Merges in one transaction, which holds both players' rows. It is a conflict if either has
    /// drawn a puzzle, started a game or been deleted meanwhile. The two must differ.
    pub async fn merge_players(&self, guest: &PlayerId, player: &PlayerId) -> Result<(), Error> {
        let shelves: Vec<_> = ShelfId::all().collect();
        let (theirs, _) = self.seen(guest, &shelves, None).await?;
        let (mut seen, _) = self.seen(player, &shelves, None).await?;
        seen.absorb(&theirs);
        let both = vec![self.save_seen(guest, &theirs)?, self.save_seen(player, &seen)?];
        let mut statements = statements_of(both);
        statements.extend(reassignments(guest, player));
        self.database.write(statements).await
    }
}
