//! Takes givens out of a solution. It may miss a good puzzle; the grader has the last word.

use std::ops::RangeInclusive;

use ninefold_core::internal::Probe;
use ninefold_core::{CellSet, Level, Technique, TechniqueSet};
use rand::{Rng, RngExt};

const SCANNING: TechniqueSet =
    TechniqueSet::only(Technique::FullHouse).with(Technique::HiddenSingleBox);
const SCANNING_AND_NAKED: TechniqueSet = SCANNING.with(Technique::NakedSingle);
const SINGLES: TechniqueSet = SCANNING_AND_NAKED.with(Technique::HiddenSingleLine);

/// Where medium techniques leave fewer cells than this, forcing chains are seldom needed.
const EXTREME_LEFT: usize = 43;
/// The first removals nearly always succeed, so they are tried together: these shares of them.
const LEAPS: [usize; 2] = [3, 6];

/// Tries to empty each orbit of `givens` in turn, and returns the rest if they could be of this level.
pub(crate) fn dig(
    probe: &Probe,
    givens: CellSet,
    orbits: &[CellSet],
    level: Level,
    rng: &mut impl Rng,
) -> Option<CellSet> {
    let is_medium = |givens| probe.left_by_medium(givens).is_empty();
    match level {
        Level::Beginner => with_singles(probe, orbits, SCANNING, 36..=45, rng),
        Level::Easy => with_singles(probe, orbits, SCANNING_AND_NAKED, 28..=35, rng)
            .filter(|&givens| !probe.singles_fill(givens, CellSet::ALL, SCANNING)),
        Level::Medium => Some(while_it_holds(probe, givens, orbits, |fewer, _| is_medium(fewer)))
            .filter(|&givens| !probe.singles_fill(givens, CellSet::ALL, SINGLES)),
        _ => {
            let least_left = if level == Level::Extreme { EXTREME_LEFT } else { 1 };
            Some(while_it_holds(probe, givens, orbits, |fewer, orbit| probe.forces(fewer, orbit)))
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
    mut givens: CellSet,
    mut orbits: &[CellSet],
    can_go: impl Fn(CellSet, CellSet) -> bool,
) -> CellSet {
    for share in LEAPS {
        let (leap, rest) = orbits.split_at(orbits.len() / share);
        let fewer = leap.iter().fold(givens, |givens, &orbit| givens - orbit);
        if probe.left_by_medium(fewer).is_empty() {
            (givens, orbits) = (fewer, rest);
        }
    }
    orbits.iter().fold(givens, |givens, &orbit| {
        if can_go(givens - orbit, orbit) { givens - orbit } else { givens }
    })
}
