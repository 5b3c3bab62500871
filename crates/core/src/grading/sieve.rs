//! Quick answers for a generator, with no steps built.

use super::Outline;
use crate::position::Position;
use crate::solver::Probe;
use crate::{CandidateSet, CellSet, TechniqueSet};

impl Probe {
    /// Whether, with `cells` given too, medium techniques go on from where the outline is stuck to the end.
    pub fn unsticks(&self, outline: &Outline, cells: CellSet) -> bool {
        self.is_finished_by_medium(&CandidateSet::from_fn(|digit| {
            outline.end[digit] - (cells - self.entries()[digit])
        }))
    }

    /// Whether the singles among `techniques` fill in all of `wanted` from `givens`.
    pub fn singles_fill(&self, givens: CellSet, wanted: CellSet, techniques: TechniqueSet) -> bool {
        let mut position =
            Position::of_entries(CandidateSet::from_fn(|digit| self.entries()[digit] & givens));
        position.place_singles_until(techniques, wanted);
        !position.open().intersects(wanted)
    }
}
