//! Which puzzles a player is given, and how far a shelf is kept ahead of that player. It is policy
//! alone: nothing here touches the database.

use ninefold_core::Technique;
use rand::Rng;
use rand::seq::index::sample;
use roaring::RoaringBitmap;

use crate::{Catalogue, Demand, Filter, Seen, Shelf};

impl Shelf {
    /// Up to `count` different positions that match, at random.
    pub fn draw(&self, filter: &Filter, count: usize, rng: &mut impl Rng) -> Vec<u32> {
        pick(&self.matching(filter), count, rng)
    }
}

impl Seen {
    /// Up to `count` positions that match and are not seen, at random. They then count as seen.
    /// With `allow_repeats`, seen ones make up any shortfall.
    pub fn draw(
        &mut self,
        catalogue: &Catalogue,
        filter: &Filter,
        count: usize,
        allow_repeats: bool,
        rng: &mut impl Rng,
    ) -> Vec<u32> {
        let matching = catalogue.shelf(self.shelf).matching(filter);
        let mut drawn = pick(&(&*matching - &self.positions), count, rng);
        if allow_repeats && drawn.len() < count {
            drawn.extend(pick(&(&*matching & &self.positions), count - drawn.len(), rng));
        }
        self.positions.extend(&drawn);
        drawn
    }

    /// What to ask of the stocker, if the player is near the end of the shelf, or of the puzzles on
    /// it that use this technique.
    pub fn demands(&self, technique: Option<Technique>, catalogue: &Catalogue) -> Vec<Demand> {
        let (shelf, plan) = (catalogue.shelf(self.shelf), catalogue.plan().unwrap_or_default());
        let demand = |technique| {
            let used = shelf.positions(technique).intersection_len(&self.positions) as u32;
            let wanted = used + lead(used, technique, plan.target_of(self.shelf.variant));
            let is_short = wanted > shelf.available(technique)
                && plan.room(catalogue, self.shelf, technique) > 0;
            is_short.then_some(Demand { shelf: self.shelf, technique, wanted })
        };
        [None].into_iter().chain(technique.map(Some)).filter_map(demand).collect()
    }
}

/// How many unseen puzzles to keep for a player who has seen this many. It grows with appetite.
fn lead(seen: u32, technique: Option<Technique>, target: u32) -> u32 {
    match technique {
        None => (target / 2).clamp(1, 500).max((seen / 2).min(2_000)),
        Some(_) => (seen / 10).max(10),
    }
}

/// Up to `count` different members, in random order.
fn pick(positions: &RoaringBitmap, count: usize, rng: &mut impl Rng) -> Vec<u32> {
    let size = positions.len() as usize;
    let ranks = sample(rng, size, count.min(size));
    ranks.iter().filter_map(|rank| positions.select(rank as u32)).collect()
}
