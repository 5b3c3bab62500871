//! What to make, and the loop that tries until it is made.

use std::ops::RangeInclusive;

use ninefold_core::internal::{Probe, random_solution};
use ninefold_core::variants::Variant;
use ninefold_core::{
    Cell, CellSet, Grade, Grid, Level, Puzzle, SeRating, Technique, TechniqueAboveLevel,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::plant::Planted;
use crate::ranges::Bounds;
use crate::{Cancel, Symmetry, dig, givens};

/// Beyond this, people cannot be expected to finish without guessing.
const HARDEST: SeRating = SeRating::from_tenths(90);

/// A series of puzzles of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(crate) level: Level,
    seed: u64,
    pub(crate) symmetry: Symmetry,
    pub(crate) technique: Option<Technique>,
    pub(crate) seconds: Option<Bounds>,
    pub(crate) givens: Option<Bounds>,
}

/// A puzzle with its grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What [`Puzzle::grade`] gives for it.
    pub grade: Grade,
}

impl Recipe {
    /// Puzzles of this level with 180° symmetry. The seed chooses which.
    pub fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            seed,
            symmetry: Symmetry::default(),
            technique: None,
            seconds: None,
            givens: None,
        }
    }

    /// The same with another symmetry.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The same with this technique in every puzzle's grade. One from an easier level can be so
    /// rare that generation needs a time limit, and one that only variants have is never met.
    pub fn with_technique(self, technique: Technique) -> Result<Self, TechniqueAboveLevel> {
        technique.check_within(self.level)?;
        Ok(Self { technique: Some(technique), ..self })
    }

    /// Makes the series' puzzle of this number on this thread, unless it is cancelled first.
    pub fn puzzle(&self, index: u64, cancel: &Cancel) -> Option<Generated> {
        let mut rng = self.rng(Variant::Classic, index);
        let mut orbits =
            self.symmetry.orbits(Variant::Classic, |cell| Cell::new(cell.row(), cell.column()));
        while cancel.allows_attempt() {
            orbits.shuffle(&mut rng);
            if let Some(made) = self.attempt(&orbits, &mut rng) {
                return Some(made);
            }
        }
        None
    }

    /// Tries one fresh solution.
    fn attempt(&self, orbits: &[CellSet], rng: &mut impl Rng) -> Option<Generated> {
        let probe = Probe::new(random_solution(&mut |bound| rng.random_range(0..bound)));
        let planted = Planted::for_technique(self.technique, probe.solution(), orbits, rng)?;
        let decided = planted.given | planted.empty;
        let free: Vec<CellSet> =
            orbits.iter().copied().filter(|orbit| !orbit.intersects(decided)).collect();
        if !probe.forces(!planted.empty, planted.empty, 0) {
            return None;
        }
        let mut givens = givens::choose(&probe, !planted.empty, &free, self, rng)?;
        let grid = |givens| probe.solution().grid().keeping(givens);
        if let Some(wanted) = self.givens {
            let stays = |givens| self.graded(grid(givens)).is_some();
            givens = dig::refill(givens, &free, wanted.counts(), rng, stays)?;
        }
        self.graded(grid(givens)).filter(|made| self.plays_as_wanted(made.grade))
    }

    pub(crate) fn givens_or(&self, usual: RangeInclusive<usize>) -> RangeInclusive<usize> {
        self.givens.map_or(usual, Bounds::counts)
    }

    /// Each puzzle draws from a stream of its own, so neither threads nor other puzzles affect it,
    /// and no two levels share solution grids.
    pub(crate) fn rng(&self, variant: Variant, index: u64) -> Xoshiro256PlusPlus {
        let mix =
            |state: u64, part: u64| Xoshiro256PlusPlus::seed_from_u64(state).next_u64() ^ part;
        let technique = self.technique.map_or(0, |technique| technique as u64 + 1);
        let kind = (variant as u64) << 24
            | technique << 16
            | (self.level as u64) << 8
            | self.symmetry as u64;
        Xoshiro256PlusPlus::seed_from_u64(mix(mix(self.seed, kind), index))
    }

    /// Proves afresh all that is promised, whatever the digging believed.
    fn graded(&self, givens: Grid) -> Option<Generated> {
        let puzzle = Puzzle::new(givens).ok()?;
        Some(Generated { puzzle, grade: puzzle.grade_if(self.level, self.technique)? })
    }

    /// The level's own times go with its own numbers of givens.
    fn plays_as_wanted(&self, grade: Grade) -> bool {
        let usual =
            if self.givens.is_some() { 0..=u32::MAX } else { self.level.generated_seconds() };
        let wanted = self.seconds.map_or(usual, Bounds::seconds);
        grade.expected_seconds.is_some_and(|seconds| wanted.contains(&seconds))
            && grade.se_rating.is_some_and(|rating| rating <= HARDEST)
    }
}
