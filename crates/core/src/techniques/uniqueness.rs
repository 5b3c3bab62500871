//! Unique rectangles. Open cells that held only two digits, two cells in each house that they
//! touch, could swap them and give a second solution. So one of them holds something else.

use std::array;

use super::subsets::for_each_confined;
use super::{Flow, GO_ON, Search};
use crate::position::Position;
use crate::{CandidateSet, Cell, CellSet, DigitSet, HouseKind, HouseSet, Step, Technique};

/// Cells that cannot all hold just these two digits: a rectangle, or a longer loop.
#[derive(Clone, Copy)]
pub(crate) struct DeadlyPattern {
    pub(crate) cells: CellSet,
    pub(crate) pair: DigitSet,
}

/// Unique rectangles of the type that is being searched for.
pub(crate) fn rectangle(search: &mut Search<'_>) -> Flow {
    let position = search.position;
    // Every type has a floor: two cells of one line that hold just the pair.
    for a in position.pairs().iter() {
        let pair = position.digits(a);
        for b in
            (position.pairs() & a.peers()).iter().filter(|&b| b > a && position.digits(b) == pair)
        {
            for cells in rectangles_on(a, b).filter(|cells| cells.is_subset(position.open())) {
                // A corner may have lost one of the two already; the argument stands.
                if cells.iter().all(|cell| position.digits(cell).intersects(pair)) {
                    let pattern = DeadlyPattern { cells, pair };
                    pattern.conclude(position, search.technique, &mut |step| search.offer(step))?;
                }
            }
        }
    }
    GO_ON
}

/// The rectangles in exactly two boxes that have these two cells as one side.
fn rectangles_on(a: Cell, b: Cell) -> impl Iterator<Item = CellSet> {
    let opposite = move |line| match (a.row() == b.row(), a.column() == b.column()) {
        (true, _) => Some([Cell::new(line, a.column())?, Cell::new(line, b.column())?]),
        (_, true) => Some([Cell::new(a.row(), line)?, Cell::new(b.row(), line)?]),
        _ => None,
    };
    let rectangles = (1..=9)
        .filter_map(opposite)
        .map(move |[c, d]| [a, b, c, d].into_iter().collect::<CellSet>());
    rectangles.filter(|cells| cells.len() == 4 && cells.houses(HouseKind::Box).len() == 2)
}

impl DeadlyPattern {
    /// What follows by one of the four unique rectangle types. The steps may remove nothing.
    pub(crate) fn conclude(
        self,
        position: &Position,
        technique: Technique,
        visit: &mut dyn FnMut(Step) -> Flow,
    ) -> Flow {
        let Self { cells, pair } = self;
        // The roof is the cells with a way out, and the extras are those ways.
        let roof: CellSet =
            cells.iter().filter(|&cell| !position.digits(cell).is_subset(pair)).collect();
        let extras = position.digits_of(roof) - pair;
        let step = |key_digits, targets, needs_gone| Step {
            cells,
            key_cells: roof,
            digits: pair,
            key_digits,
            targets,
            needs_gone: CandidateSet::product(!pair, cells - roof) | needs_gone,
            ..Step::of(technique)
        };
        let only_extras = || CandidateSet::product(!(pair | extras), roof);

        match (technique, roof.len(), extras.len()) {
            // One cell has a way out, so it takes it.
            (Technique::UniqueRectangle1, 1, _) => {
                visit(step(extras, CandidateSet::product(pair, roof), CandidateSet::EMPTY))
            }
            // There is one extra digit, so the roof holds it.
            (Technique::UniqueRectangle2, 2.., 1) => visit(step(
                extras,
                CandidateSet::product(extras, roof.common_peers()),
                only_extras(),
            )),
            // The roof acts as one cell of extras, and makes a naked subset with others.
            (Technique::UniqueRectangle3, 2, 2..) => {
                for_each_subset_with(position, roof, extras, &mut |houses, others, digits| {
                    let targets =
                        CandidateSet::product(digits, (roof | others).common_peers() - cells);
                    let step = step(
                        digits,
                        targets,
                        only_extras() | CandidateSet::product(!digits, others),
                    );
                    if others.intersects(cells) {
                        GO_ON
                    } else {
                        visit(Step { houses, cells: cells | others, partner_cells: others, ..step })
                    }
                })
            }
            // The roof must hold one of the pair, so it cannot hold the other as well.
            (Technique::UniqueRectangle4, 2, _) => {
                for house in roof.shared_houses().iter() {
                    for digit in pair.iter().filter(|&digit| position.places(house, digit) == roof)
                    {
                        let elsewhere = CandidateSet::of_digit(digit, house.cells() - roof);
                        let step = step(
                            DigitSet::only(digit),
                            CandidateSet::product(pair.without(digit), roof),
                            elsewhere,
                        );
                        visit(Step { houses: HouseSet::only(house), ..step })?;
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
pub(crate) fn for_each_subset_with(
    position: &Position,
    roof: CellSet,
    extras: DigitSet,
    visit: &mut dyn FnMut(HouseSet, CellSet, DigitSet) -> Flow,
) -> Flow {
    for size in extras.len().max(2)..=7 {
        for house in roof.shared_houses().iter() {
            let masks = array::from_fn(|slot| match house.cell(slot) {
                cell if roof.contains(cell) || !position.open().contains(cell) => 0,
                cell => (position.digits(cell) | extras).0,
            });
            for_each_confined(&masks, size - 1, size, &mut |slots, digits| {
                visit(HouseSet::only(house), house.cells_at(slots), DigitSet(digits))
            })?;
        }
    }
    GO_ON
}
