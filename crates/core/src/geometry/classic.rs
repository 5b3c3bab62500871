//! The 9×9 grid, known at compile time.

use super::{Area, Cage, Geometry};
use crate::board::THIRDS;
use crate::{Cell, CellSet, Digit, DigitSet, House, HouseKind, HouseSet, TechniqueSet};

/// Rows, columns and 3×3 boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classic;

impl Geometry for Classic {
    type Cell = Cell;
    type Digit = Digit;
    type House = House;
    type CellSet = CellSet;
    type DigitSet = DigitSet;
    type HouseSet = HouseSet;
    type PerDigit<T: super::Plain> = [T; 9];
    type PerCell<T: super::Plain> = [T; 81];
    type PerHouse<T: super::Plain> = [T; 27];

    #[inline]
    fn size(self) -> usize {
        9
    }

    #[inline]
    fn techniques(self) -> TechniqueSet {
        TechniqueSet::ALL
    }

    #[inline]
    fn cells(self) -> CellSet {
        CellSet::ALL
    }

    #[inline]
    fn houses(self) -> HouseSet {
        HouseSet::ALL
    }

    #[inline]
    fn houses_of_kind(self, kind: HouseKind) -> HouseSet {
        HouseSet(0x1ff << House::nth(kind, 0).index())
    }

    #[inline]
    fn nth(self, kind: HouseKind, position: usize) -> House {
        House::nth(kind, position)
    }

    #[inline]
    fn house(self, cell: Cell, kind: HouseKind) -> House {
        cell.house(kind)
    }

    #[inline]
    fn seats(self, cell: Cell) -> impl Iterator<Item = (House, usize)> + Clone {
        cell.houses().into_iter().zip(cell.slots())
    }

    #[inline]
    fn houses_of(self, cell: Cell) -> impl Iterator<Item = House> + Clone {
        cell.houses().into_iter()
    }

    #[inline]
    fn cells_in(self, house: House) -> CellSet {
        house.cells()
    }

    #[inline]
    fn cell_in(self, house: House, slot: usize) -> Cell {
        house.cell(slot)
    }

    #[inline]
    fn peers(self, cell: Cell) -> CellSet {
        cell.peers()
    }

    #[inline]
    fn overlaps(&self, house: House) -> &[u16] {
        match house.kind() {
            HouseKind::Box => &[THIRDS[0], THIRDS[1], THIRDS[2], 0o111, 0o222, 0o444],
            HouseKind::Row | HouseKind::Column => &THIRDS,
        }
    }

    #[inline]
    fn bands(&self, _: HouseKind) -> &[u16] {
        &THIRDS
    }

    #[inline(always)]
    fn alone_in_box(self, cells: CellSet) -> CellSet {
        cells.alone_in(HouseKind::Box)
    }

    #[inline]
    fn alone_in_line(self, cells: CellSet) -> CellSet {
        cells.alone_in(HouseKind::Row) | cells.alone_in(HouseKind::Column)
    }

    #[inline]
    fn seen_by(self, cells: CellSet) -> CellSet {
        cells.houses_around()
    }

    #[inline]
    fn cages(&self) -> &[Cage<CellSet>] {
        &[]
    }

    #[inline]
    fn areas(&self) -> &[Area<CellSet, HouseSet>] {
        &[]
    }
}
