//! What to ask of the stocker.

use ninefold_core::Technique;

use super::{Draw, NEAR, seen_by_any};
use crate::pool::bands::{Band, seconds_in};
use crate::time_model::Mean;
use crate::{Demand, Filter, PoolCache, PoolPuzzle, Seconds, Seen, ShelfId};

/// How many unseen puzzles of a technique, or of some times, to keep at least.
const FILTERED_LEAD: u32 = 10;

impl PoolCache {
    /// What to ask of the stocker, if between them the players are near the end of the shelf, or with
    /// a technique, of the puzzles on it that use it.
    pub fn demand(
        &self,
        players: &[Seen],
        id: ShelfId,
        technique: Option<Technique>,
    ) -> Option<Demand> {
        let (shelf, plan) = (self.shelf(id), self.plan().unwrap_or_default());
        let used = shelf.positions(technique).intersection_len(&seen_by_any(players, id)) as u32;
        let wanted = used + lead(used, technique, plan.target_of(id.variant));
        let is_short = wanted > shelf.available(technique) && plan.room(self, id, technique) > 0;
        is_short.then_some(Demand {
            shelf: id,
            filter: Filter { technique, seconds: None },
            wanted,
        })
    }
}

/// How many unseen puzzles to keep for a player who has seen this many. It grows with appetite.
fn lead(seen: u32, technique: Option<Technique>, target: u32) -> u32 {
    match technique {
        None => (target / 2).clamp(1, 500).max((seen / 2).min(2_000)),
        Some(_) => (seen / 10).max(FILTERED_LEAD),
    }
}

impl Draw {
    /// More puzzles of any times on the shelves that were drawn from, or on all if none could be.
    pub(super) fn demands_by_shelf(
        &self,
        pool: &PoolCache,
        players: &[Seen],
        drawn: &[PoolPuzzle],
    ) -> Vec<Demand> {
        let is_used =
            |id: &&ShelfId| drawn.is_empty() || drawn.iter().any(|one| one.shelf() == **id);
        let on_shelf = |&id: &ShelfId| {
            // Where there is a choice, a technique's own level makes it soonest.
            let technique = self
                .filter
                .technique
                .filter(|one| self.shelves.len() == 1 || one.level() == id.level);
            [None]
                .into_iter()
                .chain(technique.map(Some))
                .filter_map(move |one| pool.demand(players, id, one))
        };
        self.shelves.iter().filter(is_used).flat_map(on_shelf).collect()
    }

    /// More puzzles of its times, if the `stock` that it found is short, on the shelf where they are
    /// commonest. A player who uses them up also needs some for the next draw, and others need only a few.
    pub(super) fn demand_by_time(
        &self,
        pool: &PoolCache,
        target: Option<Band>,
        stock: usize,
        is_used_up: bool,
    ) -> Option<Demand> {
        let count = self.count as u32;
        let needed =
            if is_used_up { count + count.max(FILTERED_LEAD) } else { count.min(FILTERED_LEAD) };
        let missing = needed.checked_sub(stock as u32).filter(|&missing| missing > 0)?;
        let (plan, technique) = (pool.plan().unwrap_or_default(), self.filter.technique);
        let offer = |&id: &ShelfId| {
            let wanted = self.filter.seconds.or(target.map(|band| graded_near(pool, id, band)))?;
            let (usual, has_room) = (Seconds::usual(id), plan.room(pool, id, technique) > 0);
            let is_possible = has_room && technique.is_none_or(|one| one.level() <= id.level);
            let seconds = wanted.shared_with(usual).filter(|_| is_possible)?;
            Some(((seconds.middle() / usual.middle()).ln().abs(), id, seconds))
        };
        let offers = self.shelves.iter().filter_map(offer);
        let (_, shelf, seconds) = offers.min_by(|one, other| one.0.total_cmp(&other.0))?;
        let filter = Filter { technique, seconds: Some(seconds) };
        Some(Demand { shelf, filter, wanted: pool.shelf(shelf).count(filter) + missing })
    }
}

/// The graded times with which a new puzzle of this shelf would lie near the band.
fn graded_near(pool: &PoolCache, shelf: ShelfId, band: Band) -> Seconds {
    let factor = pool.learnt.shelf(shelf).typical(Mean::default()).exp();
    let [min, max] = [band.saturating_sub(NEAR), band.saturating_add(NEAR)].map(seconds_in);
    Seconds { min: (min / factor).ceil() as u32, max: (max / factor) as u32 }
}
