//! What kind of win an ending is.

use std::time::Duration;

use jiff::Timestamp;
use ninefold_core::GameState;

use super::{Event, GameResult, PlayerId, Progress, StoredGame};
use crate::{dates_lasting, latest_date_begun};

/// Nobody who solves a puzzle fills its cells faster.
const MIN_TIME_PER_CELL: Duration = Duration::from_millis(200);

impl StoredGame {
    /// The result of the ending that these events have brought, given the progress before it.
    pub(super) fn next_result(
        &mut self,
        player: &PlayerId,
        before: Progress,
        is_helped_elsewhere: bool,
        events: &[Event],
    ) -> GameResult {
        // Results are numbered by their time, because a counter could repeat after a restore.
        let (replaces, time) = (self.last_result, self.updated_at().as_millisecond());
        self.last_result = time.max(replaces + 1);
        let (game, timer) = (&self.game, self.game.timer());
        let (is_won, finished_at) = (game.state() == GameState::Won, self.finish_time(events));
        let is_on_time = self.date().is_some_and(|date| dates_lasting(finished_at).contains(&date));
        GameResult {
            position: self.updated.0.as_microsecond(),
            game: self.id,
            number: self.last_result,
            replaces: (replaces > 0).then_some(replaces),
            player: player.clone(),
            puzzle: self.entry.id,
            shelf: self.entry.shelf(),
            is_own_puzzle: self.is_own_puzzle(),
            date: self.date(),
            attempt: self.attempt,
            state: game.state(),
            play_time: timer.played,
            is_timed_by_device: timer.is_from_device,
            mistakes: game.mistakes(),
            hints_taken: game.hints_taken(),
            reveals: game.revealed_cells().len() as u32,
            lives_granted: game.lives_granted(),
            hints_granted: game.hints_granted(),
            ended_at: self.updated_at(),
            finished_at,
            paused_time: Some(timer.paused),
            options: Some(game.options()),
            is_first_win: is_won && !before.is_won,
            is_solution_seen: before.is_solution_seen,
            is_ranked: self.may_rank(before) && !is_helped_elsewhere && self.has_possible_time(),
            is_in_streak: self.is_unseen_win(before) && is_on_time,
        }
    }

    /// Whether it is a win that is ranked, unless its time or another game speaks against it.
    pub(super) fn may_rank(&self, before: Progress) -> bool {
        self.is_unseen_win(before)
            && self.attempt == 1
            && self.game.hints_taken() == 0
            && !self.is_own_puzzle()
    }

    fn is_unseen_win(&self, before: Progress) -> bool {
        self.game.state() == GameState::Won && !before.is_solution_seen
    }

    fn has_possible_time(&self) -> bool {
        let (game, cells) = (&self.game, self.game.layout().variant().cells().count());
        game.timer().played >= MIN_TIME_PER_CELL * (cells - game.givens().filled().len()) as u32
    }

    /// A phone whose clock is slow must not lose a streak for a win that arrives on its date.
    fn finish_time(&self, events: &[Event]) -> Timestamp {
        let by_device = match events.last() {
            Some(Event::Move(made, _)) => made.time.and_then(|time| time.try_into().ok()),
            _ => None,
        };
        let lasting = self.date().filter(|date| dates_lasting(self.updated_at()).contains(date));
        let is_possible = |&time: &Timestamp| {
            time < self.updated_at() && lasting.is_none_or(|date| date <= latest_date_begun(time))
        };
        by_device.filter(is_possible).unwrap_or(self.updated_at())
    }
}
