//! Chooses the givens of a classic puzzle of each level.

use ninefold_core::internal::Probe;
use ninefold_core::{CellSet, Level, TechniqueSet};
use rand::Rng;

use crate::Recipe;
use crate::dig::{self, GUESSES, SCANNING, SCANNING_AND_NAKED, SINGLES};
use crate::steer::{self, Verdict, Walk};

const WALK: Walk<CellSet> = Walk { steps: 30, put_back: 4, dead_ends: Vec::new() };
/// Where medium techniques leave fewer cells, there is mostly a second solution.
const HARD_LEFT: usize = 25;
/// Where they leave fewer than this, forcing chains are seldom needed.
const EXTREME_LEFT: usize = 43;

/// Tries to empty each orbit of `givens` in turn, and returns the rest if they could be of this level.
pub(crate) fn choose(
    probe: &Probe,
    givens: CellSet,
    orbits: &[CellSet],
    recipe: &Recipe,
    rng: &mut impl Rng,
) -> Option<CellSet> {
    let puts_back = |singles| move |fewer, orbit| probe.singles_fill(fewer, orbit, singles);
    let is_medium = |fewer, _| probe.left_by_medium(fewer).is_empty();
    let in_bulk = || dig::in_bulk(givens, orbits, is_medium);
    let level = recipe.level;
    match level {
        Level::Beginner => {
            dig::to_count(CellSet::ALL, orbits, recipe.givens_or(36..=45), rng, puts_back(SCANNING))
        }
        Level::Easy => dig::to_count(
            CellSet::ALL,
            orbits,
            recipe.givens_or(28..=35),
            rng,
            puts_back(SCANNING_AND_NAKED),
        )
        .filter(|&givens| !probe.singles_fill(givens, CellSet::ALL, SCANNING)),
        Level::Medium => {
            let (givens, _, rest) = in_bulk();
            Some(dig::as_far_as_it_goes(givens, rest, is_medium))
                .filter(|&givens| !probe.singles_fill(givens, CellSet::ALL, SINGLES))
        }
        Level::Hard => {
            let (givens, gone, rest) = in_bulk();
            steer::to_level(givens, rest.to_vec(), gone.to_vec(), WALK, rng, |fewer, orbit| {
                judge_hard(probe, fewer, orbit)
            })
        }
        _ => {
            let (givens, _, rest) = in_bulk();
            let least_left = if level == Level::Extreme { EXTREME_LEFT } else { 1 };
            Some(dig::as_far_as_it_goes(givens, rest, |fewer, orbit| {
                probe.forces(fewer, orbit, GUESSES)
            }))
            .filter(|&givens| probe.left_by_medium(givens).len() >= least_left)
            .filter(|&givens| level != Level::Extreme || !probe.is_finished_by_chains(givens))
        }
    }
}

fn judge_hard(probe: &Probe, givens: CellSet, orbit: CellSet) -> Verdict<CellSet> {
    let subsets = || TechniqueSet::up_to(Level::Hard) - TechniqueSet::up_to(Level::Medium);
    match probe.left_by_medium(givens) {
        left if left.is_empty() => Verdict::Easier,
        left if left.len() >= HARD_LEFT
            && probe.forces(givens, orbit, 0)
            && probe.is_finished_by(givens, subsets()) =>
        {
            Verdict::OfTheLevel
        }
        left => Verdict::Stuck(left),
    }
}
