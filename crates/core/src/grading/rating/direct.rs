//! Direct steps, which a player makes without notes: the eliminations are only imagined, and what
//! is written down is the hidden single that they leave.

use crate::position::Position;
use crate::techniques::{GO_ON, STOP};
use crate::{Candidate, CandidateSet, HouseSet, Technique};

/// The single lies in the house of a hidden subset, or in another house of the same kind as that
/// of locked candidates.
pub(super) fn single_after(position: &Position, technique: Technique) -> Option<CandidateSet> {
    let mut found = None;
    position.for_each_step(technique, |step| {
        let houses = match step.houses.first() {
            Some(house) if !step.cover_houses.is_empty() => HouseSet::of_kind(house.kind()),
            _ => step.houses,
        };
        found = step.eliminations.digits().iter().find_map(|digit| {
            let cell = houses.iter().find_map(|house| {
                (position.places(house, digit) - step.eliminations[digit]).single()
            })?;
            Some([Candidate { cell, digit }].into_iter().collect())
        });
        if found.is_some() { STOP } else { GO_ON }
    });
    found
}
