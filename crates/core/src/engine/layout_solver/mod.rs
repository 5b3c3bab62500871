//! Counts the solutions of any layout by search. Nothing here explains itself; that is the
//! techniques' job.

mod propagate;
mod search;
mod sums;

use self::propagate::State;
use self::search::{End, Search};
use super::Solutions;
use crate::board::{CellSet, Grid};
use crate::layout::Layout;

/// `None` if it takes more than this many guesses.
pub(crate) fn solve_within(
    layout: &Layout,
    givens: &Grid,
    guesses: u64,
) -> Option<Solutions<Grid>> {
    let Some(state) = State::of(layout, givens) else { return Some(Solutions::None) };
    let mut first = None;
    let end = Search::new(layout, guesses)
        .run(state, &mut |solved| first.replace(solved.grid(layout)).is_some());
    match end {
        End::Stopped => Some(Solutions::Multiple),
        End::OutOfGuesses => None,
        End::Exhausted => Some(first.map_or(Solutions::None, Solutions::Unique)),
    }
}

/// Fills a layout at random, unless that takes more than this many guesses. `below(n)` gives a
/// uniform number less than `n`.
pub fn random_fill(
    layout: &Layout,
    guesses: u64,
    below: &mut dyn FnMut(usize) -> usize,
) -> Option<Grid> {
    let (state, mut filled) = (State::of(layout, &Grid::empty(layout.variant()))?, None);
    Search::new(layout, guesses).at_random(below).run(state, &mut |solved| {
        filled = Some(solved.grid(layout));
        true
    });
    filled
}

/// As [`Probe::forces`](super::classic_solver::Probe::forces).
pub(crate) fn forces(
    layout: &Layout,
    solution: &Grid,
    givens: CellSet,
    cells: CellSet,
    guesses: u64,
) -> bool {
    let Some(mut state) = State::of(layout, &solution.keeping(givens)) else { return false };
    let mut entries =
        cells.iter().filter_map(|cell| Some((cell, 1 << solution.get(cell)?.index())));
    entries.all(|(cell, digit)| {
        let mut differing = state;
        let is_forced = differing.restrict(layout, cell, !digit).is_err()
            || Search::new(layout, guesses).run(differing, &mut |_| true) == End::Exhausted;
        is_forced && state.restrict(layout, cell, digit).is_ok()
    })
}
