use std::fmt;

use super::{MAX_DIGITS, bit_set};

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
/// [`Layout::houses`](crate::Layout::houses) gives its cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(u8);

impl House {
    pub(crate) const INDICES: usize = KINDS.len() * MAX_DIGITS;

    /// What kind of house it is.
    pub const fn kind(self) -> HouseKind {
        KINDS[self.index() / MAX_DIGITS].0
    }

    /// Its number among those of its kind, from 1.
    pub const fn number(self) -> u8 {
        self.0 % MAX_DIGITS as u8 + 1
    }

    pub(crate) const fn nth(kind: HouseKind, position: usize) -> Self {
        Self::at(kind as usize * MAX_DIGITS + position)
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

bit_set! {
    /// A set of houses.
    pub HouseSet, House, u128, (1 << House::INDICES) - 1
}
