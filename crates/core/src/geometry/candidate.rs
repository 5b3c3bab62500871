//! Candidates and sets of them, in any geometry.

use std::ops;

use super::{Geometry, Member, Set, SmallSet, Table};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate<G: Geometry> {
    /// Where.
    pub cell: G::Cell,
    /// What.
    pub digit: G::Digit,
}

/// A set of candidates, held as the cells of each digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CandidateSet<G: Geometry>(pub(crate) G::PerDigit<G::CellSet>);

impl<G: Geometry> CandidateSet<G> {
    /// The set with no candidates.
    #[inline]
    pub fn new() -> Self {
        Self(Table::filled(Set::EMPTY))
    }

    /// Each of the digits in each of the cells.
    #[inline]
    pub fn product(digits: G::DigitSet, cells: G::CellSet) -> Self {
        Self::from_fn(|digit| if digits.contains(digit) { cells } else { Set::EMPTY })
    }

    /// One digit in each of the cells.
    #[inline]
    pub fn of_digit(digit: G::Digit, cells: G::CellSet) -> Self {
        let mut set = Self::new();
        set[digit] = cells;
        set
    }

    /// `cells` is also asked about digits beyond the geometry's size, and must give none for them.
    #[inline]
    pub(crate) fn from_fn(mut cells: impl FnMut(G::Digit) -> G::CellSet) -> Self {
        Self(Table::from_fn(|index| cells(Member::at(index))))
    }

    /// Whether this is a member.
    #[inline]
    pub fn contains(&self, candidate: Candidate<G>) -> bool {
        self[candidate.digit].contains(candidate.cell)
    }

    /// Whether there are no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.0.as_ref().iter().map(|cells| cells.len()).sum()
    }

    /// The cells that have a member.
    #[inline]
    pub fn cells(&self) -> G::CellSet {
        self.0.as_ref().iter().fold(Set::EMPTY, |all, &cells| all | cells)
    }

    /// The digits that have a member.
    pub fn digits(&self) -> G::DigitSet {
        Self::each_digit().filter(|&digit| !self[digit].is_empty()).collect()
    }

    /// The members in one cell.
    pub fn digits_in(&self, cell: G::Cell) -> G::DigitSet {
        let cells = self.0.as_ref().iter().rev();
        SmallSet::of_bits(
            cells.fold(0, |digits, cells| digits << 1 | u16::from(cells.contains(cell))),
        )
    }

    /// The members, by digit and then by cell.
    pub fn iter(&self) -> impl Iterator<Item = Candidate<G>> + use<G> {
        let (set, mut digits) = (*self, Self::each_digit());
        let mut current = digits.next().map(|digit| (digit, set[digit].iter()));
        // Written out, since `flat_map` copies the set and is not inlined.
        std::iter::from_fn(move || {
            loop {
                let (digit, cells) = current.as_mut()?;
                if let Some(cell) = cells.next() {
                    return Some(Candidate { cell, digit: *digit });
                }
                current = digits.next().map(|digit| (digit, set[digit].iter()));
            }
        })
    }

    /// The members in these cells.
    #[inline]
    #[must_use]
    pub fn within(&self, cells: G::CellSet) -> Self {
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
    fn each_digit() -> impl Iterator<Item = G::Digit> + use<G> {
        (0..<G::PerDigit<G::CellSet>>::LENGTH).map(Member::at)
    }
}

impl<G: Geometry> Default for CandidateSet<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Geometry> ops::Index<G::Digit> for CandidateSet<G> {
    type Output = G::CellSet;

    #[inline]
    fn index(&self, digit: G::Digit) -> &G::CellSet {
        &self.0[digit.index()]
    }
}

impl<G: Geometry> ops::IndexMut<G::Digit> for CandidateSet<G> {
    #[inline]
    fn index_mut(&mut self, digit: G::Digit) -> &mut G::CellSet {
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

impl<G: Geometry> FromIterator<Candidate<G>> for CandidateSet<G> {
    fn from_iter<I: IntoIterator<Item = Candidate<G>>>(candidates: I) -> Self {
        let mut set = Self::new();
        for Candidate { cell, digit } in candidates {
            set[digit].insert(cell);
        }
        set
    }
}
