//! Where techniques have found nothing, so that a solving path need not look there again.
//!
//! A fish depends on one digit's candidates alone, and a subset on one house's. If such a technique
//! found nothing in an earlier position, it can now find something only where a candidate has gone.
//! The hard steps mostly remove one or two, so most of each search is saved.

use crate::deduction::Deduction;
use crate::geometry::{CandidateSet, Geometry, Set};
use crate::position::Position;
use crate::{Technique, TechniqueSet};

use super::{STOP, Search};

/// For the positions along one path, in their order.
pub(crate) struct Memory<G: Geometry> {
    earlier: Vec<CandidateSet<G>>,
    /// For each technique, the last of those in which it found nothing.
    barren_in: [Option<u16>; Technique::OF_ANY_VARIANT.len()],
}

impl<G: Geometry> Memory<G> {
    pub(crate) const fn new() -> Self {
        Self { earlier: Vec::new(), barren_in: [None; _] }
    }

    /// Gives what [`Position::next_step`] does.
    pub(crate) fn next_step(
        &mut self,
        position: &Position<G>,
        techniques: TechniqueSet,
    ) -> Option<Deduction<G>> {
        let (geometry, now) = (position.geometry, position.candidates());
        (techniques & geometry.techniques()).iter().find_map(|technique| {
            let barren_in = &mut self.barren_in[technique as usize];
            let changed = barren_in.map(|at| self.earlier[usize::from(at)] - *now);
            let mut found = None;
            let visit = &mut |step| {
                found = Some(step);
                STOP
            };
            let _ = technique.finder()(&mut Search { position, technique, changed, visit });
            if found.is_none() {
                if self.earlier.last() != Some(now) {
                    self.earlier.push(*now);
                }
                *barren_in = Some(self.earlier.len() as u16 - 1);
            }
            found
        })
    }
}

impl<G: Geometry> Search<'_, G> {
    /// Those worth searching, for a technique that looks at one digit at a time.
    pub(super) fn digits(&self) -> G::DigitSet {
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
    use crate::Level;
    use crate::testing::{random_puzzle, rng};

    #[test]
    fn remembering_finds_the_steps_that_searching_everywhere_does() {
        let (mut rng, techniques) = (rng(10), TechniqueSet::up_to(Level::Master));
        for _ in 0..300 {
            let (mut position, mut memory) = (random_puzzle(&mut rng).start(), Memory::new());
            loop {
                let (quick, plain) =
                    (memory.next_step(&position, techniques), position.next_step(techniques));
                assert_eq!(format!("{quick:?}"), format!("{plain:?}"));
                let Some(step) = plain else { break };
                position.apply(&step);
            }
        }
    }
}
