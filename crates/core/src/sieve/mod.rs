//! Quick answers for a generator, with no path recorded: many questions about the givens that
//! could be kept of one solution.

mod classic;
mod layout;
mod planes;

pub use self::layout::{LayoutProbe, Trial};
use crate::TechniqueSet;
use crate::geometry::{CandidateSet, Geometry, Set};
use crate::position::Position;
use crate::techniques::GO_ON;

impl<G: Geometry> Position<G> {
    /// Places singles until all of `wanted` is filled, and tells whether it is.
    #[inline]
    fn singles_fill(&mut self, wanted: G::CellSet, techniques: TechniqueSet) -> bool {
        while self.open().intersects(wanted) {
            // Which kind was needed does not matter here, so all kinds go in together.
            let singles =
                techniques.iter().fold(CandidateSet::new(), |all, kind| all | self.singles(kind));
            if singles.is_empty() {
                return false;
            }
            self.place_all(&singles);
        }
        true
    }

    /// Makes every step of the easiest of these techniques that has any, and tells whether one had.
    fn sweep(&mut self, techniques: TechniqueSet) -> bool {
        techniques.iter().any(|technique| {
            let (mut placed, mut removed) = (CandidateSet::<G>::new(), CandidateSet::new());
            self.for_each_step(technique, |step| {
                match step.placement() {
                    Some(entry) => placed[entry.digit].insert(entry.cell),
                    None => removed = removed | step.eliminations,
                }
                GO_ON
            });
            let has_any = !(placed | removed).is_empty();
            if has_any {
                self.eliminate(&removed);
                self.place_all(&placed);
            }
            has_any
        })
    }
}
