//! The solving path: always the first technique in the table that makes progress.

use std::fmt;

use crate::deduction::Deduction;
use crate::geometry::{CandidateSet, Geometry};
use crate::position::Position;
use crate::techniques::memory::Memory;
use crate::techniques::singles::SINGLES;
use crate::{Level, Technique, TechniqueSet};

/// The techniques that make most of a path's steps. They come first in the table, and where they
/// end does not depend on their order.
const ROUTINE: TechniqueSet = SINGLES.with(Technique::CageCombinations);

/// Why the grader stopped short. The puzzle is valid all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraderLimit {
    /// None of the techniques makes progress.
    Techniques,
    /// It needs more steps by forcing chains than the grader allows, which is 100.
    WorkBudget,
}

impl GraderLimit {
    /// The work budget of one path. Only forcing chains are costly, so only they are counted.
    pub(crate) const FORCING_STEPS: usize = 100;

    /// The name in files, such as `work-budget`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Techniques => "techniques",
            Self::WorkBudget => "work-budget",
        }
    }
}

impl fmt::Display for GraderLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Techniques => {
                f.write_str("beyond the grader: it needs more than dynamic forcing chains")
            }
            Self::WorkBudget => write!(
                f,
                "beyond the grader: it needs more than {} forcing chains",
                Self::FORCING_STEPS
            ),
        }
    }
}

/// The steps from a position towards the solution.
pub(crate) struct Path<G: Geometry> {
    position: Position<G>,
    techniques: TechniqueSet,
    forcing_steps: usize,
    memory: Memory<G>,
}

impl<G: Geometry> Path<G> {
    /// The position must have exactly one solution.
    pub(crate) fn new(position: Position<G>, hardest: Level) -> Self {
        Self {
            position,
            techniques: TechniqueSet::of_any_variant(hardest),
            forcing_steps: 0,
            memory: Memory::new(),
        }
    }

    /// A path of nothing but [`ROUTINE`] steps.
    pub(super) const fn routine(position: Position<G>) -> Self {
        Self { position, techniques: ROUTINE, forcing_steps: 0, memory: Memory::new() }
    }

    /// The digits entered so far.
    pub(crate) const fn placed(&self) -> &CandidateSet<G> {
        self.position.placed()
    }

    /// Goes on with the techniques up to another level.
    pub(crate) fn allow(&mut self, hardest: Level) {
        self.techniques = TechniqueSet::of_any_variant(hardest);
    }

    pub(super) fn make(&mut self, step: &Deduction<G>) {
        self.position.apply(step);
        self.forcing_steps += usize::from(step.technique.level() == Level::Extreme);
        if self.forcing_steps == GraderLimit::FORCING_STEPS {
            self.techniques &= TechniqueSet::of_any_variant(Level::Master);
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
            let step =
                self.memory.next_step(&self.position, self.techniques - SINGLES - at_once)?;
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
        let step = self.memory.next_step(&self.position, self.techniques)?;
        self.make(&step);
        Some(step)
    }
}
