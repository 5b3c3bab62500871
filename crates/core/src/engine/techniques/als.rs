//! Almost locked sets: N cells of a house with N + 1 digits, which lack exactly one of them.
//!
//! If two such sets cannot both hold X, one of them holds all its other digits. So any other digit
//! Z that they share is in one or the other. With two such digits X, each set lacks one of the two.

use super::subsets::for_each_confined;
use super::{Flow, GO_ON, Search};
use crate::board::{DigitSet, Set, bits};
use crate::engine::deduction::Pattern;
use crate::engine::geometry::{CandidateSet, Geometry};
use crate::engine::position::Position;

/// A 9×9 grid has no larger set. A 16×16 one has thousands, which nobody could follow.
const MAX_CELLS: usize = 8;

struct AlmostLocked<G: Geometry> {
    house: G::House,
    cells: G::CellSet,
    digits: DigitSet,
    members: CandidateSet<G>,
    /// For each digit, the candidates that see all of the set's.
    seen: CandidateSet<G>,
    /// The digits for which there are any.
    reaching: DigitSet,
}

pub(crate) fn xz<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let sets = almost_locked_sets(search.position);
    for (index, larger) in sets.iter().enumerate() {
        for smaller in &sets[..index] {
            let shared = smaller.reaching & larger.reaching;
            if bits(shared.bits()) >= 2 {
                join(search, smaller, larger, shared)?;
            }
        }
    }
    GO_ON
}

fn join<G: Geometry>(
    search: &mut Search<'_, G>,
    a: &AlmostLocked<G>,
    b: &AlmostLocked<G>,
    shared: DigitSet,
) -> Flow {
    let geometry = search.position.geometry;
    let restricted: DigitSet =
        shared.iter().filter(|&digit| b.members[digit].is_subset(a.seen[digit])).collect();
    let targets = match bits(restricted.bits()) {
        0 => return GO_ON,
        1 if (shared - restricted).iter().all(|z| !a.seen[z].intersects(b.seen[z])) => {
            return GO_ON;
        }
        1 => (a.seen & b.seen) - CandidateSet::product(restricted, geometry.cells()),
        _ => CandidateSet::from_fn(|digit| match restricted.contains(digit) {
            true => a.seen[digit] & b.seen[digit],
            false => a.seen[digit] | b.seen[digit],
        }),
    };
    let (houses, sets) = (G::HouseSet::only(a.house).with(b.house), [a.cells, b.cells]);
    search.rule_out(
        Pattern::AlmostLocked { houses, sets, digits: a.digits | b.digits, restricted },
        targets,
        CandidateSet::product(geometry.digits(), a.cells | b.cells) - a.members - b.members,
    )
}

/// Every almost locked set once, smallest first.
fn almost_locked_sets<G: Geometry>(position: &Position<G>) -> Vec<AlmostLocked<G>> {
    let (geometry, mut sets) = (position.geometry, Vec::new());
    for house in geometry.houses().iter() {
        let masks = position.digits_by_slot(house);
        for size in 1..(position.open() & geometry.cells_in(house)).len().min(MAX_CELLS + 1) {
            let _ = for_each_confined(&masks, size, size + 1, &mut |slots, digits| {
                let (cells, digits) =
                    (geometry.cells_at(house, slots), DigitSet::from_bits(digits));
                if digits.len() == size + 1 && geometry.shared_houses(cells).first() == Some(house)
                {
                    let members = position.candidates().within(cells);
                    let seen = CandidateSet::<G>::from_fn(|digit| match digits.contains(digit) {
                        true => {
                            geometry.common_peers(members[digit]) & position.candidates()[digit]
                        }
                        false => Set::EMPTY,
                    });
                    sets.push(AlmostLocked {
                        house,
                        cells,
                        digits,
                        members,
                        seen,
                        reaching: seen.digits(),
                    });
                }
                GO_ON
            });
        }
    }
    sets.retain(|set: &AlmostLocked<G>| set.reaching.len() >= 2);
    sets.sort_by_cached_key(|set| set.digits.len());
    sets
}
