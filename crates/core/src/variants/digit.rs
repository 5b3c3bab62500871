use std::fmt;

use super::{Cell, Layout};
use crate::geometry::{self, Geometry, bit_set};

/// A digit from 1 to 16. It prints as `1` to `9`, and then as `A` to `G`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit with this value, if it is from 1 to 16.
    pub const fn new(value: u8) -> Option<Self> {
        match value {
            1..=16 => Some(Self(value - 1)),
            _ => None,
        }
    }

    /// The value, from 1 to 16.
    pub const fn get(self) -> u8 {
        self.0 + 1
    }

    /// Takes a letter in either case.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::new(symbol.to_digit(17)? as u8)
    }

    pub(crate) const fn symbol(self) -> char {
        b"123456789ABCDEFG"[self.index() % 16] as char
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 16);
        Self(index as u8)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

bit_set! {
    /// A set of digits.
    DigitSet, Digit, u16, u16::MAX
}
bit_set!(@small DigitSet);

/// A digit in a cell: one that may go there, does go there, or cannot. Prints as `5 in r4c7`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

#[doc(hidden)]
impl<G: Geometry> From<geometry::Candidate<G>> for Candidate {
    fn from(candidate: geometry::Candidate<G>) -> Self {
        Self { cell: candidate.cell.into(), digit: candidate.digit.into() }
    }
}

impl FromIterator<Candidate> for geometry::CandidateSet<&Layout> {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let same = |Candidate { cell, digit }| geometry::Candidate { cell, digit };
        candidates.into_iter().map(same).collect()
    }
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
