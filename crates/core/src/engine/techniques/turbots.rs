//! The named one-digit chains of two strong links.
//!
//! Two houses each have two places for a digit. If one place of each see each other, they cannot
//! both be true, so one of the two far ends is, and cells that see both far ends lose the digit.

use super::{Flow, GO_ON, Search};
use crate::board::{Digit, Set};
use crate::difficulty::Technique;
use crate::engine::classic::BasicKind;
use crate::engine::deduction::NodeOf;
use crate::engine::geometry::Geometry;

/// Skyscraper, two-string kite or turbot fish, whichever is being searched for.
pub(crate) fn two_strong_links<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let (geometry, position) = search.parts();
    let houses = if search.technique == Technique::TurbotFish {
        geometry.houses()
    } else {
        rows_and_columns(geometry)
    };
    let mut pairs = Vec::with_capacity(houses.len());
    for digit in search.digits().iter() {
        pairs.clear();
        pairs.extend(position.two_places(houses, digit));
        for (index, &(house, [a, b])) in pairs.iter().enumerate() {
            let seen = geometry.peers(a) | geometry.peers(b);
            for &(other, [c, d]) in &pairs[index + 1..] {
                if !(seen.contains(c) || seen.contains(d))
                    || [a, b].contains(&c)
                    || [a, b].contains(&d)
                {
                    continue;
                }
                for cells in [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]] {
                    let [start, near, across, end] = cells;
                    if geometry.peers(near).contains(across)
                        && position.candidates()[digit]
                            .intersects(geometry.peers(start) & geometry.peers(end))
                        && shape(geometry, [house, other], near, across) == search.technique
                    {
                        offer(search, digit, [house, other], cells.map(Set::only))?;
                    }
                }
            }
        }
    }
    GO_ON
}

fn shape<G: Geometry>(
    geometry: G,
    houses: [G::House; 2],
    near: G::Cell,
    across: G::Cell,
) -> Technique {
    let joined_in = |kind| geometry.house(near, kind) == geometry.house(across, kind);
    let are = |kind| houses.map(|house| geometry.houses_of_kind(kind).contains(house));
    match (are(BasicKind::Row), are(BasicKind::Column)) {
        ([true, true], _) if joined_in(BasicKind::Column) => Technique::Skyscraper,
        (_, [true, true]) if joined_in(BasicKind::Row) => Technique::Skyscraper,
        ([true, _], [_, true]) if joined_in(BasicKind::Box) => Technique::TwoStringKite,
        _ => Technique::TurbotFish,
    }
}

/// One of the links is a box whose places for the digit all lie in one row and one column.
pub(crate) fn empty_rectangle<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let (geometry, position) = search.parts();
    let box_of = |cell| geometry.house(cell, BasicKind::Box);
    for digit in search.digits().iter() {
        let candidates = position.candidates()[digit];
        for (line, [a, b]) in position.two_places(rows_and_columns(geometry), digit) {
            let (kind, cross_kind) = match geometry.houses_of_kind(BasicKind::Row).contains(line) {
                true => (BasicKind::Row, BasicKind::Column),
                false => (BasicKind::Column, BasicKind::Row),
            };
            for (start, near) in [(a, b), (b, a)] {
                let cross = geometry.cells_in(geometry.house(near, cross_kind));
                let boxes: G::HouseSet = (cross & candidates).iter().map(box_of).collect();
                for in_box in boxes.without(box_of(near)).iter() {
                    let places = position.places(in_box, digit);
                    let rest = places - cross;
                    if geometry.shared_houses(rest).intersects(geometry.houses_of_kind(kind))
                        && candidates
                            .intersects(geometry.peers(start) & geometry.common_peers(rest))
                    {
                        let nodes = [Set::only(start), Set::only(near), places & cross, rest];
                        offer(search, digit, [line, in_box], nodes)?;
                    }
                }
            }
        }
    }
    GO_ON
}

fn rows_and_columns<G: Geometry>(geometry: G) -> G::HouseSet {
    geometry.houses_of_kind(BasicKind::Row) | geometry.houses_of_kind(BasicKind::Column)
}

fn offer<G: Geometry>(
    search: &mut Search<'_, G>,
    digit: Digit,
    houses: [G::House; 2],
    nodes: [G::CellSet; 4],
) -> Flow {
    search.offer_chain(&nodes.map(|cells| NodeOf { digit, cells }), houses.into_iter().collect())
}
