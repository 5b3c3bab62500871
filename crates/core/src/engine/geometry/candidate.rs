//! Candidates and sets of them, in any geometry.

use std::ops;

use super::{Geometry, Table};
use crate::board::{Candidate, Digit, DigitSet, Member, Set};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CandidateOf<G: Geometry> {
    pub(crate) cell: G::Cell,
    pub(crate) digit: Digit,
}

impl<G: Geometry> From<CandidateOf<G>> for Candidate {
    fn from(CandidateOf { cell, digit }: CandidateOf<G>) -> Self {
        Self { cell: cell.into(), digit }
    }
}

/// A set of candidates, held as the cells of each digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CandidateSet<G: Geometry>(pub(crate) G::PerDigit<G::CellSet>);

impl<G: Geometry> CandidateSet<G> {
    /// The set with no candidates.
    #[inline]
    pub(crate) fn new() -> Self {
        Self(Table::filled(Set::EMPTY))
    }

    /// Each of the digits in each of the cells.
    #[inline]
    pub(crate) fn product(digits: DigitSet, cells: G::CellSet) -> Self {
        Self::from_fn(|digit| if digits.contains(digit) { cells } else { Set::EMPTY })
    }

    /// One digit in each of the cells.
    #[inline]
    pub(crate) fn of_digit(digit: Digit, cells: G::CellSet) -> Self {
        let mut set = Self::new();
        set[digit] = cells;
        set
    }

    /// `cells` is also asked about digits beyond the geometry's size, and must give none for them.
    #[inline]
    pub(crate) fn from_fn(mut cells: impl FnMut(Digit) -> G::CellSet) -> Self {
        Self(Table::from_fn(|index| cells(Member::at(index))))
    }

    /// Whether this is a member.
    #[inline]
    pub(crate) fn contains(&self, candidate: CandidateOf<G>) -> bool {
        self[candidate.digit].contains(candidate.cell)
    }

    /// Whether there are no members.
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    /// The number of members.
    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().iter().map(|cells| cells.len()).sum()
    }

    /// The cells that have a member.
    #[inline]
    pub(crate) fn cells(&self) -> G::CellSet {
        self.0.as_ref().iter().fold(Set::EMPTY, |all, &cells| all | cells)
    }

    /// The digits that have a member.
    pub(crate) fn digits(&self) -> DigitSet {
        Self::each_digit().filter(|&digit| !self[digit].is_empty()).collect()
    }

    /// The members in one cell.
    pub(crate) fn digits_in(&self, cell: G::Cell) -> DigitSet {
        let cells = self.0.as_ref().iter().rev();
        DigitSet::from_bits(
            cells.fold(0, |digits, cells| digits << 1 | u16::from(cells.contains(cell))),
        )
    }

    /// The members, by digit and then by cell.
    pub(crate) fn iter(&self) -> impl Iterator<Item = CandidateOf<G>> + use<G> {
        let (set, mut digits) = (*self, Self::each_digit());
        let mut current = digits.next().map(|digit| (digit, set[digit].iter()));
        // Written out, since `flat_map` copies the set and is not inlined.
        std::iter::from_fn(move || {
            loop {
                let (digit, cells) = current.as_mut()?;
                if let Some(cell) = cells.next() {
                    return Some(CandidateOf { cell, digit: *digit });
                }
                current = digits.next().map(|digit| (digit, set[digit].iter()));
            }
        })
    }

    /// The members in these cells.
    #[inline]
    #[must_use]
    pub(crate) fn within(&self, cells: G::CellSet) -> Self {
        Self::from_fn(|digit| self[digit] & cells)
    }

    /// The cells that have at least one, two and three members.
    #[inline]
    pub(crate) fn depth(&self) -> [G::CellSet; 3] {
        self.0.as_ref().iter().fold([G::CellSet::EMPTY; 3], |[once, twice, thrice], &cells| {
            [once | cells, twice | once & cells, thrice | twice & cells]
        })
    }

    #[inline]
    pub(crate) fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    fn each_digit() -> impl Iterator<Item = Digit> + use<G> {
        (0..<G::PerDigit<G::CellSet>>::LENGTH).map(Member::at)
    }
}

impl<G: Geometry> Default for CandidateSet<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Geometry> ops::Index<Digit> for CandidateSet<G> {
    type Output = G::CellSet;

    #[inline]
    fn index(&self, digit: Digit) -> &G::CellSet {
        &self.0[digit.index()]
    }
}

impl<G: Geometry> ops::IndexMut<Digit> for CandidateSet<G> {
    #[inline]
    fn index_mut(&mut self, digit: Digit) -> &mut G::CellSet {
        &mut self.0[digit.index()]
    }
}

macro_rules! digit_by_digit {
    ($($operator:ident::$method:ident),*) => {$(
        impl<G: Geometry> ops::$operator for CandidateSet<G> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|digit| ops::$operator::$method(self[digit], other[digit]))
            }
        }
    )*};
}

digit_by_digit!(BitOr::bitor, BitAnd::bitand, Sub::sub);

impl<G: Geometry> FromIterator<CandidateOf<G>> for CandidateSet<G> {
    fn from_iter<I: IntoIterator<Item = CandidateOf<G>>>(candidates: I) -> Self {
        let mut set = Self::new();
        for CandidateOf { cell, digit } in candidates {
            set[digit].insert(cell);
        }
        set
    }
}
