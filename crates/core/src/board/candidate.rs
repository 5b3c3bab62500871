use std::hash::{Hash, Hasher};
use std::{fmt, ops};

use super::{Cell, CellSet, Digit, DigitSet};
use crate::geometry::{self, Classic};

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

#[doc(hidden)]
impl From<geometry::Candidate<Classic>> for Candidate {
    #[inline]
    fn from(geometry::Candidate { cell, digit }: geometry::Candidate<Classic>) -> Self {
        Self { cell, digit }
    }
}

#[doc(hidden)]
impl From<Candidate> for geometry::Candidate<Classic> {
    #[inline]
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { cell, digit }
    }
}

/// A set of candidates, held as the cells of each digit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CandidateSet(pub(crate) geometry::CandidateSet<Classic>);

impl CandidateSet {
    /// The set with no candidates.
    pub const EMPTY: Self = Self(geometry::CandidateSet([CellSet::EMPTY; 9]));

    /// Each of the digits in each of the cells.
    #[inline]
    pub fn product(digits: DigitSet, cells: CellSet) -> Self {
        Self(geometry::CandidateSet::product(digits, cells))
    }

    /// Whether this is a member.
    #[inline]
    pub fn contains(&self, candidate: Candidate) -> bool {
        self.0.contains(candidate.into())
    }

    /// Whether there are no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The cells that have a member.
    #[inline]
    pub fn cells(&self) -> CellSet {
        self.0.cells()
    }

    /// The digits that have a member.
    pub fn digits(&self) -> DigitSet {
        self.0.digits()
    }

    /// The members in one cell.
    pub fn digits_in(&self, cell: Cell) -> DigitSet {
        self.0.digits_in(cell)
    }

    /// The members, by digit and then by cell.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> + use<> {
        let set = *self;
        Digit::all()
            .flat_map(move |digit| set[digit].iter().map(move |cell| Candidate { cell, digit }))
    }
}

impl Hash for CandidateSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.0.hash(state);
    }
}

impl ops::Index<Digit> for CandidateSet {
    type Output = CellSet;

    #[inline]
    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit]
    }
}

impl ops::IndexMut<Digit> for CandidateSet {
    #[inline]
    fn index_mut(&mut self, digit: Digit) -> &mut CellSet {
        &mut self.0[digit]
    }
}

macro_rules! as_in_any_geometry {
    ($($operator:ident::$method:ident),*) => {$(
        impl ops::$operator for CandidateSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(ops::$operator::$method(self.0, other.0))
            }
        }
    )*};
}

as_in_any_geometry!(BitOr::bitor, BitAnd::bitand, Sub::sub);

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        Self(candidates.into_iter().map(Into::into).collect())
    }
}

impl fmt::Debug for CandidateSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
