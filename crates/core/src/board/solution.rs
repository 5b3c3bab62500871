use std::fmt;

use super::{Candidate, Cell, Digit, Grid};

/// A full grid in which every house holds each digit once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Solution(pub(crate) Grid);

impl Solution {
    /// The digit in a cell.
    #[inline]
    pub const fn get(&self, cell: Cell) -> Digit {
        Digit::at(self.0.0[cell.index()] as usize - 1)
    }

    /// Whether the solution has this digit in this cell.
    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.get(candidate.cell) == candidate.digit
    }

    /// The solution as a plain grid.
    pub const fn grid(&self) -> &Grid {
        &self.0
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
