//! Where techniques have found nothing, so that a solving path need not look there again.
//!
//! A fish depends on one digit's candidates alone, and a subset on one house's. If such a technique
//! found nothing in an earlier position, it can now find something only where a candidate has gone.
//! The hard steps mostly remove one or two, so most of each search is saved.

use super::{STOP, Search, finder};
use crate::board::{DigitSet, Set};
use crate::difficulty::{Technique, TechniqueSet};
use crate::engine::deduction::Deduction;
use crate::engine::geometry::{CandidateSet, Geometry};
use crate::engine::position::Position;

/// For the positions along one path, in their order.
pub(crate) struct SearchCache<G: Geometry> {
    earlier: Vec<CandidateSet<G>>,
    /// For each technique, the last of those in which it found nothing.
    last_empty: [Option<u16>; Technique::ALL.len()],
}

impl<G: Geometry> SearchCache<G> {
    pub(crate) const fn new() -> Self {
        Self { earlier: Vec::new(), last_empty: [None; _] }
    }

    /// Gives what [`Position::next_step`] does.
    pub(crate) fn next_step(
        &mut self,
        position: &Position<G>,
        techniques: TechniqueSet,
    ) -> Option<Deduction<G>> {
        let (geometry, now) = (position.geometry, position.candidates());
        (techniques & geometry.techniques()).iter().find_map(|technique| {
            let last_empty = &mut self.last_empty[technique as usize];
            let changed = last_empty.map(|at| self.earlier[usize::from(at)] - *now);
            let mut found = None;
            let visit = &mut |step| {
                found = Some(step);
                STOP
            };
            let _ = finder(technique)(&mut Search { position, technique, changed, visit });
            if found.is_none() {
                if self.earlier.last() != Some(now) {
                    self.earlier.push(*now);
                }
                *last_empty = Some(self.earlier.len() as u16 - 1);
            }
            found
        })
    }
}

impl<G: Geometry> Search<'_, G> {
    /// Those worth searching, for a technique that looks at one digit at a time.
    pub(super) fn digits(&self) -> DigitSet {
        self.changed.as_ref().map_or(self.position.geometry.digits(), CandidateSet::digits)
    }

    /// Those worth searching, for a technique that looks at one house at a time.
    pub(super) fn houses(&self) -> G::HouseSet {
        let geometry = self.position.geometry;
        let Some(cells) = self.changed.as_ref().map(CandidateSet::cells) else {
            return geometry.houses();
        };
        cells.iter().flat_map(|cell| geometry.houses_of(cell)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::difficulty::Level;
    use crate::engine::testing::{random_puzzle, rng};

    #[test]
    fn the_cache_finds_the_steps_that_searching_everywhere_does() {
        let (mut rng, techniques) = (rng(10), TechniqueSet::up_to(Level::Master));
        for _ in 0..300 {
            let (mut position, mut cache) = (random_puzzle(&mut rng).start(), SearchCache::new());
            loop {
                let (quick, plain) =
                    (cache.next_step(&position, techniques), position.next_step(techniques));
                assert_eq!(format!("{quick:?}"), format!("{plain:?}"));
                let Some(step) = plain else { break };
                position.apply(&step);
            }
        }
    }
}
