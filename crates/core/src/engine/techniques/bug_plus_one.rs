//! The bivalue universal grave (BUG). If every open cell had two candidates, and every digit two
//! places in each house that lacks it, then taking each cell's other candidate would turn one
//! solution into a second. So one of the candidates that stand between a position and such a BUG
//! is true. That holds for houses of any shape, but not with cages.

use super::{Flow, GO_ON, Search};
use crate::board::Set;
use crate::engine::deduction::Pattern;
use crate::engine::geometry::{CandidateSet, Geometry};
use crate::engine::position::Position;

/// A BUG but for one candidate, which is therefore placed.
pub(crate) fn find<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let (geometry, position) = search.parts();
    if (position.open() - position.pairs()).single().is_some()
        && let Some(extras) = extras(position)
        && let (Some(extra), 1) = (extras.iter().next(), extras.len())
    {
        let gone =
            CandidateSet::product(geometry.digits(), geometry.cells()) - *position.candidates();
        search.place(Pattern::BugPlusOne { extra }, extra, gone)?;
    }
    GO_ON
}

/// The candidates without which the position is a BUG, if there are such.
pub(crate) fn extras<G: Geometry>(position: &Position<G>) -> Option<CandidateSet<G>> {
    let (geometry, crowded) = (position.geometry, position.open() - position.pairs());
    let units = || {
        geometry
            .houses()
            .iter()
            .flat_map(|house| geometry.each_digit().map(move |digit| (house, digit)))
    };
    let mut extras = CandidateSet::<G>::new();
    for (house, digit) in units() {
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
    let rest = *position.candidates() - extras;
    let [_, twice, thrice] = rest.depth();
    let is_paired =
        |(house, digit)| [0, 2].contains(&(rest[digit] & geometry.cells_in(house)).len());
    (!extras.is_empty() && twice - thrice == position.open() && units().all(is_paired))
        .then_some(extras)
}
