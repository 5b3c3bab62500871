//! Counts the solutions of any layout by search. Nothing here explains itself; that is the
//! techniques' job.

mod constraints;
mod propagate;
mod search;
mod sums;

pub(super) use self::constraints::Constraints;
use self::propagate::State;
use self::search::{End, Search};
use super::{CellSet, Grid, Layout, Variant};
use crate::classic;

/// How many ways there are to complete a grid.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Solutions {
    None,
    Unique(Box<Grid>),
    Multiple,
    /// The guesses ran out first.
    Unknown,
}

pub(super) fn solve(layout: &Layout, givens: &Grid, guesses: u64) -> Solutions {
    if layout.variant() == Variant::Classic {
        return match crate::solver::solve_within(&classic::grid(givens), guesses) {
            None => Solutions::Unknown,
            Some(crate::Solutions::None) => Solutions::None,
            Some(crate::Solutions::Unique(solution)) => {
                Solutions::Unique(Box::new((*solution.grid()).into()))
            }
            Some(crate::Solutions::Multiple) => Solutions::Multiple,
        };
    }
    let Some(state) = State::of(layout, givens) else { return Solutions::None };
    let mut first = None;
    let end = Search::new(layout, guesses)
        .run(state, &mut |solved| first.replace(solved.grid(layout)).is_some());
    match (end, first) {
        (End::Stopped, _) => Solutions::Multiple,
        (End::OutOfGuesses, _) => Solutions::Unknown,
        (End::Exhausted, first) => {
            first.map_or(Solutions::None, |only| Solutions::Unique(Box::new(only)))
        }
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

/// As [`Probe::forces`](crate::solver::Probe::forces).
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
