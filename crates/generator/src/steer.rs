//! Few puzzles are exactly hard: most need less, and most of the rest need more. So this walks
//! along the edge of the medium puzzles of one solution, swapping givens, and looks just past it.

use ninefold_core::internal::Probe;
use ninefold_core::{CellSet, Level, TechniqueSet};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

/// The walk's length, and how many orbits each step puts back.
const STEPS: usize = 30;
const PUT_BACK: usize = 4;
/// Where medium techniques leave fewer cells, there is mostly a second solution.
const LEAST_LEFT: usize = 25;

/// Takes `kept` orbits out of `givens`, and puts `spare` ones in, until it takes subsets to finish.
pub(crate) fn to_hard(
    probe: &Probe,
    mut givens: CellSet,
    mut kept: Vec<CellSet>,
    mut spare: Vec<CellSet>,
    rng: &mut impl Rng,
) -> Option<CellSet> {
    let subsets = TechniqueSet::up_to(Level::Hard) - TechniqueSet::up_to(Level::Medium);
    // Sets of cells that were left open, to no avail. With no given in one, it would be again.
    let mut dead_ends: Vec<CellSet> = Vec::new();
    for _ in 0..STEPS {
        for orbit in std::mem::take(&mut kept) {
            let fewer = givens - orbit;
            if dead_ends.iter().all(|cells| cells.intersects(fewer)) {
                let left = probe.left_by_medium(fewer);
                if left.is_empty() {
                    givens = fewer;
                    spare.push(orbit);
                    continue;
                }
                let is_promising = left.len() >= LEAST_LEFT && probe.forces(fewer, orbit, 0);
                if is_promising && probe.is_finished_by(fewer, subsets) {
                    return Some(fewer);
                }
                dead_ends.push(left);
            }
            kept.push(orbit);
        }
        kept.shuffle(rng);
        for _ in 0..PUT_BACK.min(spare.len()) {
            let orbit = spare.swap_remove(rng.random_range(0..spare.len()));
            givens |= orbit;
            kept.push(orbit);
        }
    }
    None
}
