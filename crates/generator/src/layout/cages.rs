//! Draws cages on a solution.

use ninefold_core::internal::Set;
use ninefold_core::{Cage, Cell, CellSet, DigitSet, Grid, Level};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

/// The sizes to aim at, in their shares. A cage that is hemmed in ends smaller, and one that takes
/// in a leftover cell larger. Small cages tell more, and with no givens `hard` needs that.
const fn sizes(level: Level) -> &'static [usize] {
    match level {
        Level::Hard => &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4],
        Level::Master => &[2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5],
        _ => &[2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 5],
    }
}

const LARGEST: usize = 5;

/// Divides `free` into connected cages in which no digit repeats. A cell gets a cage to itself only
/// if none beside it can take it in.
pub(super) fn divide(
    solution: &Grid,
    mut free: CellSet,
    level: Level,
    rng: &mut impl Rng,
) -> Vec<Cage> {
    let digits =
        |cells: CellSet| cells.iter().filter_map(|cell| solution.get(cell)).collect::<DigitSet>();
    let fits = |cells: CellSet, cell| {
        solution.get(cell).is_some_and(|digit| !digits(cells).contains(digit))
    };
    let mut cages: Vec<CellSet> = Vec::new();
    while let Some(start) = hemmed_in(free).or_else(|| free.iter().choose(rng)) {
        let (mut cage, size) = (CellSet::only(start), *sizes(level).choose(rng).unwrap_or(&2));
        while cage.len() < size {
            let beside = (cage.with_neighbours() & free).iter().filter(|&cell| fits(cage, cell));
            let Some(cell) = beside.choose(rng) else { break };
            cage.insert(cell);
        }
        free -= cage;
        let has_room = |other: &&mut CellSet| {
            cage.len() == 1
                && other.len() < LARGEST
                && other.intersects(cage.with_neighbours())
                && fits(**other, start)
        };
        match cages.iter_mut().filter(has_room).min_by_key(|other| other.len()) {
            Some(other) => other.insert(start),
            None => cages.push(cage),
        }
    }
    let sum = |cells| digits(cells).iter().map(|digit| u32::from(digit.get())).sum();
    cages.into_iter().map(|cells| Cage { sum: sum(cells), cells }).collect()
}

/// A cell with at most one free neighbour, which needs a cage before it is isolated.
fn hemmed_in(free: CellSet) -> Option<Cell> {
    free.iter().find(|&cell| (CellSet::only(cell).with_neighbours() & free).len() <= 2)
}
