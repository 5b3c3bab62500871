//! Quick answers for a generator, with no steps built.

use crate::position::Position;
use crate::solver::Probe;
use crate::{CandidateSet, CellSet, TechniqueSet};

impl Probe {
    /// Whether these techniques, with those up to medium, finish `givens`. They must not rest on
    /// uniqueness, or place digits.
    pub fn is_finished_by(&self, givens: CellSet, techniques: TechniqueSet) -> bool {
        let mut left = CandidateSet::from_fn(|digit| self.entries()[digit] | !givens);
        loop {
            left = self.narrowed(&left);
            let position = Position::of_possibilities(&left);
            match position.next_step(techniques) {
                Some(step) => left = left - step.targets,
                None => return position.is_solved(),
            }
        }
    }

    /// Whether the singles among `techniques` fill in all of `wanted` from `givens`.
    pub fn singles_fill(&self, givens: CellSet, wanted: CellSet, techniques: TechniqueSet) -> bool {
        let mut position =
            Position::of_entries(CandidateSet::from_fn(|digit| self.entries()[digit] & givens));
        while position.open().intersects(wanted) {
            // Which kind was needed does not matter here, so all kinds go in together.
            let singles = techniques
                .iter()
                .fold(CandidateSet::EMPTY, |all, kind| all | position.singles(kind));
            if singles.is_empty() {
                return false;
            }
            position.place_all(&singles);
        }
        true
    }
}
