//! A puzzle part-way through: the digits entered and the candidates left.

use std::cell::OnceCell;

use crate::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House, Puzzle, Step};

/// What the techniques look at. It comes from a puzzle with one solution, which is what makes the
/// uniqueness techniques sound.
#[derive(Clone, Debug)]
pub struct Position {
    /// The cells that hold each digit.
    placed: CandidateSet,
    open: CellSet,
    candidates: CandidateSet,
    /// Built on demand, since singles, which are most steps, never need it.
    index: OnceCell<Index>,
}

/// The candidates again, by cell and by house.
#[derive(Clone, Debug)]
struct Index {
    digits: [DigitSet; 81],
    slots: [[u16; 9]; 27],
    pairs: CellSet,
}

impl Position {
    /// The start of a puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::of_grid(puzzle.givens())
    }

    /// The caller vouches that the grid has one solution, or uses no uniqueness technique.
    pub(crate) fn of_grid(grid: &Grid) -> Self {
        Self::of_entries(grid.entries().collect())
    }

    /// As [`Self::of_grid`].
    pub(crate) fn of_entries(placed: CandidateSet) -> Self {
        let open = !placed.cells();
        let candidates = CandidateSet::from_fn(|digit| open - placed[digit].houses_around());
        Self { placed, open, candidates, index: OnceCell::new() }
    }

    /// A cell with one possibility counts as filled, and its peers must lack that digit.
    pub(crate) fn of_possibilities(all: &CandidateSet) -> Self {
        let open = all.depth()[1];
        let candidates = CandidateSet::from_fn(|digit| all[digit] & open);
        Self { placed: *all - candidates, open, candidates, index: OnceCell::new() }
    }

    /// Every candidate of every open cell.
    pub const fn candidates(&self) -> &CandidateSet {
        &self.candidates
    }

    /// Whether every cell has its digit.
    pub const fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    /// Carries out a step.
    pub fn apply(&mut self, step: &Step) {
        match step.placement {
            Some(placement) => self.place(placement),
            None => self.eliminate(&step.targets),
        }
    }

    /// Removes candidates.
    pub fn eliminate(&mut self, candidates: &CandidateSet) {
        self.candidates = self.candidates - *candidates;
        self.index.take();
    }

    pub(crate) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.placed[digit].insert(cell);
        self.open.remove(cell);
        self.candidates = CandidateSet::from_fn(|digit| self.candidates[digit] & self.open);
        self.candidates[digit] -= cell.peers();
        self.index.take();
    }

    /// Enters many digits at once.
    pub(crate) fn place_all(&mut self, entries: &CandidateSet) {
        self.placed = self.placed | *entries;
        self.open -= entries.cells();
        self.candidates = CandidateSet::from_fn(|digit| {
            (self.candidates[digit] & self.open) - entries[digit].houses_around()
        });
        self.index.take();
    }

    pub(crate) const fn open(&self) -> CellSet {
        self.open
    }

    pub(crate) const fn placed(&self) -> &CandidateSet {
        &self.placed
    }

    /// The cells of a house where a digit may go.
    pub(crate) fn places(&self, house: House, digit: Digit) -> CellSet {
        self.candidates[digit] & house.cells()
    }

    /// [`Self::places`] as nine bits, one for each cell of the house in order.
    pub(crate) fn slots(&self, house: House, digit: Digit) -> u16 {
        self.index().slots[house.index()][digit.index()]
    }

    /// The candidates of a cell. A filled cell has none.
    pub(crate) fn digits(&self, cell: Cell) -> DigitSet {
        self.index().digits[cell.index()]
    }

    pub(crate) fn digits_by_cell(&self) -> &[DigitSet; 81] {
        &self.index().digits
    }

    /// The digits that are a candidate in any of these cells.
    pub(crate) fn digits_of(&self, cells: CellSet) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |all, cell| all | self.digits(cell))
    }

    /// The cells with exactly two candidates.
    pub(crate) fn pairs(&self) -> CellSet {
        self.index().pairs
    }

    /// The two places of a digit in a house, if it has exactly two.
    pub(crate) fn two_places(&self, house: House, digit: Digit) -> Option<[Cell; 2]> {
        let places = self.places(house, digit);
        let first = places.first()?;
        Some([first, places.without(first).single()?])
    }

    #[inline]
    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index =
                Index { digits: [DigitSet::EMPTY; 81], slots: [[0; 9]; 27], pairs: CellSet::EMPTY };
            for digit in Digit::all() {
                for cell in self.candidates[digit].iter() {
                    index.digits[cell.index()].insert(digit);
                    for (house, slot) in cell.houses().into_iter().zip(cell.slots()) {
                        index.slots[house.index()][digit.index()] |= 1 << slot;
                    }
                }
            }
            let [_, twice, thrice] = self.candidates.depth();
            index.pairs = twice - thrice;
            index
        })
    }
}
