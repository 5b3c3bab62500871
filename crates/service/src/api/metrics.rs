//! The metrics of play. Each counts what has been committed, so a retry counts nothing.

use ninefold_core::GameState;
use ninefold_store::{ShelfId, StoredGame};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;

type Counters<const N: usize> = Family<[(&'static str, &'static str); N], Counter>;

#[derive(Clone, Default)]
pub(crate) struct PlayMetrics {
    started: Counters<2>,
    ended: Counters<3>,
    hints: Counters<2>,
}

/// What of a game is counted, at one moment.
#[derive(Clone, Copy)]
pub(super) struct GameCounts {
    state: GameState,
    hints: u32,
}

impl GameCounts {
    pub(super) const fn of(stored: &StoredGame) -> Self {
        Self { state: stored.game.state(), hints: stored.game.hints_taken() }
    }
}

impl PlayMetrics {
    pub(crate) fn register(&self, registry: &mut Registry) {
        registry.register("games_started", "Games created", self.started.clone());
        registry.register("games_ended", "Endings of games, as in the results", self.ended.clone());
        registry.register("hints", "Hints, checks and reveals that counted", self.hints.clone());
    }

    pub(super) fn count_start(&self, stored: &StoredGame) {
        self.started.get_or_create(&labels(stored.entry.shelf())).inc();
    }

    pub(super) fn count_change(&self, before: GameCounts, stored: &StoredGame) {
        let (after, [variant, level]) = (GameCounts::of(stored), labels(stored.entry.shelf()));
        if after.hints > before.hints {
            self.hints.get_or_create(&[variant, level]).inc_by((after.hints - before.hints).into());
        }
        let ending = match after.state {
            state if state == before.state => return,
            GameState::Won => "won",
            GameState::Lost => "lost",
            GameState::Resigned => "resigned",
            _ => return,
        };
        self.ended.get_or_create(&[variant, level, ("state", ending)]).inc();
    }
}

const fn labels(shelf: ShelfId) -> [(&'static str, &'static str); 2] {
    [("variant", shelf.variant.name()), ("level", shelf.level.name())]
}
