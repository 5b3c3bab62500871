//! What to make, and the loop that tries until it is made.

use std::ops::RangeInclusive;

use ninefold_core::internal::random_fill;
use ninefold_core::variants::{CellSet, Grid, Layout, NotOffered, Puzzle, Variant};
use ninefold_core::{Grade, Level, Technique};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::{givens, killer, regions};
use crate::ranges::Bounds;
use crate::{Cancel, RangeError, Symmetry, dig};

/// A fill that takes more guesses than this for each cell is cheaper to start again.
const GUESSES_PER_CELL: u64 = 1;
/// How many solutions are tried in one set of regions. Some sets hardly have a puzzle of a level.
const TRIES_PER_LAYOUT: usize = 20;

/// A series of puzzles of one kind. For classic puzzles it is that of [`crate::Recipe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    variant: Variant,
    base: crate::Recipe,
}

/// A puzzle with its grade.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What [`Puzzle::grade`] gives for it.
    pub grade: Grade,
}

impl Recipe {
    /// Puzzles of this variant and level, whose givens have 180° symmetry. The seed chooses which.
    pub fn new(variant: Variant, level: Level, seed: u64) -> Result<Self, NotOffered> {
        variant.check_level(level)?;
        Ok(Self { variant, base: crate::Recipe::new(level, seed) })
    }

    /// The same with another symmetry of the givens. Regions and cages have none.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { base: self.base.with_symmetry(symmetry), ..self }
    }

    /// The same with this technique in every puzzle's grade. It can be so rare that generation
    /// needs a time limit.
    pub fn with_technique(self, technique: Technique) -> Result<Self, NotOffered> {
        self.variant.check_technique(technique, self.base.level)?;
        Ok(Self { base: self.base.with_technique(technique)?, ..self })
    }

    /// The same with `expected_seconds` in this range, in place of the level's own. A range far from
    /// that is so rare that generation needs a time limit, unless the givens are chosen to suit it.
    /// Only classic puzzles have a time, so any other variant is an error.
    pub fn with_seconds(mut self, seconds: RangeInclusive<u32>) -> Result<Self, RangeError> {
        self.base.seconds = Some(Bounds::of_seconds(self.variant, &seconds)?);
        Ok(self)
    }

    /// The same with this many givens. The level's own bounds on the time no longer apply. Very few
    /// givens, or very many in a hard puzzle, are so rare that generation needs a time limit.
    pub fn with_givens(mut self, count: RangeInclusive<u32>) -> Result<Self, RangeError> {
        self.base.givens = Some(Bounds::of_givens(self.variant, &count)?);
        Ok(self)
    }

    /// Makes the series' puzzle of this number on this thread, unless it is cancelled first.
    pub fn puzzle(&self, index: u64, cancel: &Cancel) -> Option<Generated> {
        if self.variant == Variant::Classic {
            let made = self.base.puzzle(index, cancel)?;
            return Some(Generated { puzzle: made.puzzle.into(), grade: made.grade });
        }
        let rng = &mut self.base.rng(self.variant, index);
        let mut orbits: Vec<CellSet> = self.base.symmetry.orbits(self.variant, Some);
        while !cancel.is_cancelled() {
            let Some(houses) = houses(self.variant, rng) else { continue };
            for _ in (0..TRIES_PER_LAYOUT).take_while(|_| cancel.allows_attempt()) {
                let Some(solution) = fill(&houses, rng) else { break };
                orbits.shuffle(rng);
                if let Some(made) = self.attempt(&houses, &solution, &orbits, cancel, rng) {
                    return Some(made);
                }
            }
        }
        None
    }

    /// Tries one fresh solution, and proves afresh all that is promised, whatever digging believed.
    fn attempt(
        &self,
        houses: &Layout,
        solution: &Grid,
        orbits: &[CellSet],
        cancel: &Cancel,
        rng: &mut impl Rng,
    ) -> Option<Generated> {
        let base = &self.base;
        let (layout, mut givens) = if self.variant.has_cages() {
            killer::make(self.variant, solution, orbits, base, cancel, rng)?
        } else {
            (houses.clone(), givens::choose(houses, solution, orbits, base, rng)?)
        };
        let graded = |givens| {
            let puzzle = Puzzle::new(layout.clone(), solution.keeping(givens)).ok()?;
            let grade = puzzle.grade_if(base.level, base.technique)?;
            Some(Generated { puzzle, grade })
        };
        if let Some(wanted) = base.givens {
            givens =
                dig::refill(givens, orbits, wanted.counts(), rng, |more| graded(more).is_some())?;
        }
        graded(givens)
    }
}

/// A layout with the houses of a puzzle. Cages come later, as they are drawn on its solution.
fn houses(variant: Variant, rng: &mut impl Rng) -> Option<Layout> {
    if variant.has_regions() {
        Layout::with(variant, Some(&regions::random(variant, rng)?), &[]).ok()
    } else {
        Some(Layout::plain(variant).clone())
    }
}

fn fill(layout: &Layout, rng: &mut impl Rng) -> Option<Grid> {
    let guesses = GUESSES_PER_CELL * u64::from(layout.variant().size()).pow(2);
    random_fill(layout, guesses, &mut |bound| rng.random_range(0..bound))
}
