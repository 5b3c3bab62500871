use std::fmt;

use super::{Cell, CellSet};
use crate::geometry::{Classic, Geometry, bit_set};

/// The three kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A 3×3 box.
    Box,
    /// A row.
    Row,
    /// A column.
    Column,
}

/// Nine bits in threes: the bands among the rows, or the boxes along a line.
pub(crate) const THIRDS: [u16; 3] = [0o7, 0o70, 0o700];

/// Nine cells that hold each digit once. Houses order boxes first, and print as `row 4`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(u8);

const CELLS: &[CellSet; 27] = &{
    let mut cells = [CellSet::EMPTY; 27];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::at(index);
        let [in_box, row, column] = cell.houses();
        cells[in_box.index()].insert(cell);
        cells[row.index()].insert(cell);
        cells[column.index()].insert(cell);
        index += 1;
    }
    cells
};

impl House {
    /// The house of this kind and number, if the number is from 1 to 9.
    pub const fn new(kind: HouseKind, number: u8) -> Option<Self> {
        match number {
            1..=9 => Some(Self::nth(kind, number as usize - 1)),
            _ => None,
        }
    }

    /// Every house: the boxes, the rows, then the columns.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    /// Whether this is a box, a row or a column.
    pub const fn kind(self) -> HouseKind {
        match self.0 / 9 {
            0 => HouseKind::Box,
            1 => HouseKind::Row,
            _ => HouseKind::Column,
        }
    }

    /// The number from 1 to 9. Boxes count left to right, then top to bottom.
    pub const fn number(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The house's nine cells.
    #[inline]
    pub const fn cells(self) -> CellSet {
        CELLS[self.index()]
    }

    /// The cell that comes at this place in the house, from 0.
    pub(crate) const fn cell(self, slot: usize) -> Cell {
        let position = self.index() % 9;
        Cell::at(match self.kind() {
            HouseKind::Box => position / 3 * 27 + position % 3 * 3 + slot / 3 * 9 + slot % 3,
            HouseKind::Row => position * 9 + slot,
            HouseKind::Column => slot * 9 + position,
        })
    }

    pub(crate) const fn nth(kind: HouseKind, position: usize) -> Self {
        Self::at(kind as usize * 9 + position)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 27);
        Self(index as u8)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind() {
            HouseKind::Box => "box",
            HouseKind::Row => "row",
            HouseKind::Column => "column",
        };
        write!(f, "{kind} {}", self.number())
    }
}

impl fmt::Debug for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

bit_set! {
    /// A set of houses.
    HouseSet, House, u32, (1 << 27) - 1
}

impl HouseSet {
    /// The cells in any of these houses.
    pub fn cells(self) -> CellSet {
        Classic.cells_of(self)
    }
}
