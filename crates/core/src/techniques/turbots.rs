//! The named one-digit chains of two strong links.
//!
//! Two houses each have two places for a digit. If one place of each see each other, they cannot
//! both be true, so one of the two far ends is, and cells that see both far ends lose the digit.

use super::chains::Chain;
use super::{Flow, GO_ON, Search};
use crate::{Cell, CellSet, Digit, House, HouseKind, HouseSet, Node, Technique};

/// Skyscraper, two-string kite or turbot fish, whichever is being searched for.
pub(crate) fn two_strong_links(search: &mut Search<'_>) -> Flow {
    let position = search.position;
    let houses =
        if search.technique == Technique::TurbotFish { HouseSet::ALL } else { HouseSet::LINES };
    let mut pairs = Vec::with_capacity(27);
    for digit in Digit::all() {
        pairs.clear();
        pairs.extend(
            houses.iter().filter_map(|house| Some((house, position.two_places(house, digit)?))),
        );
        for (index, &(house, [a, b])) in pairs.iter().enumerate() {
            for &(other, [c, d]) in &pairs[index + 1..] {
                if !(a.peers() | b.peers()).intersects(CellSet::only(c).with(d))
                    || [a, b].contains(&c)
                    || [a, b].contains(&d)
                {
                    continue;
                }
                for cells in [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]] {
                    let [start, near, across, end] = cells;
                    if near.peers().contains(across)
                        && position.candidates()[digit].intersects(start.peers() & end.peers())
                        && shape(house, other, near, across) == search.technique
                    {
                        offer(search, digit, [house, other], cells.map(CellSet::only))?;
                    }
                }
            }
        }
    }
    GO_ON
}

fn shape(house: House, other: House, near: Cell, across: Cell) -> Technique {
    let joined_in = |kind| near.house(kind) == across.house(kind);
    match (house.kind(), other.kind()) {
        (HouseKind::Row, HouseKind::Row) if joined_in(HouseKind::Column) => Technique::Skyscraper,
        (HouseKind::Column, HouseKind::Column) if joined_in(HouseKind::Row) => {
            Technique::Skyscraper
        }
        (HouseKind::Row, HouseKind::Column) if joined_in(HouseKind::Box) => {
            Technique::TwoStringKite
        }
        _ => Technique::TurbotFish,
    }
}

/// One of the links is a box whose places for the digit all lie in one row and one column.
pub(crate) fn empty_rectangle(search: &mut Search<'_>) -> Flow {
    let position = search.position;
    for digit in Digit::all() {
        for line in HouseSet::LINES.iter() {
            let Some([a, b]) = position.two_places(line, digit) else { continue };
            let cross_kind =
                if line.kind() == HouseKind::Row { HouseKind::Column } else { HouseKind::Row };
            for (start, near) in [(a, b), (b, a)] {
                let cross = near.house(cross_kind).cells();
                let boxes = (cross & position.candidates()[digit]).houses(HouseKind::Box);
                for in_box in boxes.without(near.house(HouseKind::Box)).iter() {
                    let places = position.places(in_box, digit);
                    let rest = places - cross;
                    if rest.shared_houses().intersects(HouseSet::of_kind(line.kind()))
                        && position.candidates()[digit]
                            .intersects(start.peers() & rest.common_peers())
                    {
                        let nodes =
                            [CellSet::only(start), CellSet::only(near), places & cross, rest];
                        offer(search, digit, [line, in_box], nodes)?;
                    }
                }
            }
        }
    }
    GO_ON
}

fn offer(search: &mut Search<'_>, digit: Digit, houses: [House; 2], nodes: [CellSet; 4]) -> Flow {
    let nodes = nodes.map(|cells| Node { digit, cells });
    search.offer(Chain(&nodes).step(search, houses.into_iter().collect()))
}
