//! Direct steps, which a player makes without notes: the eliminations are only imagined, and what
//! is written down is the hidden single that they leave.

use crate::Technique;
use crate::deduction::Pattern;
use crate::geometry::{Candidate, CandidateSet, Classic, Geometry};
use crate::position::Position;
use crate::techniques::{GO_ON, STOP};

/// The single lies in the house of a hidden subset, or in another house of the same kind as that
/// of locked candidates.
pub(super) fn single_after(
    position: &Position<Classic>,
    technique: Technique,
) -> Option<CandidateSet<Classic>> {
    let mut found = None;
    position.for_each_step(technique, |step| {
        let houses = match step.pattern {
            Pattern::Locked { house, .. } => Classic.houses_of_kind(house.kind()),
            _ => step.pattern.houses(),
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
