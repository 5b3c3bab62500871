//! For a classic grid, the vector solver makes the steps up to medium.

use crate::geometry::{CandidateSet, Classic};
use crate::position::Position;
use crate::solver::Probe;
use crate::{CellSet, TechniqueSet};

impl Probe {
    /// Whether these techniques, with those up to medium, finish `givens`. They must not rest on
    /// uniqueness, or place digits.
    pub fn is_finished_by(&self, givens: CellSet, techniques: TechniqueSet) -> bool {
        let mut left = CandidateSet::from_fn(|digit| self.entries()[digit] | !givens);
        loop {
            left = self.narrowed(&left);
            let position = Position::of_possibilities(Classic, &left);
            match position.next_step(techniques) {
                Some(step) => left = left - step.eliminations,
                None => return position.is_solved(),
            }
        }
    }

    /// Whether the singles among `techniques` fill in all of `wanted` from `givens`.
    pub fn singles_fill(&self, givens: CellSet, wanted: CellSet, techniques: TechniqueSet) -> bool {
        Position::new(Classic, self.entries().within(givens)).singles_fill(wanted, techniques)
    }
}
