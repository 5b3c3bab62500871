use std::fmt;

use super::MOST_DIGITS;
use crate::geometry::bit_set;

/// The kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A box. Boxes count left to right, then top to bottom.
    Box,
    /// A region of a jigsaw, which has the number that its layout gives it.
    Region,
    /// A row.
    Row,
    /// A column.
    Column,
    /// A long diagonal. The first begins at the top left, and the second at the top right.
    Diagonal,
    /// A window of a Windoku. Windows count as boxes do.
    Window,
}

const KINDS: [(HouseKind, &str); 6] = [
    (HouseKind::Box, "box"),
    (HouseKind::Region, "region"),
    (HouseKind::Row, "row"),
    (HouseKind::Column, "column"),
    (HouseKind::Diagonal, "diagonal"),
    (HouseKind::Window, "window"),
];

/// Cells that hold each digit once. It prints as `row 4`, and
/// [`Layout::houses`](super::Layout::houses) gives its cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(u8);

impl House {
    pub(crate) const INDICES: usize = KINDS.len() * MOST_DIGITS;

    /// What kind of house it is.
    pub const fn kind(self) -> HouseKind {
        KINDS[self.index() / MOST_DIGITS].0
    }

    /// Its number among those of its kind, from 1.
    pub const fn number(self) -> u8 {
        self.0 % MOST_DIGITS as u8 + 1
    }

    pub(crate) const fn nth(kind: HouseKind, position: usize) -> Self {
        Self::at(kind as usize * MOST_DIGITS + position)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    const fn at(index: usize) -> Self {
        debug_assert!(index < Self::INDICES);
        Self(index as u8)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", KINDS[self.kind() as usize].1, self.number())
    }
}

impl fmt::Debug for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

bit_set! {
    /// A set of houses.
    HouseSet, House, u128, (1 << House::INDICES) - 1
}
