//! The areas of a Killer on which people use the rule of 45.

use std::collections::HashSet;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::{Cell, CellSet, House, HouseSet, Layout, Variant};
use crate::HouseKind;
use crate::geometry::{Area, Cage, Geometry, Set, each_bit};

/// Smallest first, since those are the easiest to add up.
pub(super) fn of(layout: &Layout) -> Vec<Area<CellSet, HouseSet>> {
    let (house_sum, index) = ((1..=layout.size() as i32).sum::<i32>(), CageIndex::of(layout));
    let area = |&Shape { houses, others, cells }: &Shape| {
        let (inside, outside) = (index.touching(houses), index.touching(others));
        let mut cut = ArrayVec::new();
        if (inside & outside).len() > cut.capacity() {
            return None;
        }
        cut.extend(index.cages(inside & outside).copied());
        let covered = cut.iter().fold(CellSet::EMPTY, |all, cage| all | cage.cells);
        let innies = cells & (covered | index.uncaged);
        let within: i32 = index.cages(inside - outside).map(|cage| cage.sum).sum();
        let innies_sum = house_sum * houses.len() as i32 - within;
        let outies_sum = cut.iter().map(|cage| cage.sum).sum::<i32>() - innies_sum;
        let outies = innies.is_subset(covered).then_some((covered - cells, outies_sum));
        Some(Area { houses, cells, innies, innies_sum, outies, cut })
    };
    let Shapes { all, not_mirrored } = shapes(layout.variant());
    if index.uncaged.is_empty() { not_mirrored } else { all }.iter().filter_map(area).collect()
}

/// Which cages touch each house. A set of cages is the set of their first cells.
struct CageIndex<'a> {
    by_house: [CellSet; House::INDICES],
    by_first_cell: [Option<&'a Cage<CellSet>>; Cell::INDICES],
    uncaged: CellSet,
}

impl<'a> CageIndex<'a> {
    fn of(layout: &'a Layout) -> Self {
        let mut index = Self {
            by_house: [CellSet::EMPTY; _],
            by_first_cell: [None; _],
            uncaged: layout.cells(),
        };
        for cage in layout.cage_table() {
            let Some(first) = cage.cells.first() else { continue };
            index.by_first_cell[first.index()] = Some(cage);
            index.uncaged -= cage.cells;
            for house in cage.cells.iter().flat_map(|cell| layout.houses_of(cell)) {
                index.by_house[house.index()].insert(first);
            }
        }
        index
    }

    fn touching(&self, houses: HouseSet) -> CellSet {
        houses.iter().fold(CellSet::EMPTY, |all, house| all | self.by_house[house.index()])
    }

    fn cages(&self, first_cells: CellSet) -> impl Iterator<Item = &'a Cage<CellSet>> {
        first_cells.iter().filter_map(|cell| self.by_first_cell[cell.index()])
    }
}

#[derive(Clone, Copy)]
struct Shape {
    houses: HouseSet,
    /// The other houses of their kind.
    others: HouseSet,
    cells: CellSet,
}

struct Shapes {
    all: Vec<Shape>,
    /// Where every cell is in a cage, an area's innies are the outies of the rest of the grid. So
    /// this leaves out each shape whose rest is a smaller one.
    not_mirrored: Vec<Shape>,
}

/// Rows side by side, columns side by side, and boxes that touch.
fn shapes(variant: Variant) -> &'static Shapes {
    static SHAPES: [OnceLock<Shapes>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
    SHAPES[variant as usize].get_or_init(|| {
        let layout = Layout::plain(variant);
        let (mut shapes, mut known) = (Vec::new(), HashSet::new());
        for kind in [HouseKind::Row, HouseKind::Column, HouseKind::Box] {
            for chosen in 1..=layout.digits().0 {
                let houses = each_bit(chosen).map(|position| layout.nth(kind, position)).collect();
                let cells = layout.cells_of(houses);
                if cells.is_connected() && known.insert(cells) {
                    shapes.push(Shape {
                        houses,
                        others: layout.houses_of_kind(kind) - houses,
                        cells,
                    });
                }
            }
        }
        shapes.sort_by_key(|shape| shape.houses.len());
        let mut not_mirrored = shapes.clone();
        not_mirrored.retain(|&Shape { cells, .. }| {
            let rest = layout.cells() - cells;
            rest.len() >= cells.len() || !known.contains(&rest)
        });
        Shapes { all: shapes, not_mirrored }
    })
}
