use std::fmt;

use super::{BasicKind, ClassicHouse};
use crate::board::{Cell, bit_set};

/// One of the 81 cells. Cells order row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassicCell(u8);

static PEERS: [ClassicCellSet; 81] = {
    let mut peers = [ClassicCellSet::EMPTY; 81];
    let mut index = 0;
    while index < 81 {
        let cell = ClassicCell::at(index);
        let [in_box, row, column] = cell.houses();
        peers[index] =
            ClassicCellSet(in_box.cells().0 | row.cells().0 | column.cells().0).without(cell);
        index += 1;
    }
    peers
};

impl ClassicCell {
    /// The cell at this row and column, if both are from 1 to 9.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        match (row, column) {
            (1..=9, 1..=9) => Some(Self((row - 1) * 9 + column - 1)),
            _ => None,
        }
    }

    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// The position in a grid's 81 characters, from 0.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell's house of this kind.
    pub(crate) const fn house(self, kind: BasicKind) -> ClassicHouse {
        let (row, column) = (self.index() / 9, self.index() % 9);
        let position = match kind {
            BasicKind::Box => row / 3 * 3 + column / 3,
            BasicKind::Row => row,
            BasicKind::Column => column,
        };
        ClassicHouse::nth(kind, position)
    }

    /// The cell's box, row and column.
    pub(crate) const fn houses(self) -> [ClassicHouse; 3] {
        [self.house(BasicKind::Box), self.house(BasicKind::Row), self.house(BasicKind::Column)]
    }

    /// The cells of its box, of its row and of its column.
    pub fn house_cells(self) -> [ClassicCellSet; 3] {
        self.houses().map(ClassicHouse::cells)
    }

    /// The 20 other cells that share a house with this one.
    #[inline]
    pub(crate) const fn peers(self) -> ClassicCellSet {
        PEERS[self.index()]
    }

    /// Where the cell comes in its box, its row and its column, from 0.
    pub(crate) const fn slots(self) -> [usize; 3] {
        let (row, column) = (self.index() / 9, self.index() % 9);
        [row % 3 * 3 + column % 3, column, row]
    }

    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }
}

impl From<ClassicCell> for Cell {
    fn from(cell: ClassicCell) -> Self {
        Self::of(cell.index() / 9, cell.index() % 9)
    }
}

impl fmt::Debug for ClassicCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::from(*self).fmt(f)
    }
}

bit_set! {
    /// A set of cells.
    pub ClassicCellSet, ClassicCell, u128, (1 << 81) - 1
}
