//! Almost locked sets: N cells of a house with N + 1 digits, which lack exactly one of them.
//!
//! If two such sets cannot both hold X, one of them holds all its other digits. So any other digit
//! Z that they share is in one or the other. With two such digits X, each set lacks one of the two.

use std::array;

use super::subsets::{bits, for_each_confined};
use super::{Flow, GO_ON, Search};
use crate::position::Position;
use crate::{CandidateSet, CellSet, DigitSet, House, HouseSet, Step};

struct AlmostLocked {
    house: House,
    cells: CellSet,
    digits: DigitSet,
    members: CandidateSet,
    /// For each digit, the candidates that see all of the set's.
    seen: CandidateSet,
    /// The digits for which there are any.
    reaching: DigitSet,
}

pub(crate) fn xz(search: &mut Search<'_>) -> Flow {
    let sets = almost_locked_sets(search.position);
    for (index, larger) in sets.iter().enumerate() {
        for smaller in &sets[..index] {
            let shared = smaller.reaching & larger.reaching;
            if bits(shared.0) >= 2 {
                join(search, smaller, larger, shared)?;
            }
        }
    }
    GO_ON
}

fn join(search: &mut Search<'_>, a: &AlmostLocked, b: &AlmostLocked, shared: DigitSet) -> Flow {
    let restricted: DigitSet =
        shared.iter().filter(|&digit| b.members[digit].is_subset(a.seen[digit])).collect();
    let targets = match restricted.len() {
        0 => return GO_ON,
        1 if (shared - restricted).iter().all(|z| !a.seen[z].intersects(b.seen[z])) => {
            return GO_ON;
        }
        1 => a.seen & b.seen & CandidateSet::product(!restricted, CellSet::ALL),
        _ => CandidateSet::from_fn(|digit| match restricted.contains(digit) {
            true => a.seen[digit] & b.seen[digit],
            false => a.seen[digit] | b.seen[digit],
        }),
    };
    let cells = a.cells | b.cells;
    search.offer(Step {
        houses: HouseSet::only(a.house).with(b.house),
        cells,
        key_cells: a.cells,
        partner_cells: b.cells,
        digits: a.digits | b.digits,
        key_digits: restricted,
        targets,
        needs_gone: CandidateSet::product(DigitSet::ALL, cells) - a.members - b.members,
        ..search.step()
    })
}

/// Every almost locked set once, smallest first.
fn almost_locked_sets(position: &Position) -> Vec<AlmostLocked> {
    let mut sets = Vec::new();
    for house in House::all() {
        let masks = array::from_fn(|slot| position.digits(house.cell(slot)).0);
        for size in 1..(position.open() & house.cells()).len() {
            let _ = for_each_confined(&masks, size, size + 1, &mut |slots, digits| {
                let (cells, digits) = (house.cells_at(slots), DigitSet(digits));
                if digits.len() == size + 1 && cells.shared_houses().first() == Some(house) {
                    let members = CandidateSet::product(digits, cells) & *position.candidates();
                    let seen = CandidateSet::from_fn(|digit| match digits.contains(digit) {
                        true => members[digit].common_peers() & position.candidates()[digit],
                        false => CellSet::EMPTY,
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
    sets.retain(|set| set.reaching.len() >= 2);
    sets.sort_by_cached_key(|set| set.digits.len());
    sets
}
