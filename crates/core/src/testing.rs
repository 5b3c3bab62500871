//! Seeded random inputs for this crate's tests.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::solver::{Probe, random_solution};
use crate::{Cell, CellSet, Grid, Puzzle, Solution};

pub(crate) type Rng = Xoshiro256PlusPlus;

pub(crate) fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

fn solution_and_order(rng: &mut Rng) -> (Solution, Vec<Cell>) {
    let mut cells: Vec<Cell> = Cell::all().collect();
    cells.shuffle(rng);
    (random_solution(&mut |bound| rng.random_range(0..bound)), cells)
}

/// Some cells of a random solution.
pub(crate) fn random_grid(rng: &mut Rng, givens: usize) -> Grid {
    let (solution, cells) = solution_and_order(rng);
    solution.grid().keeping(cells.into_iter().take(givens).collect())
}

/// A random puzzle with no given to spare.
pub(crate) fn random_puzzle(rng: &mut Rng) -> Puzzle {
    let (solution, cells) = solution_and_order(rng);
    let probe = Probe::new(solution);
    let mut givens = CellSet::ALL;
    for cell in cells {
        if probe.forces(givens.without(cell), CellSet::only(cell), u64::MAX) {
            givens.remove(cell);
        }
    }
    Puzzle::new(solution.grid().keeping(givens)).unwrap()
}
