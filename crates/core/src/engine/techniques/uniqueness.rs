//! Unique rectangles. Open cells that held only two digits, two cells in each house and cage that
//! they touch, could swap them and give a second solution. So one of them holds something else.

use super::subsets::for_each_confined;
use super::{Flow, GO_ON, Search};
use crate::board::{DigitSet, Member, Set};
use crate::difficulty::Technique;
use crate::engine::classic::BasicKind;
use crate::engine::deduction::{Escape, Pattern, Rectangle};
use crate::engine::geometry::{CandidateSet, Geometry};
use crate::engine::position::Position;

/// Cells that cannot all hold just these two digits: a rectangle, or a longer loop.
#[derive(Clone, Copy)]
pub(crate) struct DeadlyPattern<G: Geometry> {
    pub(crate) cells: G::CellSet,
    pub(crate) pair: DigitSet,
}

/// Hears of a rectangle, what it rules out, and what must be gone for it to hold.
pub(crate) type Visit<'a, G> =
    dyn FnMut(Rectangle<G>, CandidateSet<G>, CandidateSet<G>) -> Flow + 'a;

/// Unique rectangles of the type that is being searched for.
pub(crate) fn rectangle<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let (geometry, position) = search.parts();
    // Every type has a floor: two cells of one line that hold just the pair.
    for a in position.pairs().iter() {
        let pair = position.digits(a);
        for b in (position.pairs() & geometry.peers(a))
            .iter()
            .filter(|&b| b > a && position.digits(b) == pair)
        {
            for [c, d] in opposite_sides(geometry, a, b) {
                // A corner may have lost one of the two already; the argument stands.
                if position.digits(c).intersects(pair)
                    && position.digits(d).intersects(pair)
                    && can_swap(geometry, [a, d], [b, c])
                {
                    let pattern = DeadlyPattern { cells: [a, b, c, d].into_iter().collect(), pair };
                    pattern.conclude(
                        position,
                        search.technique,
                        &mut |rectangle, targets, needs_gone| {
                            search.rule_out(Pattern::Rectangle(rectangle), targets, needs_gone)
                        },
                    )?;
                }
            }
        }
    }
    GO_ON
}

/// The cells across from `a` and from `b`, in each rectangle that has those two as one side.
fn opposite_sides<G: Geometry>(
    geometry: G,
    a: G::Cell,
    b: G::Cell,
) -> impl Iterator<Item = [G::Cell; 2]> {
    let is_shared = |kind| geometry.house(a, kind) == geometry.house(b, kind);
    let across = [(BasicKind::Row, BasicKind::Column), (BasicKind::Column, BasicKind::Row)]
        .into_iter()
        .find(|&(side, _)| is_shared(side))
        .map(|(_, across)| [a, b].map(|cell| geometry.house(cell, across)));
    let sides = move |lines: [G::House; 2]| {
        (0..geometry.size()).map(move |slot| lines.map(|line| geometry.cell_in(line, slot)))
    };
    across.into_iter().flat_map(sides).filter(move |&[c, _]| c.index() != a.index())
}

/// Whether the rules still hold once two diagonals swap their digits. They do if each house and
/// cage has as many corners of the one as of the other. In a classic grid that means two boxes.
fn can_swap<G: Geometry>(geometry: G, one: [G::Cell; 2], other: [G::Cell; 2]) -> bool {
    let count = |group: G::CellSet, corners: [G::Cell; 2]| {
        corners.iter().filter(|&&cell| group.contains(cell)).count()
    };
    let houses = one.into_iter().chain(other).flat_map(|corner| geometry.houses_of(corner));
    let cages = geometry.cages().iter().map(|cage| cage.cells);
    houses
        .map(|house| geometry.cells_in(house))
        .chain(cages)
        .all(|group| count(group, one) == count(group, other))
}

impl<G: Geometry> DeadlyPattern<G> {
    /// What follows by one of the four unique rectangle types. It may remove nothing.
    pub(crate) fn conclude(
        self,
        position: &Position<G>,
        technique: Technique,
        visit: &mut Visit<'_, G>,
    ) -> Flow {
        let (Self { cells, pair }, geometry) = (self, position.geometry);
        let all_but = |digits, cells| CandidateSet::<G>::product(geometry.digits() - digits, cells);
        // The roof is the cells that have other candidates, and the extras are those.
        let roof: G::CellSet =
            cells.iter().filter(|&cell| !position.digits(cell).is_subset(pair)).collect();
        let extras = position.digits_of(roof) - pair;
        let mut visit = |escape, targets, needs_gone| {
            visit(
                Rectangle { corners: cells, pair, roof, escape },
                targets,
                all_but(pair, cells - roof) | needs_gone,
            )
        };

        match (technique, roof.len(), extras.len()) {
            // Only one cell has extras, so it must hold one of them.
            (Technique::UniqueRectangle1, 1, _) => {
                visit(Escape::OneCell, CandidateSet::product(pair, roof), CandidateSet::new())
            }
            // There is one extra digit, so the roof holds it.
            (Technique::UniqueRectangle2, 2.., 1) => {
                let targets = CandidateSet::product(extras, geometry.common_peers(roof));
                visit(Escape::OneDigit(extras), targets, all_but(pair | extras, roof))
            }
            // The roof acts as one cell of extras, and makes a naked subset with others.
            (Technique::UniqueRectangle3, 2, 2..) => {
                for_each_subset_with(position, roof, extras, &mut |house, others, digits| {
                    if others.intersects(cells) {
                        return GO_ON;
                    }
                    visit(
                        Escape::Subset { house, cells: others, digits },
                        CandidateSet::product(digits, geometry.common_peers(roof | others) - cells),
                        all_but(pair | extras, roof) | all_but(digits, others),
                    )
                })
            }
            // The roof must hold one of the pair, so it cannot hold the other as well.
            (Technique::UniqueRectangle4, 2, _) => {
                for house in geometry.shared_houses(roof).iter() {
                    for digit in pair.iter().filter(|&digit| position.places(house, digit) == roof)
                    {
                        visit(
                            Escape::Holds { house, digit },
                            CandidateSet::product(pair.without(digit), roof),
                            CandidateSet::of_digit(digit, geometry.cells_in(house) - roof),
                        )?;
                    }
                }
                GO_ON
            }
            _ => GO_ON,
        }
    }
}

/// Takes `roof` as one cell that holds `extras`, and visits the naked subsets that it is part of,
/// smallest first: their house, their other cells and their digits.
pub(crate) fn for_each_subset_with<G: Geometry>(
    position: &Position<G>,
    roof: G::CellSet,
    extras: DigitSet,
    visit: &mut impl FnMut(G::House, G::CellSet, DigitSet) -> Flow,
) -> Flow {
    let geometry = position.geometry;
    for size in extras.len().max(2)..=7 {
        for house in geometry.shared_houses(roof).iter() {
            let masks = geometry.masks(|slot| match geometry.cell_in(house, slot) {
                cell if roof.contains(cell) || !position.open().contains(cell) => 0,
                cell => (position.digits(cell) | extras).bits(),
            });
            for_each_confined(&masks, size - 1, size, &mut |slots, digits| {
                visit(house, geometry.cells_at(house, slots), DigitSet::from_bits(digits))
            })?;
        }
    }
    GO_ON
}
