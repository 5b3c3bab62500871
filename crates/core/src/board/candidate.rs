use std::{array, fmt, ops};

use super::{Cell, CellSet, Digit, DigitSet};

/// A digit in a cell: one that may go there, does go there, or cannot. Prints as `5 in r4c7`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.digit, self.cell)
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of candidates, held as the cells of each digit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    /// The set with no candidates.
    pub const EMPTY: Self = Self([CellSet::EMPTY; 9]);

    /// Each of the digits in each of the cells.
    #[inline]
    pub fn product(digits: DigitSet, cells: CellSet) -> Self {
        Self::from_fn(|digit| if digits.contains(digit) { cells } else { CellSet::EMPTY })
    }

    /// Whether this is a member.
    #[inline]
    pub fn contains(&self, candidate: Candidate) -> bool {
        self[candidate.digit].contains(candidate.cell)
    }

    /// Whether there are no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    /// The cells that have a member.
    #[inline]
    pub fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |all, &cells| all | cells)
    }

    /// The digits that have a member.
    pub fn digits(&self) -> DigitSet {
        Digit::all().filter(|&digit| !self[digit].is_empty()).collect()
    }

    /// The members in one cell.
    pub fn digits_in(&self, cell: Cell) -> DigitSet {
        Digit::all().filter(|&digit| self[digit].contains(cell)).collect()
    }

    /// The members, by digit and then by cell.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> + use<> {
        let set = *self;
        Digit::all()
            .flat_map(move |digit| set[digit].iter().map(move |cell| Candidate { cell, digit }))
    }

    /// The cells that have at least one, two and three members.
    #[inline]
    pub(crate) fn depth(&self) -> [CellSet; 3] {
        self.0.iter().fold([CellSet::EMPTY; 3], |[once, twice, thrice], &cells| {
            [once | cells, twice | once & cells, thrice | twice & cells]
        })
    }

    #[inline]
    pub(crate) fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    pub(crate) fn of_digit(digit: Digit, cells: CellSet) -> Self {
        let mut set = Self::EMPTY;
        set[digit] = cells;
        set
    }

    #[inline]
    pub(crate) fn from_fn(mut cells: impl FnMut(Digit) -> CellSet) -> Self {
        Self(array::from_fn(|index| cells(Digit::at(index))))
    }
}

impl ops::Index<Digit> for CandidateSet {
    type Output = CellSet;

    #[inline]
    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit.index()]
    }
}

impl ops::IndexMut<Digit> for CandidateSet {
    #[inline]
    fn index_mut(&mut self, digit: Digit) -> &mut CellSet {
        &mut self.0[digit.index()]
    }
}

impl ops::BitOr for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|digit| self[digit] | other[digit])
    }
}

impl ops::BitAnd for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|digit| self[digit] & other[digit])
    }
}

impl ops::Sub for CandidateSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|digit| self[digit] - other[digit])
    }
}

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::EMPTY;
        for Candidate { cell, digit } in candidates {
            set[digit].insert(cell);
        }
        set
    }
}

impl fmt::Debug for CandidateSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
