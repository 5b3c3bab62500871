//! The solving path: always the first technique in the table that makes progress.

use crate::difficulty::{GraderLimit, Level, Technique, TechniqueSet};
use crate::engine::deduction::Deduction;
use crate::engine::geometry::{CandidateSet, Geometry};
use crate::engine::position::Position;
use crate::engine::techniques::cache::SearchCache;
use crate::engine::techniques::singles::SINGLES;

/// The techniques that make most of a path's steps. They come first in the table, and where they
/// end does not depend on their order.
const ROUTINE: TechniqueSet = SINGLES.with(Technique::CageCombinations);

/// The steps from a position towards the solution.
pub(crate) struct Path<G: Geometry> {
    position: Position<G>,
    techniques: TechniqueSet,
    forcing_steps: usize,
    cache: SearchCache<G>,
}

impl<G: Geometry> Path<G> {
    /// The position must have exactly one solution.
    pub(crate) fn new(position: Position<G>, hardest: Level) -> Self {
        Self {
            position,
            techniques: TechniqueSet::up_to(hardest),
            forcing_steps: 0,
            cache: SearchCache::new(),
        }
    }

    /// A path of nothing but [`ROUTINE`] steps.
    pub(super) const fn routine(position: Position<G>) -> Self {
        Self { position, techniques: ROUTINE, forcing_steps: 0, cache: SearchCache::new() }
    }

    /// The digits entered so far.
    pub(crate) const fn placed(&self) -> &CandidateSet<G> {
        self.position.placed()
    }

    /// Goes on with the techniques up to another level.
    pub(crate) fn allow(&mut self, hardest: Level) {
        self.techniques = TechniqueSet::up_to(hardest);
    }

    pub(super) fn make(&mut self, step: &Deduction<G>) {
        self.position.apply(step);
        self.forcing_steps += usize::from(step.technique.level() == Level::Extreme);
        if self.forcing_steps == GraderLimit::FORCING_STEPS {
            self.techniques &= TechniqueSet::up_to(Level::Master);
        }
    }

    /// Skips ahead over the [`ROUTINE`] steps, and adds the kinds that single steps would take to
    /// `used`. Returns the step that follows them.
    pub(super) fn skip_routine(&mut self, used: &mut TechniqueSet) -> Option<Deduction<G>> {
        let routine = ROUTINE & self.position.geometry.techniques();
        loop {
            self.place_singles(used);
            if self.position.is_solved() {
                return None;
            }
            // Once every kind has been used, there is nothing left to miss between two steps.
            let at_once =
                if routine.is_subset(*used) { routine - SINGLES } else { TechniqueSet::EMPTY };
            if self.position.sweep(at_once) {
                continue;
            }
            let step = self.cache.next_step(&self.position, self.techniques - SINGLES - at_once)?;
            self.make(&step);
            used.insert(step.technique);
            if !routine.contains(step.technique) {
                return Some(step);
            }
        }
    }

    /// Skips ahead over singles, and adds the kinds that single steps would take to `used`.
    ///
    /// Placing a kind all at once can pass over a moment when an easier kind was open. So a kind
    /// goes step by step until every easier one is in `used`.
    fn place_singles(&mut self, used: &mut TechniqueSet) {
        let singles = SINGLES & self.position.geometry.techniques();
        loop {
            let unused = singles - *used;
            let at_once =
                singles.iter().filter(|&kind| unused.first().is_none_or(|easiest| kind <= easiest));
            let at_once = self.techniques & at_once.collect();
            *used |= self.position.place_singles(at_once);
            if unused.first() == (singles - *used).first() {
                let Some(step) = self.position.next_step((self.techniques & singles) - at_once)
                else {
                    return;
                };
                self.position.apply(&step);
                used.insert(step.technique);
            }
        }
    }

    /// Once the steps have run out, why they did, unless the puzzle is solved.
    pub(crate) fn beyond(&self) -> Option<GraderLimit> {
        let spent = self.forcing_steps == GraderLimit::FORCING_STEPS;
        (!self.position.is_solved()).then_some(if spent {
            GraderLimit::WorkBudget
        } else {
            GraderLimit::Techniques
        })
    }
}

impl<G: Geometry> Iterator for Path<G> {
    type Item = Deduction<G>;

    fn next(&mut self) -> Option<Deduction<G>> {
        if self.position.is_solved() {
            return None;
        }
        let step = self.cache.next_step(&self.position, self.techniques)?;
        self.make(&step);
        Some(step)
    }
}
