//! The questions that a generator asks: many of them, about subsets of one solution.

use fearless_simd::{Level as Cpu, Simd, dispatch};

use super::guide::{AtRandom, MostConstrained};
use super::propagate::{Propagated, propagate};
use super::search::{End, attempt};
use super::singles::Bands;
use super::state::{Plane, State};
use crate::board::Digit;
use crate::difficulty::TechniqueSet;
use crate::engine::classic::{BasicKind, ClassicCellSet, ClassicHouse, Solution};
use crate::engine::geometry::{CandidateSet, Classic};

/// Fills a grid at random. `below(n)` gives a uniform number less than `n`.
pub fn random_solution(below: &mut dyn FnMut(usize) -> usize) -> Solution {
    loop {
        // The boxes on the diagonal share no row or column, so any digits will do there.
        let mut grid = [0; 81];
        for position in [0, 4, 8] {
            let mut unused: [Digit; 9] = std::array::from_fn(Digit::at);
            for (cell, left) in
                ClassicHouse::nth(BasicKind::Box, position).cells().iter().zip((1..=9).rev())
            {
                unused.swap(below(left), left - 1);
                grid[cell.index()] = unused[left - 1].get();
            }
        }
        if let Some(solution) = dispatch!(Cpu::new(), simd => fill(simd, &grid, below)) {
            return solution;
        }
    }
}

#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    grid: &[u8; 81],
    below: &mut dyn FnMut(usize) -> usize,
) -> Option<Solution> {
    let mut filled = None;
    // A fill takes about 25 guesses. It is cheaper to restart one that takes many more.
    attempt(simd, State::from_values(simd, grid), &mut AtRandom(below), 100, |solved| {
        filled = Some(*solved);
        true
    });
    Some(filled?.solution(simd))
}

/// What singles and locked candidates leave of `possibilities`, which include a solution.
pub(crate) fn narrowed(possibilities: &CandidateSet<Classic>) -> CandidateSet<Classic> {
    let mut state = State::from_candidates(possibilities);
    dispatch!(Cpu::new(), simd => propagate(simd, &mut state));
    state.candidates()
}

/// One solution, prepared for trying sets of givens.
#[derive(Clone, Debug)]
pub struct Probe {
    cpu: Cpu,
    solution: Solution,
    entries: CandidateSet<Classic>,
    solved: State,
    bands: Bands,
}

impl Probe {
    /// Prepares a solution.
    pub fn new(solution: Solution) -> Self {
        let cpu = Cpu::new();
        let solved = dispatch!(cpu, simd => State::from_values(simd, &solution.0));
        Self { cpu, solution, entries: solved.candidates(), solved, bands: Bands::of(&solved) }
    }

    /// The solution.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    pub(crate) fn entries(&self) -> &CandidateSet<Classic> {
        &self.entries
    }

    /// Whether a search of at most this many `guesses` for each cell proves that every solution of
    /// `givens` agrees with this one in `cells`.
    ///
    /// If `givens` and `cells` together have one solution, this tells whether `givens` alone do.
    pub fn forces(&self, givens: ClassicCellSet, cells: ClassicCellSet, guesses: u64) -> bool {
        dispatch!(self.cpu, simd => self.forces_with(simd, givens, cells, guesses))
    }

    #[inline(always)]
    fn forces_with<S: Simd>(
        &self,
        simd: S,
        givens: ClassicCellSet,
        cells: ClassicCellSet,
        guesses: u64,
    ) -> bool {
        let mut state = self.solved.opened_outside(givens);
        let Propagated::Stuck { open } = propagate(simd, &mut state) else { return true };
        for cell in (open.cells() & cells).iter() {
            let differing =
                state.split(self.solution.get(cell).index(), Plane::of(ClassicCellSet::only(cell)));
            if attempt(simd, differing, &mut MostConstrained, guesses, |_| true) != End::Exhausted {
                return false;
            }
        }
        true
    }

    /// The cells that singles and locked candidates leave open.
    pub fn left_by_medium(&self, givens: ClassicCellSet) -> ClassicCellSet {
        self.left_open(self.solved.opened_outside(givens))
    }

    /// Whether the singles among `techniques`, which include a beginner's, fill in all of `wanted`
    /// from `givens`.
    pub fn singles_fill(
        &self,
        givens: ClassicCellSet,
        wanted: ClassicCellSet,
        techniques: TechniqueSet,
    ) -> bool {
        dispatch!(self.cpu, simd => self.bands.fill(simd, givens, wanted, techniques))
    }

    fn left_open(&self, mut state: State) -> ClassicCellSet {
        match dispatch!(self.cpu, simd => propagate(simd, &mut state)) {
            Propagated::Stuck { open } => open.cells(),
            Propagated::Solved | Propagated::Contradiction => ClassicCellSet::EMPTY,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::Solutions;
    use crate::engine::classic::ClassicCell;
    use crate::engine::testing::{random_puzzle, rng, solve_as_layout};

    #[test]
    fn random_solutions_are_valid_and_even() {
        let mut rng = rng(2);
        let mut counts = [[0; 9]; 81];
        for _ in 0..9000 {
            let solution = random_solution(&mut |bound| rng.random_range(0..bound));
            let grid = solution.keeping(ClassicCellSet::ALL);
            assert_eq!(solve_as_layout(&grid), Solutions::Unique(solution));
            assert!(!solution.0.contains(&0));
            ClassicCell::all()
                .for_each(|cell| counts[cell.index()][solution.get(cell).index()] += 1);
        }
        assert!(counts.as_flattened().iter().all(|count| (850..1150).contains(count)));
    }

    #[test]
    fn forcing_the_removed_cells_is_being_unique() {
        let mut rng = rng(3);
        let mut seen = [0; 2];
        for _ in 0..300 {
            let puzzle = random_puzzle(&mut rng);
            let givens = puzzle.givens.cells()
                | ClassicCellSet(rng.random::<u128>() & ClassicCellSet::ALL.0);
            let removed: ClassicCellSet = givens.iter().filter(|_| rng.random_bool(0.2)).collect();
            let rest = puzzle.solution.keeping(givens - removed);
            let unique = solve_as_layout(&rest) != Solutions::Multiple;
            let forces =
                |guesses| Probe::new(puzzle.solution).forces(givens - removed, removed, guesses);
            assert!(forces(u64::MAX) == unique && (unique || !forces(1)));
            seen[usize::from(unique)] += 1;
        }
        assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
    }
}
