//! Giving all of one player's rows to another.

use futures_util::future::{try_join, try_join_all};
use ninefold_core::GameState;

use super::changes::statements_of;
use super::feed::hold_head;
use super::paces::hold_paces;
use super::{PlayerId, Progress, StoredGame, adjustment_codes};
use crate::sql::{Statement, Step, sql, step};
use crate::time_model::{MAX_PLAYER_WEIGHT, millionths};
use crate::{Error, ShelfId, Store};

const PUZZLES_READ_AT_ONCE: u32 = 200;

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
            "id, puzzle, state, version, created_at, updated_at, microsecond, ended_at, snapshot, log,
             last_result, own_puzzle, attempt, kind, expected_time",
            guest,
            player
        ),
        copy!("game_pages", "game, kind, number, bytes", guest, player),
        sql!("DELETE FROM games WHERE player = ?1", guest),
        copy!(
            "results",
            "position, game, number, replaces, puzzle, level, own, day, attempt, state, play_time,
             by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at, finished_at,
             paused_time, options, first_win, solution_seen, ranked, in_streak, voided",
            guest,
            player
        ),
        sql!("DELETE FROM results WHERE player = ?1", guest),
        copy!("progress", "puzzle, attempts, game, daily, won, solution_seen, daily_win", guest, player),
        sql!("DELETE FROM progress WHERE player = ?1", guest),
        sql!(
            "INSERT INTO totals AS own (player, level, played, won, flawless, best_time, ranked, ranked_time)
             SELECT ?2, level, played, won, flawless, best_time, ranked, ranked_time FROM totals WHERE player = ?1
             ON CONFLICT (player, level) DO UPDATE
             SET played = own.played + excluded.played, won = own.won + excluded.won,
                 flawless = own.flawless + excluded.flawless, ranked = own.ranked + excluded.ranked,
                 ranked_time = own.ranked_time + excluded.ranked_time,
                 best_time = CASE WHEN excluded.best_time < own.best_time THEN excluded.best_time
                                  ELSE coalesce(own.best_time, excluded.best_time) END",
            guest,
            player
        ),
        sql!("DELETE FROM totals WHERE player = ?1", guest),
        sql!("DELETE FROM adjustments WHERE player = ?1", guest),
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

/// These too need the feed's head.
fn learning_reassignments(guest: &PlayerId, player: &PlayerId) -> [Statement; 6] {
    [
        sql!("UPDATE pending_starts SET claimed = 0 WHERE player = ?1", guest),
        copy!("pending_starts", "position, game, puzzle", guest, player),
        sql!("DELETE FROM pending_starts WHERE player = ?1", guest),
        sql!(
            "INSERT INTO paces AS own (player, variant, log_pace, weight, wins, latest_level, latest_log_pace)
             SELECT ?2, variant, log_pace, weight, wins, latest_level, latest_log_pace FROM paces
             WHERE player = ?1 AND wins > 0
             ON CONFLICT (player, variant) DO UPDATE
             SET log_pace = (own.log_pace * own.weight + excluded.log_pace * excluded.weight)
                            / (own.weight + excluded.weight),
                 weight = own.weight + excluded.weight, wins = own.wins + excluded.wins",
            guest,
            player
        ),
        // Citus fails on a parameter in the clause above.
        sql!(
            "UPDATE paces SET weight = ?2 WHERE player = ?1 AND weight > ?2",
            player,
            millionths(MAX_PLAYER_WEIGHT)
        ),
        sql!("DELETE FROM paces WHERE player = ?1", guest),
    ]
}

/// Orders games by how far they have got. A game that can go on comes before one that has ended,
/// unless it has no right digit yet.
fn progress_rank(stored: Option<&StoredGame>) -> Option<impl Ord + use<>> {
    let (game, state) = (&stored?.game, stored?.game.state());
    let right = (game.board().filled() - game.givens().filled() - game.wrong_cells()).len();
    let is_active = state == GameState::Active;
    let is_resigned = state == GameState::Resigned;
    Some((state == GameState::Won, is_active && right > 0, !is_resigned, right, is_active))
}

impl Store {
    /// Merges in one transaction, which holds both players' rows. It is a conflict if either row has
    /// changed meanwhile. The two must differ.
    pub async fn merge_players(&self, guest: &PlayerId, player: &PlayerId) -> Result<(), Error> {
        let shelves: Vec<_> = ShelfId::all().collect();
        let (theirs, _) = self.seen(guest, &shelves, None).await?;
        let (mut seen, _) = self.seen(player, &shelves, None).await?;
        seen.absorb(&theirs);
        let mut changes = self.save_seen(player, &seen)?;
        let (progress, adjustments) =
            try_join(self.joint_progress(guest, player), self.joint_adjustments(guest, player))
                .await?;
        changes.commit.rows.extend(progress.into_iter().chain(adjustments));
        let mut statements = statements_of(vec![self.save_seen(guest, &theirs)?, changes]);
        statements.extend(reassignments(guest, player));
        statements.extend(hold_paces(guest).chain(learning_reassignments(guest, player)));
        self.database.write(statements).await
    }

    /// The player's new rows for the puzzles that both have played.
    async fn joint_progress(
        &self,
        guest: &PlayerId,
        player: &PlayerId,
    ) -> Result<Vec<Step>, Error> {
        let (mut rows, mut after) = (Vec::new(), String::new());
        loop {
            let page = self.progress_after(guest, &after, PUZZLES_READ_AT_ONCE).await?;
            let mut reads = Vec::new();
            for &(theirs, _) in &page {
                reads.push(self.joint_row(guest, theirs, player));
                after = theirs.puzzle.to_string();
            }
            rows.extend(try_join_all(reads).await?.into_iter().flatten());
            if page.len() < PUZZLES_READ_AT_ONCE as usize {
                return Ok(rows);
            }
        }
    }

    async fn joint_row(
        &self,
        guest: &PlayerId,
        theirs: Progress,
        player: &PlayerId,
    ) -> Result<Option<Step>, Error> {
        let Some(own) = self.progress(player, theirs.puzzle).await? else { return Ok(None) };
        let (their_game, own_game) = try_join(
            self.game_unless_damaged(guest, theirs.game),
            self.game_unless_damaged(player, own.game),
        )
        .await?;
        let is_theirs_further = (theirs.is_daily, progress_rank(their_game.as_ref()))
            > (own.is_daily, progress_rank(own_game.as_ref()));
        let joint =
            if is_theirs_further { theirs.merged_with(own) } else { own.merged_with(theirs) };
        Ok(Some(joint.update(player)))
    }

    async fn joint_adjustments(
        &self,
        guest: &PlayerId,
        player: &PlayerId,
    ) -> Result<Option<Step>, Error> {
        let (mut theirs, mut all) =
            try_join(self.adjustments(guest), self.adjustments(player)).await?;
        theirs.retain(|their| all.iter().all(|own| own.key != their.key));
        if theirs.is_empty() {
            return Ok(None);
        }
        all.append(&mut theirs);
        all.sort_by_key(|kept| kept.time);
        Ok(Some(step!(ADJUSTED, player, adjustment_codes::encode(&all))))
    }
}
