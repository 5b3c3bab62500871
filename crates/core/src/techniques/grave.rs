//! The bivalue universal grave (BUG). If every open cell had two candidates, and every digit two
//! places in each house that lacks it, solutions would come in pairs. So one of the candidates
//! that stand between a position and such a grave is true.

use super::{Flow, GO_ON, Search};
use crate::position::Position;
use crate::{CandidateSet, CellSet, Digit, DigitSet, House, Step};

/// A grave but for one candidate, which is therefore placed.
pub(crate) fn plus_one(search: &mut Search<'_>) -> Flow {
    let position = search.position;
    if (position.open() - position.pairs()).single().is_some()
        && let Some(extras) = extras(position)
        && extras.len() == 1
    {
        search.offer(Step {
            cells: extras.cells(),
            digits: extras.digits(),
            placement: extras.iter().next(),
            needs_gone: CandidateSet::product(DigitSet::ALL, CellSet::ALL) - *position.candidates(),
            ..search.step()
        })?;
    }
    GO_ON
}

/// The candidates without which the position is a grave, if there are such.
pub(crate) fn extras(position: &Position) -> Option<CandidateSet> {
    let crowded = position.open() - position.pairs();
    let mut extras = CandidateSet::EMPTY;
    for (house, digit) in
        House::all().flat_map(|house| Digit::all().map(move |digit| (house, digit)))
    {
        let places = position.places(house, digit);
        if ![0, 2].contains(&places.len()) {
            let suspects = places & crowded;
            suspects.first()?;
            // With several suspects here, another of their houses may tell them apart.
            if suspects.single().is_some() {
                extras[digit] |= suspects;
            }
        }
    }
    let grave = *position.candidates() - extras;
    let [_, twice, thrice] = grave.depth();
    let paired = |house: House| {
        Digit::all().all(|digit| [0, 2].contains(&(grave[digit] & house.cells()).len()))
    };
    (!extras.is_empty() && twice - thrice == position.open() && House::all().all(paired))
        .then_some(extras)
}
