//! The time played. The game has no clock, so it is told how much time has passed.

use std::time::Duration;

use super::{Game, GameState};

/// A game's timer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timer {
    /// The time played, without pauses and the time spent lost.
    pub played: Duration,
    /// Whether it is stopped.
    pub is_paused: bool,
    /// Whether a move has set it from a device's timer. Only such moves change it after that.
    pub is_from_device: bool,
}

impl Timer {
    /// It never runs backward.
    pub(super) fn set_by_device(&mut self, played: Duration) {
        (self.played, self.is_from_device) = (self.played.max(played), true);
    }
}

impl Game {
    /// The time played.
    pub const fn timer(&self) -> Timer {
        self.now.timer
    }

    /// Lets time pass. It counts if the game is active, not paused and not timed by a device.
    pub fn pass_time(&mut self, time: Duration) {
        let timer = &mut self.now.timer;
        if self.now.state == GameState::Active && !timer.is_paused && !timer.is_from_device {
            timer.played = timer.played.saturating_add(time);
        }
    }
}
