//! The uniqueness steps that only the rating needs: loops of any length, and every type of grave.

use super::Progress;
use crate::board::DigitSet;
use crate::difficulty::Technique;
use crate::engine::classic::{ClassicCellSet, ClassicHouse};
use crate::engine::deduction::{Escape, Rectangle};
use crate::engine::geometry::{CandidateSet, Classic, Geometry};
use crate::engine::position::Position;
use crate::engine::techniques::bug_plus_one::extras;
use crate::engine::techniques::uniqueness::{DeadlyPattern, for_each_subset_with};
use crate::engine::techniques::{GO_ON, STOP};

const TYPES: [Technique; 4] = [
    Technique::UniqueRectangle1,
    Technique::UniqueRectangle2,
    Technique::UniqueRectangle3,
    Technique::UniqueRectangle4,
];

/// The lowest rated unique rectangle or loop; among equals, that of the lowest type.
pub(super) fn unique_loop(position: &Position<Classic>) -> Option<Progress> {
    let mut best: Option<((u8, Technique), Progress)> = None;
    for_each_loop(position, &mut |pattern| {
        for technique in TYPES {
            let _ = pattern.conclude(position, technique, &mut |rectangle, targets, _| {
                let eliminations = targets & *position.candidates();
                let rank = (rate_loop(rectangle), technique);
                if !eliminations.is_empty() && best.is_none_or(|(least, _)| rank < least) {
                    best = Some((rank, Progress::removing(rank.0, eliminations)));
                }
                GO_ON
            });
        }
    });
    best.map(|(_, progress)| progress)
}

fn rate_loop(rectangle: Rectangle<Classic>) -> u8 {
    let base = match rectangle.corners.len() {
        4 => 45,
        6 => 46,
        8 => 47,
        _ => 50,
    };
    let subset_size =
        if let Escape::Subset { digits, .. } = rectangle.escape { digits.len() } else { 2 };
    base + subset_size as u8 - 2
}

/// Every deadly pattern whose cells all have the pair and whose other candidates could conclude
/// something, found from its first two-candidate cell.
fn for_each_loop(position: &Position<Classic>, visit: &mut dyn FnMut(DeadlyPattern<Classic>)) {
    for start in position.pairs().iter() {
        let pair = position.digits(start);
        let with_pair = pair
            .iter()
            .fold(ClassicCellSet::ALL, |cells, digit| cells & position.candidates()[digit]);
        let earlier =
            (with_pair & position.pairs()).iter().take_while(|&cell| cell < start).collect();
        grow(
            position,
            pair,
            with_pair - earlier,
            [ClassicCellSet::only(start), ClassicCellSet::EMPTY],
            visit,
        );
    }
}

/// `sides` are the cells that would hold each digit of the pair. A house with one needs the other.
fn grow(
    position: &Position<Classic>,
    pair: DigitSet,
    allowed: ClassicCellSet,
    sides: [ClassicCellSet; 2],
    visit: &mut dyn FnMut(DeadlyPattern<Classic>),
) {
    let cells = sides[0] | sides[1];
    let roof = cells - position.pairs();
    if roof.len() > 2 && (position.digits_of(roof) - pair).len() > 1 {
        return;
    }
    let lone = |house: &ClassicHouse| (house.cells() & cells).single().is_some();
    let Some(house) = cells.iter().flat_map(|cell| cell.houses()).find(lone) else {
        return visit(DeadlyPattern { cells, pair });
    };
    let side = usize::from(house.cells().intersects(sides[0]));
    for cell in ((house.cells() & allowed) - cells)
        .iter()
        .filter(|cell| !cell.peers().intersects(sides[side]))
    {
        let mut sides = sides;
        sides[side].insert(cell);
        grow(position, pair, allowed, sides, visit);
    }
}

/// One of the candidates that keep the position from being a BUG is true.
pub(super) fn bug(position: &Position<Classic>) -> Option<Progress> {
    let extras = extras(position)?;
    let (cells, digits) = (extras.cells(), extras.digits());
    let removing = |tenths, targets: CandidateSet<Classic>| {
        let eliminations = targets & *position.candidates();
        (!eliminations.is_empty()).then(|| Progress::removing(tenths, eliminations))
    };
    if cells.single().is_some() {
        return removing(56, CandidateSet::product(Classic.digits() - digits, cells));
    }
    // Type 2: all are one digit.
    let same_digit = || {
        removing(
            57,
            CandidateSet::product(DigitSet::only(digits.single()?), Classic.common_peers(cells)),
        )
    };
    // Type 4: two cells of a house share a digit of the BUG, so one has it and the other an extra.
    let shared_digit = || {
        let rest = *position.candidates() - extras;
        let shared =
            cells.iter().fold(Classic.digits(), |shared, cell| shared & rest.digits_in(cell))
                - digits;
        let applies =
            cells.len() == 2 && !Classic.shared_houses(cells).is_empty() && shared.len() == 1;
        removing(57, CandidateSet::product(Classic.digits() - shared, cells) - extras)
            .filter(|_| applies)
    };
    // Type 3: together they act as one cell of a naked subset.
    let subset = || {
        let mut found = None;
        let _ = for_each_subset_with(position, cells, digits, &mut |house, others, digits| {
            found = removing(
                56 + digits.len() as u8,
                CandidateSet::product(digits, house.cells() - cells - others),
            );
            if found.is_some() { STOP } else { GO_ON }
        });
        found
    };
    same_digit().or_else(shared_digit).or_else(subset)
}
