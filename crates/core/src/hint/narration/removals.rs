//! Sorts removals into short phrases, such as "1 and 2 from r1c1 and r1c2".

use crate::board::{Candidate, CellSet, DigitSet};
use crate::engine::geometry::CandidateSet;
use crate::layout::Layout;

/// About how many characters the removals of one sentence may take.
const ROOM: usize = 160;

/// Each of the digits goes from each of the cells.
type Removal = (DigitSet, CellSet);

/// The removals, by digit or by cell, whichever is shorter to say.
pub(crate) fn phrases(candidates: &[Candidate]) -> Vec<Removal> {
    let all: CandidateSet<&Layout> = candidates.iter().copied().collect();
    let by_digit = merged(all.digits().iter().map(|digit| (DigitSet::only(digit), all[digit])));
    let by_cell = merged(all.cells().iter().map(|cell| (all.digits_in(cell), CellSet::only(cell))));
    std::cmp::min_by_key(by_digit, by_cell, |phrases| length(phrases))
}

/// The removals, in parts that each fit a sentence.
pub(super) fn parts(candidates: Vec<Candidate>) -> Vec<Vec<Candidate>> {
    if length(&phrases(&candidates)) <= ROOM {
        return vec![candidates];
    }
    let cells: CellSet = candidates.iter().map(|candidate| candidate.cell).collect();
    let half: CellSet = cells.iter().take(cells.len() / 2).collect();
    let (first, second) = candidates.iter().partition(|candidate| half.contains(candidate.cell));
    [parts(first), parts(second)].concat()
}

/// Joins the removals that have the same digits, or the same cells.
fn merged(removals: impl Iterator<Item = Removal>) -> Vec<Removal> {
    let mut phrases: Vec<Removal> = Vec::new();
    for (digits, cells) in removals {
        match phrases.iter_mut().find(|known| known.0 == digits || known.1 == cells) {
            Some(known) => *known = (known.0 | digits, known.1 | cells),
            None => phrases.push((digits, cells)),
        }
    }
    phrases
}

/// At most how long the phrases are in English.
fn length(phrases: &[Removal]) -> usize {
    let one = |(digits, cells): &Removal| {
        digits.len() * "16, ".len() + cells.len() * "r16c16, ".len() + "from and ".len()
    };
    phrases.iter().map(one).sum()
}
