//! The areas of a Killer on which people use the rule of 45.

use std::collections::HashSet;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::{Layout, Variant, houses_only};
use crate::board::{Cell, CellSet, House, HouseKind, HouseSet, Set, each_bit};

/// Cells whose digits differ and have a known sum. A cage is not a house: it lacks some digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CageOf<Cells> {
    pub(crate) cells: Cells,
    pub(crate) sum: i32,
}

/// Houses side by side. Each holds every digit, so the sum of the area is known.
#[derive(Clone, Debug)]
pub(crate) struct Area<Cells, Houses> {
    pub(crate) houses: Houses,
    pub(crate) cells: Cells,
    /// Its cells that are in no cage wholly within it.
    pub(crate) innies: Cells,
    /// What those add up to.
    pub(crate) innies_sum: i32,
    /// The cells by which cages stick out of it, and their sum. Unknown if it has an uncaged cell.
    pub(crate) outies: Option<(Cells, i32)>,
    /// The cages that its edge cuts. With more than these, it is not worth adding up.
    pub(crate) cut: ArrayVec<CageOf<Cells>, 7>,
}

/// Smallest first, since those are the easiest to add up.
pub(super) fn of(layout: &Layout) -> Vec<Area<CellSet, HouseSet>> {
    let (house_sum, index) =
        ((1..=layout.tables().size as i32).sum::<i32>(), CageIndex::of(layout));
    let area = |&HouseGroup { houses, others, cells }: &HouseGroup| {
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
    let HouseGroups { all, not_mirrored } = groups(layout.variant());
    if index.uncaged.is_empty() { not_mirrored } else { all }.iter().filter_map(area).collect()
}

/// Which cages touch each house. A set of cages is the set of their first cells.
struct CageIndex<'a> {
    by_house: [CellSet; House::INDICES],
    by_first_cell: [Option<&'a CageOf<CellSet>>; Cell::INDICES],
    uncaged: CellSet,
}

impl<'a> CageIndex<'a> {
    fn of(layout: &'a Layout) -> Self {
        let mut index = Self {
            by_house: [CellSet::EMPTY; _],
            by_first_cell: [None; _],
            uncaged: layout.tables().cells,
        };
        for cage in layout.cage_table() {
            let Some(first) = cage.cells.first() else { continue };
            index.by_first_cell[first.index()] = Some(cage);
            index.uncaged -= cage.cells;
            let houses = |cell: Cell| &layout.tables().houses_and_slots[cell.index()];
            for (house, _) in cage.cells.iter().flat_map(houses) {
                index.by_house[house.index()].insert(first);
            }
        }
        index
    }

    fn touching(&self, houses: HouseSet) -> CellSet {
        houses.iter().fold(CellSet::EMPTY, |all, house| all | self.by_house[house.index()])
    }

    fn cages(&self, first_cells: CellSet) -> impl Iterator<Item = &'a CageOf<CellSet>> {
        first_cells.iter().filter_map(|cell| self.by_first_cell[cell.index()])
    }
}

#[derive(Clone, Copy)]
struct HouseGroup {
    houses: HouseSet,
    /// The other houses of their kind.
    others: HouseSet,
    cells: CellSet,
}

struct HouseGroups {
    all: Vec<HouseGroup>,
    /// Where every cell is in a cage, an area's innies are the outies of the rest of the grid. So
    /// this leaves out each group whose rest is a smaller one.
    not_mirrored: Vec<HouseGroup>,
}

/// Rows side by side, columns side by side, and boxes that touch.
fn groups(variant: Variant) -> &'static HouseGroups {
    static GROUPS: [OnceLock<HouseGroups>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
    GROUPS[variant as usize].get_or_init(|| {
        let tables = houses_only(variant).tables();
        let all = u16::MAX >> (16 - tables.size);
        let (mut groups, mut known) = (Vec::new(), HashSet::new());
        for kind in [HouseKind::Row, HouseKind::Column, HouseKind::Box] {
            let houses = |chosen| each_bit(chosen).map(|position| House::nth(kind, position));
            for chosen in 1..=all {
                let cells = houses(chosen)
                    .flat_map(|house| tables.cells_in[house.index()].iter())
                    .collect();
                if CellSet::is_connected(cells) && known.insert(cells) {
                    let (houses, others) =
                        (houses(chosen).collect(), houses(all - chosen).collect());
                    groups.push(HouseGroup { houses, others, cells });
                }
            }
        }
        groups.sort_by_key(|group| group.houses.len());
        let mut not_mirrored = groups.clone();
        not_mirrored.retain(|&HouseGroup { cells, .. }| {
            let rest = tables.cells - cells;
            rest.len() >= cells.len() || !known.contains(&rest)
        });
        HouseGroups { all: groups, not_mirrored }
    })
}
