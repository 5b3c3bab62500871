//! Naked and hidden pairs, triples and quads: N cells and N digits of a house that belong together.

use super::{Flow, GO_ON, Search};
use crate::board::{DigitSet, Set, bits};
use crate::engine::deduction::Pattern;
use crate::engine::geometry::{CandidateSet, Geometry, Table};

/// N cells have only N digits between them, so the rest of the house has none of those.
pub(crate) fn naked<G: Geometry, const N: usize>(search: &mut Search<'_, G>) -> Flow {
    let (geometry, position) = search.parts();
    for house in search.houses().iter() {
        for_each_locked(&position.digits_by_slot(house), N, |slots, union| {
            let (cells, digits) = (geometry.cells_at(house, slots), DigitSet::from_bits(union));
            search.rule_out(
                Pattern::Subset { house, cells, digits },
                CandidateSet::product(digits, geometry.common_peers(cells)),
                CandidateSet::product(geometry.digits() - digits, cells),
            )
        })?;
    }
    GO_ON
}

/// N digits have only N cells between them, so those cells hold nothing else.
pub(crate) fn hidden<G: Geometry, const N: usize>(search: &mut Search<'_, G>) -> Flow {
    let (geometry, position) = search.parts();
    for house in search.houses().iter() {
        for_each_locked(position.slots_by_digit(house), N, |digits, union| {
            let (cells, digits) = (geometry.cells_at(house, union), DigitSet::from_bits(digits));
            search.rule_out(
                Pattern::Subset { house, cells, digits },
                CandidateSet::product(geometry.digits() - digits, cells),
                CandidateSet::product(digits, geometry.cells_in(house) - cells),
            )
        })?;
    }
    GO_ON
}

/// Visits each choice of `size` masks that use up as many bits, one of which another mask has.
#[inline]
pub(super) fn for_each_locked<Masks: Table<u16>>(
    masks: &Masks,
    size: usize,
    mut visit: impl FnMut(u16, u16) -> Flow,
) -> Flow {
    if masks.as_ref().iter().filter(|&&mask| mask != 0).count() <= size {
        return GO_ON;
    }
    for_each_confined(masks, size, size, &mut |chosen, union| {
        let is_shared =
            (0..Masks::LENGTH).any(|index| chosen >> index & 1 == 0 && masks[index] & union != 0);
        if is_shared { visit(chosen, union) } else { GO_ON }
    })
}

/// Visits each choice of `size` non-empty masks whose union has at most `spread` bits, as the
/// chosen indices and the union. Subsets, fish and almost locked sets are all this search.
#[inline]
pub(crate) fn for_each_confined<Masks: Table<u16>>(
    masks: &Masks,
    size: usize,
    spread: usize,
    visit: &mut dyn FnMut(u16, u16) -> Flow,
) -> Flow {
    let fits = |index: usize| bits(masks[index]).wrapping_sub(1) < spread;
    let eligible =
        (0..Masks::LENGTH).fold(0, |eligible, index| eligible | u16::from(fits(index)) << index);
    if bits(eligible) < size {
        return GO_ON;
    }
    Confined { masks, spread, visit }.extend(eligible, size, 0, 0)
}

struct Confined<'a, Masks> {
    masks: &'a Masks,
    spread: usize,
    visit: &'a mut dyn FnMut(u16, u16) -> Flow,
}

impl<Masks: Table<u16>> Confined<'_, Masks> {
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
