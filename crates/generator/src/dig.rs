//! Takes givens out of a solution. It may miss a good puzzle; the grader has the last word.

use std::ops::RangeInclusive;

use ninefold_core::internal::Probe;
use ninefold_core::{CellSet, Level, Technique, TechniqueSet};
use rand::{Rng, RngExt};

const SCANNING: TechniqueSet =
    TechniqueSet::only(Technique::FullHouse).with(Technique::HiddenSingleBox);
const SCANNING_AND_NAKED: TechniqueSet = SCANNING.with(Technique::NakedSingle);
const SINGLES: TechniqueSet = SCANNING_AND_NAKED.with(Technique::HiddenSingleLine);

/// Tries to empty each orbit in turn, and returns the givens if they could be of this level.
pub(crate) fn dig(
    probe: &Probe,
    orbits: &[CellSet],
    level: Level,
    rng: &mut impl Rng,
) -> Option<CellSet> {
    match level {
        Level::Beginner => with_singles(probe, orbits, SCANNING, 36..=45, rng),
        Level::Easy => with_singles(probe, orbits, SCANNING_AND_NAKED, 28..=35, rng)
            .filter(|&givens| !probe.singles_fill(givens, CellSet::ALL, SCANNING)),
        Level::Medium => Some(to_minimal(probe, orbits)).filter(|&givens| {
            probe.is_medium_or_easier(givens) && !probe.singles_fill(givens, CellSet::ALL, SINGLES)
        }),
        _ => Some(to_minimal(probe, orbits)).filter(|&givens| !probe.is_medium_or_easier(givens)),
    }
}

/// Digs to a random count within `wanted`, for as long as these singles put back what is taken.
fn with_singles(
    probe: &Probe,
    orbits: &[CellSet],
    singles: TechniqueSet,
    wanted: RangeInclusive<usize>,
    rng: &mut impl Rng,
) -> Option<CellSet> {
    let target = rng.random_range(wanted.clone());
    let mut givens = CellSet::ALL;
    for &orbit in orbits {
        let fewer = givens - orbit;
        if fewer.len() >= *wanted.start() && probe.singles_fill(fewer, orbit, singles) {
            givens = fewer;
            if givens.len() <= target {
                break;
            }
        }
    }
    wanted.contains(&givens.len()).then_some(givens)
}

/// Digs for as long as there is one solution.
fn to_minimal(probe: &Probe, orbits: &[CellSet]) -> CellSet {
    orbits.iter().fold(CellSet::ALL, |givens, &orbit| {
        if probe.forces(givens - orbit, orbit) { givens - orbit } else { givens }
    })
}
