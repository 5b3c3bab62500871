//! Which puzzles players are given, and how far a shelf is kept ahead of them. It is policy alone:
//! nothing here touches the database.

use std::borrow::Cow;

use ninefold_core::Technique;
use rand::Rng;
use rand::seq::index::sample;
use roaring::RoaringBitmap;

use crate::{Demand, Filter, PoolCache, PoolPuzzle, Seen, ShelfId};

/// What to draw.
#[derive(Clone, Debug)]
pub struct Draw {
    /// Every puzzle on them that matches is as likely as any other.
    pub shelves: Vec<ShelfId>,
    /// Which will do.
    pub filter: Filter,
    /// The most to draw.
    pub count: usize,
    /// Whether seen puzzles make up any shortfall.
    pub allow_repeats: bool,
}

impl Draw {
    /// Different puzzles that none of the players has seen, at random. They then count as seen for
    /// all of them.
    pub fn pick(
        &self,
        pool: &PoolCache,
        players: &mut [Seen],
        rng: &mut impl Rng,
    ) -> Vec<PoolPuzzle> {
        let matching = |shelf| pool.shelf(shelf).matching(&self.filter);
        let unseen = |&shelf: &ShelfId| match seen_by_any(players, shelf) {
            seen if seen.is_empty() => (shelf, matching(shelf)),
            seen => (shelf, Cow::Owned(&*matching(shelf) - &*seen)),
        };
        let mut drawn = pick(&self.shelves.iter().map(unseen).collect::<Vec<_>>(), self.count, rng);
        if self.allow_repeats && drawn.len() < self.count {
            let seen = |&shelf: &ShelfId| {
                (shelf, Cow::Owned(&*matching(shelf) & &*seen_by_any(players, shelf)))
            };
            drawn.extend(pick(
                &self.shelves.iter().map(seen).collect::<Vec<_>>(),
                self.count - drawn.len(),
                rng,
            ));
        }
        for seen in players {
            drawn.iter().for_each(|&(shelf, position)| seen.insert(shelf, position));
        }
        drawn.into_iter().filter_map(|(shelf, position)| pool.at(shelf, position)).collect()
    }
}

impl PoolCache {
    /// What to ask of the stocker, if between them the players are near the end of the shelf, or of
    /// the puzzles on it that use this technique.
    pub fn demands(
        &self,
        players: &[Seen],
        id: ShelfId,
        technique: Option<Technique>,
    ) -> Vec<Demand> {
        let (shelf, plan, seen) =
            (self.shelf(id), self.plan().unwrap_or_default(), seen_by_any(players, id));
        let demand = |technique| {
            let used = shelf.positions(technique).intersection_len(&seen) as u32;
            let wanted = used + lead(used, technique, plan.target_of(id.variant));
            let is_short =
                wanted > shelf.available(technique) && plan.room(self, id, technique) > 0;
            is_short.then_some(Demand { shelf: id, technique, wanted })
        };
        [None].into_iter().chain(technique.map(Some)).filter_map(demand).collect()
    }
}

fn seen_by_any(players: &[Seen], shelf: ShelfId) -> Cow<'_, RoaringBitmap> {
    let each = players.iter().filter_map(|seen| seen.positions(shelf)).map(Cow::Borrowed);
    each.reduce(|all, one| Cow::Owned(&*all | &*one)).unwrap_or_default()
}

/// How many unseen puzzles to keep for a player who has seen this many. It grows with appetite.
fn lead(seen: u32, technique: Option<Technique>, target: u32) -> u32 {
    match technique {
        None => (target / 2).clamp(1, 500).max((seen / 2).min(2_000)),
        Some(_) => (seen / 10).max(10),
    }
}

/// Up to `count` different positions, in random order.
fn pick(
    shelves: &[(ShelfId, Cow<'_, RoaringBitmap>)],
    count: usize,
    rng: &mut impl Rng,
) -> Vec<(ShelfId, u32)> {
    let size = shelves.iter().map(|(_, positions)| positions.len() as usize).sum();
    let at_rank = |rank: usize| {
        let mut rank = rank as u32;
        shelves.iter().find_map(|(shelf, positions)| {
            let position = positions.select(rank);
            rank = rank.saturating_sub(positions.len() as u32);
            Some((*shelf, position?))
        })
    };
    sample(rng, size, count.min(size)).iter().filter_map(at_rank).collect()
}
