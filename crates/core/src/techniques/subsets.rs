//! Naked and hidden pairs, triples and quads: N cells and N digits of a house that belong together.

use std::array;

use super::{Flow, GO_ON, Search};
use crate::{CandidateSet, CellSet, Digit, DigitSet, House, HouseSet, Step};

/// N cells have only N digits between them, so the rest of the house has none of those.
pub(crate) fn naked<const N: usize>(search: &mut Search<'_>) -> Flow {
    let position = search.position;
    for house in House::all() {
        let digits = array::from_fn(|slot| position.digits(house.cell(slot)).0);
        for_each_locked(&digits, N, |slots, union| {
            let (cells, digits) = (house.cells_at(slots), DigitSet(union));
            let targets = CandidateSet::product(digits, cells.common_peers());
            offer(search, house, cells, digits, targets, CandidateSet::product(!digits, cells))
        })?;
    }
    GO_ON
}

/// N digits have only N cells between them, so those cells hold nothing else.
pub(crate) fn hidden<const N: usize>(search: &mut Search<'_>) -> Flow {
    let position = search.position;
    for house in House::all() {
        let slots = array::from_fn(|digit| position.slots(house, Digit::at(digit)));
        for_each_locked(&slots, N, |digits, union| {
            let (cells, digits) = (house.cells_at(union), DigitSet(digits));
            let elsewhere = CandidateSet::product(digits, house.cells() - cells);
            offer(search, house, cells, digits, CandidateSet::product(!digits, cells), elsewhere)
        })?;
    }
    GO_ON
}

fn offer(
    search: &mut Search<'_>,
    house: House,
    cells: CellSet,
    digits: DigitSet,
    targets: CandidateSet,
    needs_gone: CandidateSet,
) -> Flow {
    search.offer(Step {
        houses: HouseSet::only(house),
        cells,
        digits,
        targets,
        needs_gone,
        ..search.step()
    })
}

/// Visits each choice of `size` masks that use up as many bits, one of which another mask has.
#[inline]
pub(super) fn for_each_locked(
    masks: &[u16; 9],
    size: usize,
    mut visit: impl FnMut(u16, u16) -> Flow,
) -> Flow {
    if masks.iter().filter(|&&mask| mask != 0).count() <= size {
        return GO_ON;
    }
    for_each_confined(masks, size, size, &mut |chosen, union| {
        let is_shared = (0..9).any(|index| chosen >> index & 1 == 0 && masks[index] & union != 0);
        if is_shared { visit(chosen, union) } else { GO_ON }
    })
}

/// Visits each choice of `size` non-empty masks whose union has at most `spread` bits, as the
/// chosen indices and the union. Subsets, fish and almost locked sets are all this search.
#[inline]
pub(crate) fn for_each_confined(
    masks: &[u16; 9],
    size: usize,
    spread: usize,
    visit: &mut dyn FnMut(u16, u16) -> Flow,
) -> Flow {
    let fits = |index: usize| masks[index] != 0 && bits(masks[index]) <= spread;
    let eligible = (0..9).fold(0, |eligible, index| eligible | u16::from(fits(index)) << index);
    if bits(eligible) < size {
        return GO_ON;
    }
    Confined { masks, spread, visit }.extend(eligible, size, 0, 0)
}

struct Confined<'a> {
    masks: &'a [u16; 9],
    spread: usize,
    visit: &'a mut dyn FnMut(u16, u16) -> Flow,
}

impl Confined<'_> {
    fn extend(&mut self, mut eligible: u16, wanted: usize, chosen: u16, union: u16) -> Flow {
        if wanted == 0 {
            return (self.visit)(chosen, union);
        }
        while bits(eligible) >= wanted {
            let index = eligible.trailing_zeros() as usize;
            eligible &= eligible - 1;
            let union = union | self.masks[index];
            if bits(union) <= self.spread {
                self.extend(eligible, wanted - 1, chosen | 1 << index, union)?;
            }
        }
        GO_ON
    }
}

/// Counts nine bits by table, as a portable build has no instruction for it.
pub(super) fn bits(mask: u16) -> usize {
    static COUNTS: [u8; 512] = {
        let mut counts = [0; 512];
        let mut mask = 0_usize;
        while mask < 512 {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS[usize::from(mask) % 512].into()
}
