//! The deductions that people use, a family to a file.
//!
//! A finder offers each instance that it sees to a [`Search`], which drops those that change
//! nothing and can stop the finder early.

pub(crate) mod als;
pub(crate) mod chains;
pub(crate) mod fish;
pub(crate) mod forcing;
pub(crate) mod grave;
pub(crate) mod intersections;
pub(crate) mod singles;
pub(crate) mod subsets;
pub(crate) mod turbots;
pub(crate) mod uniqueness;
pub(crate) mod wings;

use std::ops::ControlFlow;

use crate::position::Position;
use crate::{CandidateSet, Step, Technique, TechniqueSet};

/// Whether a finder should go on.
pub(crate) type Flow = ControlFlow<()>;
pub(crate) const GO_ON: Flow = ControlFlow::Continue(());
pub(crate) const STOP: Flow = ControlFlow::Break(());

/// A search for one technique in one position.
pub(crate) struct Search<'a> {
    position: &'a Position,
    technique: Technique,
    visit: &'a mut dyn FnMut(Step) -> Flow,
}

impl Search<'_> {
    /// A step of this technique, for the finder to fill in.
    fn step(&self) -> Step {
        Step::of(self.technique)
    }

    /// Passes a step on, if it places or removes anything.
    fn offer(&mut self, mut step: Step) -> Flow {
        let present = *self.position.candidates();
        step.eliminations = step.targets & present;
        if step.placement.is_none() && step.eliminations.is_empty() {
            return GO_ON;
        }
        if step.candidates.is_empty() {
            step.candidates = CandidateSet::product(step.digits, step.cells) & present;
        }
        debug_assert!(!step.needs_gone.intersects(&present), "{step:?}");
        (self.visit)(step)
    }
}

impl Position {
    /// Shows `visit` the steps of one technique until it breaks, shortest chains first.
    /// Of forcing chains it shows only the simplest.
    pub fn for_each_step(
        &self,
        technique: Technique,
        mut visit: impl FnMut(Step) -> ControlFlow<()>,
    ) {
        let _ = technique.finder()(&mut Search { position: self, technique, visit: &mut visit });
    }

    /// The first step of the easiest of these techniques that makes progress.
    pub fn next_step(&self, techniques: TechniqueSet) -> Option<Step> {
        let mut found = None;
        for technique in techniques.iter() {
            self.for_each_step(technique, |step| {
                found = Some(step);
                STOP
            });
            if found.is_some() {
                break;
            }
        }
        found
    }
}
