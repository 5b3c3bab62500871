//! A layout's houses, worked out once in each form that the techniques ask for.

use arrayvec::ArrayVec;

use super::Variant;
use crate::board::{Cell, CellSet, Grid, House, HouseKind, HouseSet, MAX_DIGITS, Set, bits};

/// The centre of an X is in five houses.
const MAX_HOUSES_OF_CELL: usize = 5;

pub(crate) struct Tables {
    pub(crate) size: usize,
    pub(crate) cells: CellSet,
    pub(crate) all: HouseSet,
    /// What stands for the boxes, the rows and the columns.
    pub(crate) kinds: [HouseKind; 3],
    /// The cells of each box or region.
    pub(crate) boxes: Vec<CellSet>,
    /// The cells of each diagonal or window.
    pub(crate) extras: Vec<CellSet>,
    /// By house: its cells, as a set and in order.
    pub(crate) cells_in: [CellSet; House::INDICES],
    pub(crate) slots: [ArrayVec<Cell, MAX_DIGITS>; House::INDICES],
    /// By house: the slots that it shares with each house that it overlaps.
    pub(crate) overlaps: Vec<Vec<u16>>,
    /// By cell: its box, row, column and any other houses, with its slot in each.
    pub(crate) houses_and_slots: [ArrayVec<(House, u8), MAX_HOUSES_OF_CELL>; Cell::INDICES],
    pub(crate) peers: [CellSet; Cell::INDICES],
    /// The rows through each box, and the columns.
    pub(crate) bands: [Vec<u16>; 2],
}

impl Tables {
    /// In `regions` each cell holds the number of its region.
    pub(super) fn new(variant: Variant, regions: Option<&Grid>) -> Self {
        let first_kind = if regions.is_some() { HouseKind::Region } else { HouseKind::Box };
        let mut tables = Self {
            size: variant.size().into(),
            cells: variant.cells().collect(),
            all: HouseSet::EMPTY,
            kinds: [first_kind, HouseKind::Row, HouseKind::Column],
            boxes: Vec::new(),
            extras: Vec::new(),
            cells_in: [CellSet::EMPTY; House::INDICES],
            slots: [const { ArrayVec::new_const() }; House::INDICES],
            overlaps: vec![Vec::new(); House::INDICES],
            houses_and_slots: [const { ArrayVec::new_const() }; Cell::INDICES],
            peers: [CellSet::EMPTY; Cell::INDICES],
            bands: [Vec::new(), Vec::new()],
        };
        for cell in variant.cells() {
            for house in houses_of(cell, variant, regions) {
                let slots = &mut tables.slots[house.index()];
                tables.houses_and_slots[cell.index()].push((house, slots.len() as u8));
                slots.push(cell);
                tables.cells_in[house.index()].insert(cell);
                tables.all.insert(house);
            }
        }
        tables.all.iter().for_each(|house| tables.relate(house));
        tables
    }

    /// Works out what follows from one house's cells.
    fn relate(&mut self, house: House) {
        let (cells, mut shared) = (self.cells_in[house.index()], [0; House::INDICES]);
        for (slot, cell) in cells.iter().enumerate() {
            self.peers[cell.index()] |= cells.without(cell);
            self.houses_and_slots[cell.index()]
                .iter()
                .for_each(|(other, _)| shared[other.index()] |= 1 << slot);
        }
        let others = self.all.without(house).iter().map(|other| shared[other.index()]);
        self.overlaps[house.index()] = others.filter(|&slots| bits(slots) > 1).collect();

        if house.kind() == self.kinds[0] {
            self.boxes.push(cells);
            for (bands, line) in self.bands.iter_mut().zip([Cell::row, Cell::column]) {
                let band = cells.iter().fold(0, |band, cell| band | 1 << (line(cell) - 1));
                bands.extend((!bands.contains(&band)).then_some(band));
            }
        } else if !self.kinds.contains(&house.kind()) {
            self.extras.push(cells);
        }
    }
}

/// The box or region, the row and the column come first.
fn houses_of(
    cell: Cell,
    variant: Variant,
    regions: Option<&Grid>,
) -> ArrayVec<House, MAX_HOUSES_OF_CELL> {
    let (row, column) = (usize::from(cell.row() - 1), usize::from(cell.column() - 1));
    let (height, width) = variant.box_shape();
    let (height, width, size) = (usize::from(height), usize::from(width), variant.size().into());
    let mut houses = ArrayVec::new();
    houses.push(match regions.and_then(|regions| regions.get(cell)) {
        Some(region) => House::nth(HouseKind::Region, region.index()),
        None => House::nth(HouseKind::Box, row / height * height + column / width),
    });
    houses.extend([House::nth(HouseKind::Row, row), House::nth(HouseKind::Column, column)]);
    match variant.extra_houses() {
        Some(kind @ HouseKind::Diagonal) => {
            houses.extend((row == column).then_some(House::nth(kind, 0)));
            houses.extend((row + column + 1 == size).then_some(House::nth(kind, 1)));
        }
        // There is one row above each window, and one column to its left.
        Some(kind) if row % (height + 1) != 0 && column % (width + 1) != 0 => {
            houses.push(House::nth(kind, row / (height + 1) * (width - 1) + column / (width + 1)));
        }
        _ => {}
    }
    houses
}
