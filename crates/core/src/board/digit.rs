use std::fmt;

use super::{Cell, bit_set};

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

bit_set! {
    /// A set of digits.
    pub DigitSet, Digit, u16, u16::MAX
}

impl DigitSet {
    /// The set in which digit `d` is bit `d - 1`.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The inverse of [`Self::from_bits`].
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }
}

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
