//! Aligned exclusion. List the ways to fill two or three cells, and drop those that clash or that
//! would empty a cell which sees them all. A candidate in none of the rest is false.

use crate::position::Position;
use crate::{Candidate, CandidateSet, Cell, CellSet, DigitSet};

/// The first elimination by `size` cells, two or three.
pub(super) fn aligned(position: &Position, size: usize) -> Option<CandidateSet> {
    let small: CellSet =
        position.open().iter().filter(|&cell| position.digits(cell).len() <= size).collect();
    // With fewer than two cells to empty, a simpler technique sees the same.
    let enough = |cells: CellSet| !cells.is_empty() && cells.single().is_none();
    let mut later = position.open();
    while let Some(a) = later.first() {
        later.remove(a);
        for b in later.iter() {
            let witnesses = small & a.peers() & b.peers();
            if !enough(witnesses) {
                continue;
            }
            let found = if size == 2 {
                exclude(position, &[a, b], witnesses)
            } else {
                // The third is a small cell that sees one of the first two.
                let thirds = (small & (a.peers() | b.peers())).without(a).without(b);
                let mut thirds = thirds.iter().filter(|c| enough(witnesses & c.peers()));
                thirds.find_map(|c| exclude(position, &[a, b, c], witnesses & c.peers()))
            };
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

fn exclude(position: &Position, cells: &[Cell], witnesses: CellSet) -> Option<CandidateSet> {
    let mut possible = [DigitSet::EMPTY; 3];
    fill(position, cells, witnesses, &mut Vec::with_capacity(3), &mut possible);
    let impossible = cells.iter().zip(possible).flat_map(|(&cell, possible)| {
        (position.digits(cell) - possible).iter().map(move |digit| Candidate { cell, digit })
    });
    Some(impossible.collect::<CandidateSet>()).filter(|gone| !gone.is_empty())
}

/// Adds the digits of each allowed way to fill the rest of `cells` to `possible`.
fn fill(
    position: &Position,
    cells: &[Cell],
    witnesses: CellSet,
    chosen: &mut Vec<Candidate>,
    possible: &mut [DigitSet; 3],
) {
    let Some(&cell) = cells.get(chosen.len()) else {
        let digits: DigitSet = chosen.iter().map(|entry| entry.digit).collect();
        if !witnesses.iter().any(|witness| position.digits(witness).is_subset(digits)) {
            possible
                .iter_mut()
                .zip(chosen)
                .for_each(|(possible, entry)| possible.insert(entry.digit));
        }
        return;
    };
    let clashing: DigitSet = chosen
        .iter()
        .filter(|entry| entry.cell.peers().contains(cell))
        .map(|entry| entry.digit)
        .collect();
    for digit in (position.digits(cell) - clashing).iter() {
        chosen.push(Candidate { cell, digit });
        fill(position, cells, witnesses, chosen, possible);
        chosen.pop();
    }
}
