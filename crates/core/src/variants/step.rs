//! One deduction, in a form that an app can draw.

use std::fmt;

use super::{Cage, Candidate, CellSet, Digit, HouseSet};
use crate::deduction::{self, Deduction};
use crate::geometry::{CandidateSet, Geometry, Set};
use crate::grading::Path;
use crate::{GraderLimit, Technique, english};

/// One use of a technique. It displays as English that a player can follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The technique.
    pub technique: Technique,
    /// The digits that the step enters.
    pub placements: Vec<Candidate>,
    /// The candidates that it removes, not counting those that a placement rules out.
    pub eliminations: Vec<Candidate>,
    /// The houses in which the pattern is found.
    pub houses: HouseSet,
    /// The houses that the pattern clears: the line of a pointing pair, the cross lines of a fish.
    pub cover_houses: HouseSet,
    /// The cages whose sums the step uses.
    pub cages: Vec<Cage>,
    /// The cells of the pattern.
    pub cells: CellSet,
    /// Those of `cells` with a role of their own: a pivot, fins, the ends of a chain, the cells that
    /// a sum subtracts.
    pub key_cells: CellSet,
    /// In a Killer, what `cells` add up to, with `key_cells` subtracted.
    pub sum: Option<i32>,
    /// The candidates that make up the pattern.
    pub candidates: Vec<Candidate>,
    /// The links of a chain, in the order of the argument. Empty for other patterns.
    pub links: Vec<Link>,
    text: String,
}

/// The claim that a digit is in one of some cells: usually one cell, or a few in a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Node {
    /// The digit.
    pub digit: Digit,
    /// The cells.
    pub cells: CellSet,
}

/// One inference in a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Link {
    /// What is supposed.
    pub cause: Node,
    /// What follows.
    pub effect: Node,
    /// A strong link: the cause is false, so the effect is true. Otherwise a weak one: the cause is
    /// true, so the effect is false.
    pub strong: bool,
    /// Which case of a forcing chain the link belongs to, from 0.
    pub branch: u8,
}

/// A puzzle's solving path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Each step uses the easiest technique that makes progress.
    pub steps: Vec<Step>,
    /// Why the steps stop short of the solution, if they do.
    pub beyond: Option<GraderLimit>,
}

impl Step {
    /// The deduction as an app sees it.
    #[doc(hidden)]
    pub fn of<G: Geometry>(geometry: G, deduction: &Deduction<G>) -> Self {
        let cells = |cells: G::CellSet| cells.iter().map(Into::into).collect();
        let houses = |houses: G::HouseSet| houses.iter().map(Into::into).collect();
        let list = |candidates: CandidateSet<G>| candidates.iter().map(Into::into).collect();
        let node =
            |node: deduction::Node<G>| Node { digit: node.digit.into(), cells: cells(node.cells) };
        let link = |&deduction::Link { cause, effect, strong, branch }| Link {
            cause: node(cause),
            effect: node(effect),
            strong,
            branch,
        };
        let pattern = &deduction.pattern;
        let cages = pattern.sum().into_iter().flat_map(|sum| sum.cages(&geometry));
        Self {
            technique: deduction.technique,
            placements: deduction.placement().into_iter().map(Into::into).collect(),
            eliminations: list(deduction.eliminations),
            houses: houses(pattern.houses()),
            cover_houses: houses(pattern.cover_houses()),
            cages: cages
                .map(|cage| Cage { sum: cage.sum.unsigned_abs(), cells: cells(cage.cells) })
                .collect(),
            cells: cells(pattern.cells()),
            key_cells: cells(pattern.key_cells()),
            sum: pattern.sum().map(|sum| sum.total),
            candidates: list(deduction.candidates),
            links: pattern.links().iter().map(link).collect(),
            text: english::sentences(geometry, deduction),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Explanation {
    pub(super) fn of<G: Geometry>(geometry: G, mut path: Path<G>) -> Self {
        let steps = path.by_ref().map(|deduction| Step::of(geometry, &deduction)).collect();
        Self { steps, beyond: path.beyond() }
    }
}
