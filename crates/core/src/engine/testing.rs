//! Seeded random inputs for this crate's tests.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::classic::{ClassicCell, ClassicCellSet, Solution};
use super::classic_solver::{Probe, random_solution};
use super::geometry::{Classic, Geometry};
use super::grading::ClassicPuzzle;
use super::{Solutions, layout_solver};
use crate::board::Grid;
use crate::layout::Layout;

pub(crate) type Rng = Xoshiro256PlusPlus;

pub(crate) fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

fn solution_and_order(rng: &mut Rng) -> (Solution, Vec<ClassicCell>) {
    let mut cells: Vec<ClassicCell> = ClassicCell::all().collect();
    cells.shuffle(rng);
    (random_solution(&mut |bound| rng.random_range(0..bound)), cells)
}

/// An oracle for the classic solver, with which it shares no code.
pub(crate) fn solve_as_layout(grid: &Grid) -> Solutions<Solution> {
    match layout_solver::solve_within(&Layout::default(), grid, u64::MAX).unwrap() {
        Solutions::Unique(solution) => Solutions::Unique(Solution(*solution.classic_values())),
        Solutions::None => Solutions::None,
        Solutions::Multiple => Solutions::Multiple,
    }
}

/// Some cells of a random solution.
pub(crate) fn random_grid(rng: &mut Rng, givens: usize) -> Grid {
    let (solution, cells) = solution_and_order(rng);
    solution.keeping(cells.into_iter().take(givens).collect())
}

/// A random puzzle with no given to spare.
pub(crate) fn random_puzzle(rng: &mut Rng) -> ClassicPuzzle {
    let (solution, cells) = solution_and_order(rng);
    let probe = Probe::new(solution);
    let mut givens = ClassicCellSet::ALL;
    for cell in cells {
        if probe.forces(givens.without(cell), ClassicCellSet::only(cell), u64::MAX) {
            givens.remove(cell);
        }
    }
    ClassicPuzzle { givens: Classic.entries(&solution.keeping(givens)), solution }
}

impl ClassicPuzzle {
    pub(crate) fn grid(&self) -> Grid {
        self.solution.keeping(self.givens.cells())
    }
}
