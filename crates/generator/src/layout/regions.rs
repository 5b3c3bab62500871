//! Draws a jigsaw's regions, by letting the boxes trade cells along their borders.

use ninefold_core::internal::{Set, houses_only};
use ninefold_core::{Cell, CellSet, Digit, Grid, Variant};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

/// How many trades are tried. About one in six is made.
const TRIES: usize = 240;

/// The regions as a character for each cell, unless one is still a box.
pub(super) fn random(variant: Variant, rng: &mut impl Rng) -> Option<String> {
    let houses = houses_only(variant).houses().take(variant.size().into());
    let boxes: Vec<CellSet> = houses.map(|(_, cells)| cells).collect();
    let mut regions = boxes.clone();
    for _ in 0..TRIES {
        let (a, b) = (rng.random_range(0..regions.len()), rng.random_range(0..regions.len()));
        if let Some(traded) = trade(regions[a], regions[b], rng).filter(|_| a != b) {
            [regions[a], regions[b]] = traded;
        }
    }
    if regions.iter().any(|region| boxes.contains(region)) {
        return None;
    }
    regions.sort_by_key(|region| region.first());
    let mut numbers = Grid::empty(variant);
    for (number, region) in (1..).zip(regions) {
        region.iter().for_each(|cell| numbers.set(cell, Digit::new(number)));
    }
    Some(numbers.to_string())
}

/// Each region gives the other one cell, if both stay good shapes.
fn trade(a: CellSet, b: CellSet, rng: &mut impl Rng) -> Option<[CellSet; 2]> {
    let given = (a & b.with_neighbours()).iter().choose(rng)?;
    let taken = (b & a.without(given).with_neighbours()).iter().choose(rng)?;
    let traded = [a.without(given).with(taken), b.without(taken).with(given)];
    traded.iter().all(|&region| is_shapely(region)).then_some(traded)
}

/// Published regions are in one piece, and neither long snakes nor long bars.
fn is_shapely(region: CellSet) -> bool {
    let span = |line: fn(Cell) -> u8| {
        region.iter().fold(0_u32, |lines, cell| lines | 1 << line(cell)).count_ones()
    };
    let (height, width) = (span(Cell::row), span(Cell::column));
    height.max(width) <= 6 && height + width <= 9 && region.is_connected()
}
