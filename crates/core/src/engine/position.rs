//! A puzzle part-way through: the digits entered and the candidates left.

use std::cell::{Cell, OnceCell};
use std::hint::select_unpredictable;

use crate::board::{Digit, DigitSet, Grid, Member, Set, bits};
use crate::engine::deduction::{Conclusion, Deduction};
use crate::engine::geometry::{CandidateOf, CandidateSet, Geometry, Table};

/// What the techniques look at. It comes from a puzzle with one solution, which is what makes the
/// uniqueness techniques sound.
#[derive(Clone, Debug)]
pub(crate) struct Position<G: Geometry> {
    pub(crate) geometry: G,
    /// The cells that hold each digit.
    placed: CandidateSet<G>,
    open: G::CellSet,
    candidates: CandidateSet<G>,
    /// Built on demand, since singles, which are most steps, never need it.
    index: OnceCell<Index<G>>,
    /// Cells that have not changed since their cage was found to have a use for every candidate.
    pub(crate) settled: Cell<G::CellSet>,
}

/// The candidates again, by cell and by house.
#[derive(Clone, Debug)]
struct Index<G: Geometry> {
    digits: G::PerCell<DigitSet>,
    slots: G::PerHouse<G::PerDigit<u16>>,
    pairs: G::CellSet,
}

impl<G: Geometry> Position<G> {
    /// The caller vouches that the digits have one solution, or uses no uniqueness technique.
    pub(crate) fn new(geometry: G, placed: CandidateSet<G>) -> Self {
        let open = geometry.cells() - placed.cells();
        let mut candidates = CandidateSet::new();
        for digit in geometry.each_digit() {
            candidates[digit] = open - geometry.seen_by(placed[digit]);
        }
        Self::of_parts(geometry, placed, open, candidates)
    }

    pub(crate) fn of_grid(geometry: G, grid: &Grid) -> Self {
        Self::new(geometry, geometry.entries(grid))
    }

    /// A cell with one possibility counts as filled, and its peers must lack that digit.
    pub(crate) fn of_possibilities(geometry: G, all: &CandidateSet<G>) -> Self {
        let open = all.depth()[1];
        let candidates = all.within(open);
        Self::of_parts(geometry, *all - candidates, open, candidates)
    }

    #[inline]
    fn of_parts(
        geometry: G,
        placed: CandidateSet<G>,
        open: G::CellSet,
        candidates: CandidateSet<G>,
    ) -> Self {
        let (index, settled) = (OnceCell::new(), Cell::new(Set::EMPTY));
        Self { geometry, placed, open, candidates, index, settled }
    }

    /// Every candidate of every open cell.
    pub(crate) const fn candidates(&self) -> &CandidateSet<G> {
        &self.candidates
    }

    /// Whether every cell has its digit.
    pub(crate) fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    /// Carries out a deduction.
    pub(crate) fn apply(&mut self, deduction: &Deduction<G>) {
        match &deduction.conclusion {
            Conclusion::Place(entry) => self.place(*entry),
            Conclusion::RuleOut(targets) => self.eliminate(targets),
        }
    }

    /// Removes candidates.
    pub(crate) fn eliminate(&mut self, candidates: &CandidateSet<G>) {
        self.narrow_to(self.candidates - *candidates);
    }

    pub(crate) fn place(&mut self, CandidateOf { cell, digit }: CandidateOf<G>) {
        self.placed[digit].insert(cell);
        self.open.remove(cell);
        let mut left = self.candidates.within(self.open);
        left[digit] -= self.geometry.peers(cell);
        self.narrow_to(left);
    }

    /// Enters many digits at once.
    pub(crate) fn place_all(&mut self, entries: &CandidateSet<G>) {
        self.open -= entries.cells();
        let mut left = self.candidates;
        for digit in self.geometry.each_digit() {
            self.placed[digit] |= entries[digit];
            left[digit] &= self.open - self.geometry.seen_by(entries[digit]);
        }
        self.narrow_to(left);
    }

    #[inline]
    fn narrow_to(&mut self, left: CandidateSet<G>) {
        if !self.geometry.cages().is_empty() {
            *self.settled.get_mut() -= (self.candidates - left).cells();
        }
        self.candidates = left;
        self.index = OnceCell::new();
    }

    pub(crate) const fn open(&self) -> G::CellSet {
        self.open
    }

    /// The digits entered so far.
    pub(crate) const fn placed(&self) -> &CandidateSet<G> {
        &self.placed
    }

    /// The sum of the digits that are entered in these cells.
    pub(crate) fn sum_in(&self, cells: G::CellSet) -> i32 {
        let filled = cells - self.open;
        if filled.is_empty() {
            return 0;
        }
        let digits =
            self.geometry.each_digit().filter(|&digit| self.placed[digit].intersects(filled));
        digits.map(|digit| (digit.index() + 1) * (self.placed[digit] & filled).len()).sum::<usize>()
            as i32
    }

    /// The cells of a house where a digit may go.
    #[inline]
    pub(crate) fn places(&self, house: G::House, digit: Digit) -> G::CellSet {
        self.candidates[digit] & self.geometry.cells_in(house)
    }

    /// [`Self::places`] as a bit for each cell of the house, in order.
    #[inline]
    pub(crate) fn slots(&self, house: G::House, digit: Digit) -> u16 {
        self.slots_by_digit(house)[digit.index()]
    }

    /// The candidates of a cell. A filled cell has none.
    #[inline]
    pub(crate) fn digits(&self, cell: G::Cell) -> DigitSet {
        self.index().digits[cell.index()]
    }

    /// The candidates of each cell of a house, in order.
    #[inline]
    pub(crate) fn digits_by_slot(&self, house: G::House) -> G::PerDigit<u16> {
        let digits = self.digits_by_cell();
        self.geometry.masks(|slot| digits[self.geometry.cell_in(house, slot).index()].bits())
    }

    /// [`Self::slots`] for each digit.
    #[inline]
    pub(crate) fn slots_by_digit(&self, house: G::House) -> &G::PerDigit<u16> {
        &self.index().slots[house.index()]
    }

    pub(crate) fn digits_by_cell(&self) -> &G::PerCell<DigitSet> {
        &self.index().digits
    }

    /// The digits that are a candidate in any of these cells.
    pub(crate) fn digits_of(&self, cells: G::CellSet) -> DigitSet {
        cells.iter().fold(Set::EMPTY, |all, cell| all | self.digits(cell))
    }

    /// The cells with exactly two candidates.
    #[inline]
    pub(crate) fn pairs(&self) -> G::CellSet {
        self.index().pairs
    }

    /// Each of these houses in which a digit has exactly two places, with those places.
    #[inline]
    pub(crate) fn two_places(
        &self,
        houses: G::HouseSet,
        digit: Digit,
    ) -> impl Iterator<Item = (G::House, [G::Cell; 2])> {
        let (geometry, slots) = (self.geometry, &self.index().slots);
        // A branch here would often be mispredicted, so the houses are gathered without one.
        let with_two = geometry.houses().iter().fold(Set::EMPTY, |found: G::HouseSet, house| {
            let has_two = bits(slots[house.index()][digit.index()]) == 2;
            select_unpredictable(has_two, found.with(house), found)
        });
        (with_two & houses).iter().map(move |house| {
            let slots = slots[house.index()][digit.index()];
            let ends = [slots.trailing_zeros(), (slots & (slots - 1)).trailing_zeros()];
            (house, ends.map(|slot| geometry.cell_in(house, slot as usize)))
        })
    }

    #[inline]
    fn index(&self) -> &Index<G> {
        self.index.get_or_init(|| {
            let [_, twice, thrice] = self.candidates.depth();
            let (digits, slots) = (Table::filled(Set::EMPTY), Table::filled(Table::filled(0)));
            let mut index = Index::<G> { digits, slots, pairs: twice - thrice };
            for digit in self.geometry.each_digit() {
                for cell in self.candidates[digit].iter() {
                    index.digits[cell.index()].insert(digit);
                    for (house, slot) in self.geometry.houses_and_slots(cell) {
                        index.slots[house.index()][digit.index()] |= 1 << slot;
                    }
                }
            }
            index
        })
    }
}
