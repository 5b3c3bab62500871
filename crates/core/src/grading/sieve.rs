//! Quick answers for a generator, with no steps built.

use crate::position::Position;
use crate::solver::Probe;
use crate::{CandidateSet, CellSet, TechniqueSet};

impl Probe {
    /// Whether the singles among `techniques` fill in all of `wanted` from `givens`.
    pub fn singles_fill(&self, givens: CellSet, wanted: CellSet, techniques: TechniqueSet) -> bool {
        let mut position =
            Position::of_entries(CandidateSet::from_fn(|digit| self.entries()[digit] & givens));
        position.place_singles_until(techniques, wanted);
        !position.open().intersects(wanted)
    }
}
