//! The areas of a Killer on which people use the rule of 45.

use std::collections::HashSet;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::{CellSet, HouseSet, Layout, Variant};
use crate::HouseKind;
use crate::geometry::{Area, Geometry, Set, each_bit};

/// Smallest first, since those are the easiest to add up.
pub(super) fn of(layout: &Layout) -> Vec<Area<CellSet, HouseSet>> {
    let house_sum = (1..=layout.size() as i32).sum::<i32>();
    let area = |&(houses, cells): &(HouseSet, CellSet)| {
        let innies_sum = house_sum * houses.len() as i32;
        let mut area =
            Area { houses, cells, innies: cells, innies_sum, outies: None, cut: ArrayVec::new() };
        for cage in layout.cage_table().iter().filter(|cage| cage.cells.intersects(cells)) {
            if cage.cells.is_subset(cells) {
                area.innies -= cage.cells;
                area.innies_sum -= cage.sum;
            } else {
                area.cut.try_push(*cage).ok()?;
            }
        }
        let covered = area.cut.iter().fold(CellSet::EMPTY, |all, cage| all | cage.cells);
        let outies_sum = area.cut.iter().map(|cage| cage.sum).sum::<i32>() - area.innies_sum;
        area.outies = area.innies.is_subset(covered).then_some((covered - cells, outies_sum));
        Some(area)
    };
    shapes(layout.variant()).iter().filter_map(area).collect()
}

/// Rows side by side, columns side by side, and boxes that touch.
fn shapes(variant: Variant) -> &'static [(HouseSet, CellSet)] {
    static SHAPES: [OnceLock<Vec<(HouseSet, CellSet)>>; Variant::ALL.len()] =
        [const { OnceLock::new() }; _];
    SHAPES[variant as usize].get_or_init(|| {
        let layout = Layout::plain(variant);
        let (mut shapes, mut known) = (Vec::new(), HashSet::new());
        for kind in [HouseKind::Row, HouseKind::Column, HouseKind::Box] {
            for chosen in 1..=layout.digits().0 {
                let houses = each_bit(chosen).map(|position| layout.nth(kind, position)).collect();
                let cells = layout.cells_of(houses);
                if cells.is_connected() && known.insert(cells) {
                    shapes.push((houses, cells));
                }
            }
        }
        shapes.sort_by_key(|(houses, _)| houses.len());
        shapes
    })
}
