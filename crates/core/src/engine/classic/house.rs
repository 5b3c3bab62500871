use super::{ClassicCell, ClassicCellSet};
use crate::board::{House, HouseKind, bit_set};

/// The kinds of house that every variant has. A jigsaw's regions count as its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BasicKind {
    Box,
    Row,
    Column,
}

/// Nine bits in threes: the bands among the rows, or the boxes along a line.
pub(crate) const THIRDS: [u16; 3] = [0o7, 0o70, 0o700];

/// Nine cells that hold each digit once. Houses order boxes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ClassicHouse(u8);

const CELLS: &[ClassicCellSet; 27] = &{
    let mut cells = [ClassicCellSet::EMPTY; 27];
    let mut index = 0;
    while index < 81 {
        let cell = ClassicCell::at(index);
        let [in_box, row, column] = cell.houses();
        cells[in_box.index()].insert(cell);
        cells[row.index()].insert(cell);
        cells[column.index()].insert(cell);
        index += 1;
    }
    cells
};

impl ClassicHouse {
    /// Whether this is a box, a row or a column.
    pub(crate) const fn kind(self) -> BasicKind {
        match self.0 / 9 {
            0 => BasicKind::Box,
            1 => BasicKind::Row,
            _ => BasicKind::Column,
        }
    }

    /// The house's nine cells.
    #[inline]
    pub(crate) const fn cells(self) -> ClassicCellSet {
        CELLS[self.index()]
    }

    /// The cell that comes at this place in the house, from 0.
    pub(crate) const fn cell(self, slot: usize) -> ClassicCell {
        let position = self.index() % 9;
        ClassicCell::at(match self.kind() {
            BasicKind::Box => position / 3 * 27 + position % 3 * 3 + slot / 3 * 9 + slot % 3,
            BasicKind::Row => position * 9 + slot,
            BasicKind::Column => slot * 9 + position,
        })
    }

    pub(crate) const fn nth(kind: BasicKind, position: usize) -> Self {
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

impl From<ClassicHouse> for House {
    fn from(house: ClassicHouse) -> Self {
        let kind = [HouseKind::Box, HouseKind::Row, HouseKind::Column][house.index() / 9];
        Self::nth(kind, house.index() % 9)
    }
}

bit_set! {
    /// A set of houses.
    pub(crate) ClassicHouseSet, ClassicHouse, u32, (1 << 27) - 1
}
