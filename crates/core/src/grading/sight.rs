//! The singles that are in sight, kept up to date as a puzzle with a known solution is played.
//!
//! A false candidate is the rival of four true ones: that of its cell, and those of its digit in
//! its box, row and column. A true candidate with no rival of some kind left is a single of that
//! kind, so counting rivals replaces searching.

use crate::geometry::{Candidate, CandidateSet, Classic};
use crate::{Cell, CellSet, Digit, DigitSet, Puzzle, Solution};

/// Where each house has each digit in the solution.
pub(super) struct Homes([[Cell; 9]; 27]);

#[derive(Clone)]
pub(super) struct Sight<'a> {
    solution: &'a Solution,
    homes: &'a Homes,
    pub(super) open: CellSet,
    /// The false candidates, by cell and by digit.
    in_cell: [DigitSet; 81],
    of_digit: CandidateSet<Classic>,
    /// For each cell, the rivals in its box, row and column.
    rivals: [[u8; 81]; 3],
    /// The cells with no rival in their box, row, column, and cell. Filled ones stay in.
    unrivalled: [CellSet; 4],
    open_in_house: [u8; 27],
}

impl Homes {
    pub(super) fn of(solution: &Solution) -> Self {
        let mut homes = [[Cell::at(0); 9]; 27];
        for cell in Cell::all() {
            for house in cell.houses() {
                homes[house.index()][solution.get(cell).index()] = cell;
            }
        }
        Self(homes)
    }

    #[inline(always)]
    fn rivalled_by(&self, cell: Cell, digit: Digit) -> [Cell; 3] {
        cell.houses().map(|house| self.0[house.index()][digit.index()])
    }
}

impl<'a> Sight<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, homes: &'a Homes) -> Self {
        let (start, solution) = (puzzle.start(), puzzle.solution());
        let mut sight = Self {
            solution,
            homes,
            open: start.open(),
            in_cell: [DigitSet::EMPTY; 81],
            of_digit: *start.candidates() - solution.grid().placed(),
            rivals: [[0; 81]; 3],
            unrivalled: [CellSet::ALL; 4],
            open_in_house: [0; 27],
        };
        for Candidate { cell, digit } in sight.of_digit.iter() {
            sight.in_cell[cell.index()].insert(digit);
            sight.unrivalled[3].remove(cell);
            for (kind, home) in homes.rivalled_by(cell, digit).into_iter().enumerate() {
                sight.rivals[kind][home.index()] += 1;
                sight.unrivalled[kind].remove(home);
            }
        }
        for house in sight.open.iter().flat_map(Cell::houses) {
            sight.open_in_house[house.index()] += 1;
        }
        sight
    }

    /// The hidden singles in boxes, those in lines, and the naked singles.
    #[inline(always)]
    pub(super) fn singles(&self) -> [CellSet; 3] {
        let [in_box, in_row, in_column, naked] = self.unrivalled;
        [in_box & self.open, (in_row | in_column) & self.open, naked & self.open]
    }

    #[inline(always)]
    pub(super) fn has_full_house(&self) -> bool {
        self.open_in_house.iter().fold(false, |any, &open| any | (open == 1))
    }

    /// Enters the cell's true digit.
    #[inline(always)]
    pub(super) fn fill(&mut self, cell: Cell) {
        self.open.remove(cell);
        for house in cell.houses() {
            self.open_in_house[house.index()] -= 1;
        }
        for digit in self.in_cell[cell.index()].iter() {
            self.remove(cell, digit);
        }
        let digit = self.solution.get(cell);
        for peer in (self.of_digit[digit] & cell.peers()).iter() {
            self.remove(peer, digit);
        }
    }

    pub(super) fn eliminate(&mut self, candidates: &CandidateSet<Classic>) {
        for Candidate { cell, digit } in (*candidates & self.of_digit).iter() {
            self.remove(cell, digit);
        }
    }

    #[inline(always)]
    fn remove(&mut self, cell: Cell, digit: Digit) {
        // By multiplication, because a branch here would be a guess.
        let only_if = |holds: bool, cell| CellSet(u128::from(holds) * CellSet::only(cell).0);
        self.of_digit[digit].remove(cell);
        self.in_cell[cell.index()].remove(digit);
        self.unrivalled[3] |= only_if(self.in_cell[cell.index()].is_empty(), cell);
        for (kind, home) in self.homes.rivalled_by(cell, digit).into_iter().enumerate() {
            let rivals = &mut self.rivals[kind][home.index()];
            *rivals -= 1;
            self.unrivalled[kind] |= only_if(*rivals == 0, home);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;

    use super::*;
    use crate::Technique::{FullHouse, HiddenSingleBox, HiddenSingleLine, NakedSingle};
    use crate::testing::{random_puzzle, rng};

    #[test]
    fn counting_rivals_finds_the_singles_that_searching_does() {
        let mut rng = rng(8);
        for _ in 0..100 {
            let puzzle = random_puzzle(&mut rng);
            let homes = Homes::of(puzzle.solution());
            let (mut sight, mut position) = (Sight::new(&puzzle, &homes), puzzle.start());
            let mut order: Vec<Cell> = sight.open.iter().collect();
            order.shuffle(&mut rng);
            for cell in order {
                let kinds = [HiddenSingleBox, HiddenSingleLine, NakedSingle];
                assert_eq!(sight.singles(), kinds.map(|kind| position.singles(kind).cells()));
                assert_eq!(sight.has_full_house(), !position.singles(FullHouse).is_empty());
                sight.fill(cell);
                position.place(Candidate { cell, digit: puzzle.solution().get(cell) });
            }
        }
    }
}
