//! Why a step holds, for the patterns that are not chains or sums.

use super::{all, any};
use crate::Technique;
use crate::deduction::{Deduction, Escape, Rectangle};
use crate::geometry::{Candidate, Geometry, Set};

pub(super) fn single<G: Geometry>(
    technique: Technique,
    entry: Candidate<G>,
    house: Option<G::House>,
) -> String {
    let Candidate { cell, digit } = entry;
    match house {
        Some(house) if technique == Technique::FullHouse => {
            format!("Only {digit} is missing from {house}")
        }
        Some(house) => format!("In {house}, {digit} has only one place left"),
        None => format!("Every digit but {digit} is ruled out for {cell}"),
    }
}

pub(super) fn locked<G: Geometry>(
    digit: G::Digit,
    house: G::House,
    places: G::CellSet,
    cover: Option<G::House>,
) -> String {
    let places = format!("In {house}, {digit} must go in {}", any(places.iter()));
    match cover {
        Some(cover) => format!("{places}, which gives {cover} its {digit}"),
        None => format!("{places}. A cell that sees all of those cannot be {digit}"),
    }
}

pub(super) fn subset<G: Geometry>(
    technique: Technique,
    house: G::House,
    cells: G::CellSet,
    digits: G::DigitSet,
) -> String {
    let (cells, digits) = (all(cells.iter()), all(digits.iter()));
    if matches!(technique, Technique::NakedPair | Technique::NakedTriple | Technique::NakedQuad) {
        format!("In {house}, {cells} can hold only {digits} and use them up")
    } else {
        format!("In {house}, {digits} fit only in {cells} and fill them up")
    }
}

pub(super) fn fish<G: Geometry>(
    digit: G::Digit,
    base: G::HouseSet,
    cover: G::HouseSet,
    fins: G::CellSet,
) -> String {
    let (base, cover) = (all(base.iter()), all(cover.iter()));
    if fins.is_empty() {
        format!("In {base}, {digit} fits only in {cover}, and each of those gets its {digit} there")
    } else {
        format!(
            "Either {} is {digit}, or in {base} it fits only in {cover} and each of those gets its \
             {digit} there",
            any(fins.iter())
        )
    }
}

pub(super) fn wing<G: Geometry>(step: &Deduction<G>, pivot: G::Cell, shared: G::Digit) -> String {
    let (options, holders) =
        (any(step.candidates.digits_in(pivot).iter()), any(step.candidates[shared].iter()));
    format!("Whether {pivot} is {options}, one of {holders} has to be {shared}")
}

pub(super) fn rectangle<G: Geometry>(
    Rectangle { corners, pair, roof, escape }: Rectangle<G>,
) -> String {
    let roof = any(roof.iter());
    let danger = format!(
        "If {} held only {}, the two could be swapped for a second solution",
        all(corners.iter()),
        all(pair.iter())
    );
    match escape {
        Escape::OneCell => format!("{danger}. Only {roof} can hold something else"),
        Escape::OneDigit(extra) => {
            format!("{danger}. To avoid that, {roof} must be {}", any(extra.iter()))
        }
        Escape::Subset { house, cells, digits } => format!(
            "{danger}. So {roof} holds something else, and together with {} uses up {} in {house}",
            all(cells.iter()),
            all(digits.iter())
        ),
        Escape::Holds { house, digit } => {
            format!("{danger}. In {house}, {digit} must go in {roof}")
        }
    }
}

pub(super) fn grave<G: Geometry>(Candidate { cell, digit }: Candidate<G>) -> String {
    format!(
        "Without {digit} in {cell}, every cell would have two candidates and every digit two places \
         in a house, which never leaves exactly one solution"
    )
}

pub(super) fn almost_locked<G: Geometry>(
    step: &Deduction<G>,
    sets: [G::CellSet; 2],
    restricted: G::DigitSet,
) -> String {
    let [one, other] = sets.map(|cells| {
        format!(
            "{} (from {})",
            all(cells.iter()),
            all(step.candidates.within(cells).digits().iter())
        )
    });
    let sets =
        format!("Two sets of cells each use all but one of their digits: {one}, and {other}");
    match restricted.single() {
        Some(digit) => format!(
            "{sets}. They cannot both use {digit}, and the one that does not uses {}",
            all(step.eliminations.digits().iter())
        ),
        None => format!(
            "{sets}. They cannot share either of {}, which makes each use one of the two and all \
             its other digits",
            all(restricted.iter())
        ),
    }
}

pub(super) fn leftovers<G: Geometry>(
    step: &Deduction<G>,
    only_lines: G::CellSet,
    only_regions: G::CellSet,
) -> String {
    let (lines, regions) =
        (all(step.pattern.houses().iter()), all(step.pattern.cover_houses().iter()));
    let lacking =
        if step.eliminations.cells().intersects(only_lines) { only_regions } else { only_lines };
    format!(
        "There are the same digits in {lines} as in {regions}. Without the cells that they share, \
         that leaves the same digits in {} as in {}. There can be no {} in {}",
        all(only_lines.iter()),
        all(only_regions.iter()),
        any(step.eliminations.digits().iter()),
        any(lacking.iter())
    )
}
