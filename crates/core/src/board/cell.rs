use std::fmt;

use super::{House, HouseKind};
use crate::geometry::bit_set;

/// One of the 81 cells. Cells order row by row, and print as `r4c7`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::EMPTY; 81];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::at(index);
        let [in_box, row, column] = cell.houses();
        peers[index] = CellSet(in_box.cells().0 | row.cells().0 | column.cells().0).without(cell);
        index += 1;
    }
    peers
};

impl Cell {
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

    /// The row, from 1 at the top to 9.
    pub const fn row(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The column, from 1 at the left to 9.
    pub const fn column(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The position in a grid's 81 characters, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell's house of this kind.
    pub const fn house(self, kind: HouseKind) -> House {
        let (row, column) = (self.index() / 9, self.index() % 9);
        let position = match kind {
            HouseKind::Box => row / 3 * 3 + column / 3,
            HouseKind::Row => row,
            HouseKind::Column => column,
        };
        House::nth(kind, position)
    }

    /// The cell's box, row and column.
    pub const fn houses(self) -> [House; 3] {
        [self.house(HouseKind::Box), self.house(HouseKind::Row), self.house(HouseKind::Column)]
    }

    /// The 20 other cells that share a house with this one.
    #[inline]
    pub const fn peers(self) -> CellSet {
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

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row(), self.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

bit_set! {
    /// A set of cells.
    CellSet, Cell, u128, (1 << 81) - 1
}
