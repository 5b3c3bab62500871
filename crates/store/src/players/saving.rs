//! Storing what a call has done to a game.

use ninefold_core::GameState;

use super::changes::PlayerRow;
use super::{
    CannotReopen, Changes, Event, Listing, PlayerId, Progress, ShelfStats, StoredGame, log,
    snapshot,
};
use crate::clock::ExactTime;
use crate::codes::state_name;
use crate::sql::{Commit, Step, step};
use crate::{Error, Store};

/// A player with this many games of one puzzle is taken to have had help.
const MAX_ATTEMPTS_READ: u32 = 20;

/// What ending or reopening a game rests on, and the guard that proves it current.
struct RecordSoFar {
    player_guard: Step,
    progress: Progress,
    totals: Option<ShelfStats>,
    is_helped_elsewhere: bool,
}

impl Store {
    /// Stores a game that these events have changed, logs them, and updates its version and times.
    /// If they have ended it, that is its next result. It is a conflict if the game has changed
    /// since it was read.
    pub async fn save_game<'a>(
        &self,
        player: &'a PlayerId,
        stored: &mut StoredGame,
        events: &[Event],
    ) -> Result<Result<Changes<'a>, CannotReopen>, Error> {
        let state = stored.game.state();
        // Boxed, because it is rare, and would grow every move's future.
        let record_so_far = match state == stored.as_read.state {
            true => None,
            false => Some(Box::pin(self.record_so_far(player, stored)).await?),
        };
        let now = self.clock.now();
        if events.is_empty() {
            let guard =
                step!(GAME_UNCHANGED, player, stored.id, stored.updated_at(), stored.version);
            let commit = Commit { guards: vec![guard], rows: Vec::new() };
            return Ok(Ok(Changes { player, now, commit, must_write_guard: false, game: None }));
        }
        let (before, then) = (stored.version, stored.updated_at());
        let mut rows = stored.advance(player, events, now);
        let StoredGame { id, version, updated, .. } = *stored;
        let (time, microsecond) = (updated.truncated(), updated.microsecond());
        let snapshot = snapshot::encode(&stored.game, stored.log_pages);
        let log = stored.log_tail.clone();
        let Some(RecordSoFar { player_guard, progress, totals, is_helped_elsewhere }) =
            record_so_far
        else {
            let game = (!stored.is_own_puzzle()).then(|| stored.row(snapshot.clone()));
            let guard = step!(
                GAME_MOVED,
                player,
                id,
                version,
                time,
                microsecond,
                snapshot,
                log,
                before,
                then
            );
            let commit = Commit { guards: vec![guard], rows };
            return Ok(Ok(Changes { player, now, commit, must_write_guard: true, game }));
        };
        if state == GameState::Active {
            if let Err(refusal) = progress.check_reopening(stored) {
                return Ok(Err(refusal));
            }
            stored.ended_at = None;
        } else {
            stored.ended_at.get_or_insert(time);
            let result = stored.next_result(player, progress, is_helped_elsewhere, events);
            rows.extend(result.insert());
            rows.extend((!result.is_own_puzzle).then(|| ShelfStats::update(totals, &result)));
            rows.push(progress.after_ending(stored).update(player));
        }
        let guard = step!(
            GAME_CHANGED_STATE,
            player,
            id,
            version,
            time,
            microsecond,
            snapshot,
            log,
            state_name(state),
            stored.ended_at,
            stored.last_result,
            before,
            then
        );
        let commit = Commit { guards: vec![player_guard, guard], rows };
        Ok(Ok(Changes { player, now, commit, must_write_guard: true, game: None }))
    }

    /// A player who has no row or no progress has been deleted or merged since the game was read.
    async fn record_so_far(
        &self,
        player: &PlayerId,
        stored: &StoredGame,
    ) -> Result<RecordSoFar, Error> {
        let steps = || {
            vec![
                step!(PROGRESS, player, stored.entry.id.to_string()),
                step!(TOTALS, player, stored.entry.shelf().to_string()),
            ]
        };
        let (row, mut found) = self.look_up_player(player, steps).await?;
        let (row, progress) = row.zip(found.next(Progress::decode)?).ok_or(Error::Conflict)?;
        let player_guard = PlayerRow::guard(Some(row), player);
        let totals = found.next(ShelfStats::decode)?;
        let must_look = stored.may_rank(progress) && progress.attempts > 1;
        let is_helped_elsewhere = must_look && self.has_taken_help(player, stored).await?;
        Ok(RecordSoFar { player_guard, progress, totals, is_helped_elsewhere })
    }

    /// Whether any of the player's games of this one's puzzle has had a hint, a check or a reveal.
    async fn has_taken_help(&self, player: &PlayerId, stored: &StoredGame) -> Result<bool, Error> {
        let listing = Listing { puzzle: Some(stored.entry.id), ..Listing::default() };
        let games = self.games(player, listing, MAX_ATTEMPTS_READ).await?;
        let has_hints = games.iter().flatten().any(|one| one.game.hints_taken() > 0);
        Ok(has_hints || games.len() == MAX_ATTEMPTS_READ as usize)
    }
}

impl StoredGame {
    /// Logs the events and counts the time before them. Returns the pages that have filled.
    pub(super) fn advance(
        &mut self,
        player: &PlayerId,
        events: &[Event],
        now: ExactTime,
    ) -> Vec<Step> {
        // A game's times must not run backward, whatever the clock does.
        let now = self.updated.max(now);
        let wait = now.truncated().duration_since(self.updated.truncated());
        log::append(self.packing(), &mut self.log_tail, wait, events);
        (self.version, self.updated) = (self.version + events.len() as u32, now);
        // Only now is it known whether a device has timed that stretch itself.
        if self.as_read.state == GameState::Active {
            self.game.count_wait(self.as_read.timer, wait.unsigned_abs());
        }
        self.take_pages(player)
    }
}
