//! Takes givens out of a solution. It may miss a good puzzle; the grader has the last word.

use std::ops::RangeInclusive;

use ninefold_core::internal::Probe;
use ninefold_core::{CellSet, Level, Technique, TechniqueSet};
use rand::{Rng, RngExt};

use crate::steer;

const SCANNING: TechniqueSet =
    TechniqueSet::only(Technique::FullHouse).with(Technique::HiddenSingleBox);
const SCANNING_AND_NAKED: TechniqueSet = SCANNING.with(Technique::NakedSingle);
const SINGLES: TechniqueSet = SCANNING_AND_NAKED.with(Technique::HiddenSingleLine);

/// Where medium techniques leave fewer cells than this, forcing chains are seldom needed.
const EXTREME_LEFT: usize = 43;
/// A given stays if it takes a longer search than this to prove that it can go.
const GUESSES: u64 = 30;

/// Tries to empty each orbit of `givens` in turn, and returns the rest if they could be of this level.
pub(crate) fn dig(
    probe: &Probe,
    givens: CellSet,
    orbits: &[CellSet],
    level: Level,
    rng: &mut impl Rng,
) -> Option<CellSet> {
    match level {
        Level::Beginner => with_singles(probe, orbits, SCANNING, 36..=45, rng),
        Level::Easy => with_singles(probe, orbits, SCANNING_AND_NAKED, 28..=35, rng)
            .filter(|&givens| !probe.singles_fill(givens, CellSet::ALL, SCANNING)),
        Level::Medium => {
            let is_medium = |fewer, _| probe.left_by_medium(fewer).is_empty();
            Some(while_it_holds(probe, givens, orbits, is_medium))
                .filter(|&givens| !probe.singles_fill(givens, CellSet::ALL, SINGLES))
        }
        Level::Hard => {
            let (givens, gone) = leap(probe, givens, orbits);
            steer::to_hard(probe, givens, orbits[gone..].to_vec(), orbits[..gone].to_vec(), rng)
        }
        _ => {
            let least_left = if level == Level::Extreme { EXTREME_LEFT } else { 1 };
            let is_unique = |fewer, orbit| probe.forces(fewer, orbit, GUESSES);
            Some(while_it_holds(probe, givens, orbits, is_unique))
                .filter(|&givens| probe.left_by_medium(givens).len() >= least_left)
        }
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

/// Empties each orbit that `can_go` allows, given what would be left. It must allow whatever
/// leaves a medium puzzle.
fn while_it_holds(
    probe: &Probe,
    givens: CellSet,
    orbits: &[CellSet],
    can_go: impl Fn(CellSet, CellSet) -> bool,
) -> CellSet {
    let (givens, gone) = leap(probe, givens, orbits);
    orbits[gone..].iter().fold(givens, |givens, &orbit| {
        if can_go(givens - orbit, orbit) { givens - orbit } else { givens }
    })
}

/// The first removals nearly always leave a medium puzzle, so they are tried many at once.
/// Returns the givens, and how many orbits have gone.
fn leap(probe: &Probe, mut givens: CellSet, orbits: &[CellSet]) -> (CellSet, usize) {
    let mut gone = 0;
    for share in [3, 6] {
        let some = &orbits[gone..][..(orbits.len() - gone) / share];
        let fewer = some.iter().fold(givens, |givens, &orbit| givens - orbit);
        if probe.left_by_medium(fewer).is_empty() {
            (givens, gone) = (fewer, gone + some.len());
        }
    }
    (givens, gone)
}
