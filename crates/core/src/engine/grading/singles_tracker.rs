//! The singles that are in sight, kept up to date as a puzzle with a known solution is played.
//!
//! A false candidate is the rival of four true ones: that of its cell, and those of its digit in
//! its box, row and column. It goes when any of the four is entered. A true candidate with no rival
//! of some kind left is a single of that kind.
//!
//! So each open cell has a byte of each kind, with a bit for each rival. What entering a digit clears
//! does not depend on the order of play, and is worked out once. A move is then a few vector
//! instructions, with no search and no branch.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64};

use crate::board::Grid;
use crate::engine::classic::ClassicCell;
use crate::engine::geometry::{CandidateOf, CandidateSet, Classic, Geometry};
use crate::engine::grading::ClassicPuzzle;

/// A puzzle has at least 17 givens.
const MAX_OPEN: usize = 64;
const OF_CELL: usize = 3;

/// Some of the puzzle's open cells, which are numbered from 0, row by row.
pub(super) type OpenCells = u64;

/// What is left to do, or what a move takes out of that.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct SinglesTracker {
    /// For each open cell, its rivals in its box, its row, its column and itself.
    of_cells: [[u8; MAX_OPEN]; 4],
    open_in_house: [u8; 32],
    pub(super) open: OpenCells,
}

/// The start of a puzzle, and what each move does to it.
pub(super) struct Moves<'a> {
    puzzle: &'a ClassicPuzzle,
    numbers: [u8; 81],
    /// Where each house has each digit in the solution.
    true_cells: [[ClassicCell; 9]; 27],
    false_candidates: CandidateSet<Classic>,
    pub(super) start: SinglesTracker,
    fills: Vec<SinglesTracker>,
}

impl<'a> Moves<'a> {
    pub(super) fn of(puzzle: &'a ClassicPuzzle) -> Self {
        let (position, solution) = (puzzle.start(), &puzzle.solution);
        let mut moves = Self {
            puzzle,
            numbers: [0; 81],
            true_cells: [[ClassicCell::at(0); 9]; 27],
            false_candidates: *position.candidates()
                - Classic.entries(&Grid::of_classic_values(&solution.0)),
            start: SinglesTracker::NOTHING,
            fills: vec![SinglesTracker::NOTHING; position.open().len()],
        };
        for (number, cell) in position.open().iter().enumerate() {
            moves.numbers[cell.index()] = number as u8;
            moves.fills[number].open = 1 << number;
            moves.start.open |= 1 << number;
            for house in cell.houses() {
                moves.true_cells[house.index()][solution.get(cell).index()] = cell;
                moves.fills[number].open_in_house[house.index()] = 1;
                moves.start.open_in_house[house.index()] += 1;
            }
        }
        for candidate in moves.false_candidates.iter() {
            let rivalled = moves.rivalled_by(candidate);
            moves.start.add(rivalled);
            rivalled.iter().for_each(|&(number, _)| moves.fills[number].add(rivalled));
        }
        moves
    }

    /// Entering the true digit of the open cell with this number.
    #[inline(always)]
    pub(super) fn fill(&self, number: usize) -> &SinglesTracker {
        &self.fills[number]
    }

    pub(super) fn fill_cell(&self, cell: ClassicCell) -> SinglesTracker {
        self.fills[usize::from(self.numbers[cell.index()])]
    }

    pub(super) fn eliminate(&self, candidates: &CandidateSet<Classic>) -> SinglesTracker {
        let mut effect = SinglesTracker::NOTHING;
        (*candidates & self.false_candidates)
            .iter()
            .for_each(|one| effect.add(self.rivalled_by(one)));
        effect
    }

    /// For each kind, the number of the true candidate's cell, and the false one's bit there.
    #[inline(always)]
    fn rivalled_by(&self, CandidateOf { cell, digit }: CandidateOf<Classic>) -> [(usize, u8); 4] {
        // Eight bits do for nine places, as the true candidate is no rival of itself.
        let bit = |own: usize, of_true: usize| 1 << (own - usize::from(own > of_true));
        let number = |cell: ClassicCell| usize::from(self.numbers[cell.index()]) % MAX_OPEN;
        std::array::from_fn(|kind| {
            if kind == OF_CELL {
                return (number(cell), bit(digit.index(), self.puzzle.solution.get(cell).index()));
            }
            let true_cell = self.true_cells[cell.houses()[kind].index()][digit.index()];
            (number(true_cell), bit(cell.slots()[kind], true_cell.slots()[kind]))
        })
    }
}

impl SinglesTracker {
    const NOTHING: Self = Self { of_cells: [[0; MAX_OPEN]; 4], open_in_house: [0; 32], open: 0 };

    #[inline(always)]
    fn add(&mut self, rivalled: [(usize, u8); 4]) {
        for (rivals, (number, bit)) in self.of_cells.iter_mut().zip(rivalled) {
            rivals[number] |= bit;
        }
    }

    #[inline(always)]
    pub(super) fn make<S: Simd>(&mut self, simd: S, effect: &Self) {
        for (rivals, gone) in self.of_cells.iter_mut().zip(&effect.of_cells) {
            *rivals = (u8x64::from_slice(simd, rivals) & !u8x64::from_slice(simd, gone)).into();
        }
        let filled = u8x32::from_slice(simd, &effect.open_in_house);
        self.open_in_house = (u8x32::from_slice(simd, &self.open_in_house) - filled).into();
        self.open &= !effect.open;
    }

    /// The hidden singles in boxes, those in lines, and the naked singles.
    #[inline(always)]
    pub(super) fn singles<S: Simd>(&self, simd: S) -> [OpenCells; 3] {
        let [in_box, in_row, in_column, in_cell] = &self.of_cells;
        let in_line = u8x64::from_slice(simd, in_row).min(u8x64::from_slice(simd, in_column));
        [
            u8x64::from_slice(simd, in_box).simd_eq(0).to_bitmask() & self.open,
            in_line.simd_eq(0).to_bitmask() & self.open,
            u8x64::from_slice(simd, in_cell).simd_eq(0).to_bitmask() & self.open,
        ]
    }

    #[inline(always)]
    pub(super) fn has_full_house<S: Simd>(&self, simd: S) -> bool {
        u8x32::from_slice(simd, &self.open_in_house).simd_eq(1).any_true()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level as Cpu, dispatch};
    use rand::seq::SliceRandom;

    use super::*;
    use crate::difficulty::Technique::{FullHouse, HiddenSingleBox, HiddenSingleLine, NakedSingle};
    use crate::engine::testing::{random_puzzle, rng};

    #[test]
    fn clearing_rivals_finds_the_singles_that_searching_does() {
        let mut rng = rng(8);
        for cpu in [Cpu::new(), Cpu::fallback()].into_iter().cycle().take(100) {
            let puzzle = random_puzzle(&mut rng);
            let (moves, mut position) = (Moves::of(&puzzle), puzzle.start());
            let (mut board, open) = (moves.start, position.open());
            let cells = |some: OpenCells| -> crate::engine::classic::ClassicCellSet {
                (0..)
                    .zip(open.iter())
                    .filter(|(number, _)| some >> number & 1 != 0)
                    .map(|(_, cell)| cell)
                    .collect()
            };
            let mut order: Vec<ClassicCell> = open.iter().collect();
            order.shuffle(&mut rng);
            for cell in order {
                let kinds = [HiddenSingleBox, HiddenSingleLine, NakedSingle];
                let singles = dispatch!(cpu, simd => board.singles(simd));
                assert_eq!(singles.map(cells), kinds.map(|kind| position.singles(kind).cells()));
                let has_full_house = dispatch!(cpu, simd => board.has_full_house(simd));
                assert_eq!(has_full_house, !position.singles(FullHouse).is_empty());
                dispatch!(cpu, simd => board.make(simd, &moves.fill_cell(cell)));
                position.place(CandidateOf { cell, digit: puzzle.solution.get(cell) });
            }
        }
    }
}
