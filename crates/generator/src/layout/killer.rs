//! Makes a Killer of a level from a solution.
//!
//! Up to `medium` the cages are drawn once, and givens are dug out as in any other puzzle. From
//! `hard` on there are no givens, so the cages are drawn again wherever the level's techniques get
//! stuck, until they no longer do.

use std::ops::RangeInclusive;

use ninefold_core::internal::{LayoutProbe, Set, houses_only};
use ninefold_core::{Cage, CellSet, Grid, Layout, Level, TechniqueSet, Variant};
use rand::Rng;
use rand::seq::IteratorRandom;

use super::cages::divide;
use super::givens::below;
use super::swaps;
use crate::dig::to_count;
use crate::{Cancel, Recipe};

/// How many cages published Killers have.
const CAGES: RangeInclusive<usize> = 26..=35;
/// How often cages are drawn again before the solution is given up.
const REDRAWS: usize = 200;

/// The layout, and the cells of the givens. The grader decides the level afterwards.
pub(super) fn make(
    solution: &Grid,
    orbits: &[CellSet],
    recipe: &Recipe,
    cancel: &Cancel,
    rng: &mut impl Rng,
) -> Option<(Layout, CellSet)> {
    let Recipe { variant, level, .. } = *recipe;
    let cages = divide(solution, variant.cells().collect(), level, rng);
    let usual = match level {
        Level::Beginner => 30..=38,
        Level::Easy => 20..=28,
        Level::Medium => 6..=14,
        _ => {
            return Some((
                without_givens(variant, solution, cages, level, cancel, rng)?,
                CellSet::EMPTY,
            ));
        }
    };
    let (layout, techniques) = (layout(variant, &cages)?, TechniqueSet::up_to(level));
    let probe = LayoutProbe::new(&layout, solution);
    let givens =
        to_count(probe.cells(), orbits, recipe.givens().unwrap_or(usual), rng, |fewer, orbit| {
            probe.start(fewer).fills(orbit, techniques)
        })?;
    Some((layout, givens))
}

/// Keeps the cages that have left the fewest cells open, and redraws them near one of those cells.
/// Cages that are too easy leave none open, so they are redrawn anywhere.
fn without_givens(
    variant: Variant,
    solution: &Grid,
    mut cages: Vec<Cage>,
    level: Level,
    cancel: &Cancel,
    rng: &mut impl Rng,
) -> Option<Layout> {
    let (all, swaps) = (solution.filled(), swaps::all(houses_only(variant), solution));
    let (mut tried, mut stuck) = (cages.clone(), all);
    for _ in (0..REDRAWS).take_while(|_| cancel.allows_attempt()) {
        // A swap that keeps every sum is a second solution, so it is broken up before any solving.
        if let Some(&cells) = swaps.iter().find(|&&swap| swaps::keeps_sums(swap, &tried)) {
            tried = redraw(solution, &tried, cells, level, rng)?;
            continue;
        }
        if let Some(layout) = layout(variant, &tried) {
            let probe = LayoutProbe::new(&layout, solution);
            let mut trial = probe.start(CellSet::EMPTY);
            // With no givens, `medium` so seldom finishes that it is not worth trying.
            let is_easier = level > Level::Hard && trial.fills(all, below(level));
            if !is_easier && trial.fills(all, TechniqueSet::up_to(level)) {
                return Some(layout);
            }
            if trial.open().len() <= stuck.len() {
                (cages, stuck) = (tried, trial.open());
            }
        }
        tried = redraw(solution, &cages, if stuck.is_empty() { all } else { stuck }, level, rng)?;
    }
    None
}

/// Draws the cages around one of these cells again.
fn redraw(
    solution: &Grid,
    cages: &[Cage],
    cells: CellSet,
    level: Level,
    rng: &mut impl Rng,
) -> Option<Vec<Cage>> {
    let near = CellSet::only(cells.iter().choose(rng)?).with_neighbours();
    let (old, mut kept): (Vec<Cage>, Vec<Cage>) =
        cages.iter().partition(|cage| cage.cells.intersects(near));
    let free = old.iter().fold(CellSet::EMPTY, |all, cage| all | cage.cells);
    kept.extend(divide(solution, free, level, rng));
    Some(kept)
}

/// `None` unless the cages are like published ones.
fn layout(variant: Variant, cages: &[Cage]) -> Option<Layout> {
    if !CAGES.contains(&cages.len()) || cages.iter().any(|cage| cage.cells.len() == 1) {
        return None;
    }
    let mut cages = cages.to_vec();
    cages.sort_by_key(|cage| cage.cells.first());
    Layout::with(variant, None, &cages).ok()
}
