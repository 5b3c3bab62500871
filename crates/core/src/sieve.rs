//! Quick answers for a generator, with no path recorded: many questions about the givens that
//! could be kept of one solution.

use crate::geometry::{CandidateSet, Classic, Geometry, Set};
use crate::position::Position;
use crate::solver::Probe;
use crate::techniques::GO_ON;
use crate::techniques::singles::SINGLES;
use crate::variants::{self, Layout};
use crate::{CellSet, Technique, TechniqueSet};

/// Techniques that find nothing but what a more general one does.
const SPECIAL_CASES: [(Technique, Technique); 3] = [
    (Technique::FullHouse, Technique::NakedSingle),
    (Technique::Pointing, Technique::LockedCandidates),
    (Technique::Claiming, Technique::LockedCandidates),
];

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

/// One solution of any layout, prepared for trying sets of givens.
#[derive(Debug)]
pub struct LayoutProbe<'a> {
    layout: &'a Layout,
    solution: &'a variants::Grid,
    entries: CandidateSet<&'a Layout>,
}

impl<'a> LayoutProbe<'a> {
    /// The solution must keep the layout's rules.
    pub fn new(layout: &'a Layout, solution: &'a variants::Grid) -> Self {
        Self { layout, solution, entries: solution.placed() }
    }

    /// Every cell.
    pub fn cells(&self) -> variants::CellSet {
        self.layout.cells()
    }

    /// The position with these givens. It may have several solutions.
    pub fn start(&self, givens: variants::CellSet) -> Position<&'a Layout> {
        Position::new(self.layout, self.entries.within(givens))
    }

    /// As [`Probe::forces`].
    pub fn forces(
        &self,
        givens: variants::CellSet,
        cells: variants::CellSet,
        guesses: u64,
    ) -> bool {
        variants::solver::forces(self.layout, self.solution, givens, cells, guesses)
    }
}

impl<G: Geometry> Position<G> {
    /// Uses these techniques until all of `wanted` is filled, and tells whether it is.
    ///
    /// It leaves out those that rest on uniqueness, so what it fills is the same in every solution.
    pub fn fills(&mut self, wanted: G::CellSet, techniques: TechniqueSet) -> bool {
        let mut techniques =
            (techniques & self.geometry.techniques()) - TechniqueSet::OF_UNIQUENESS;
        for (special, general) in SPECIAL_CASES {
            if techniques.contains(general) {
                techniques.remove(special);
            }
        }
        while !self.singles_fill(wanted, techniques & SINGLES) {
            if !self.sweep(techniques - SINGLES) {
                return false;
            }
        }
        true
    }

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
