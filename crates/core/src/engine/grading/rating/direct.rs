//! Direct steps, which a player makes without notes: the eliminations are only imagined, and what
//! is written down is the hidden single that they leave.

use crate::difficulty::Technique;
use crate::engine::deduction::Pattern;
use crate::engine::geometry::{CandidateOf, CandidateSet, Classic, Geometry};
use crate::engine::position::Position;
use crate::engine::techniques::{GO_ON, STOP};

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
            Some([CandidateOf { cell, digit }].into_iter().collect())
        });
        if found.is_some() { STOP } else { GO_ON }
    });
    found
}
