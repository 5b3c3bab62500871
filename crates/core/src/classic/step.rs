//! One deduction, in a form that an app can draw.

use std::fmt;

use crate::deduction::{self, Deduction};
use crate::geometry::Classic;
use crate::language::{Language, Wording};
use crate::narration::{self, widen};
use crate::{Candidate, CandidateSet, CellSet, Digit, GraderLimit, HouseSet, Technique, variants};

/// One use of a technique. It displays as English that a player can follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) deduction: Deduction<Classic>,
    // The rest is worked out from the deduction, and kept so that it can be lent.
    houses: [HouseSet; 2],
    cells: [CellSet; 2],
    candidates: CandidateSet,
    links: Vec<Link>,
    placement: Option<Candidate>,
    eliminations: CandidateSet,
}

#[doc(hidden)]
impl From<Deduction<Classic>> for Step {
    fn from(deduction: Deduction<Classic>) -> Self {
        let node =
            |deduction::Node { digit, cells }: deduction::Node<Classic>| Node { digit, cells };
        let link = |&deduction::Link { cause, effect, strong, branch, .. }| Link {
            cause: node(cause),
            effect: node(effect),
            strong,
            branch,
        };
        let pattern = &deduction.pattern;
        let sentences = narration::tell(Classic, &deduction);
        Self {
            houses: [pattern.houses(), narration::cover_houses(Classic, &deduction, &sentences)],
            cells: [pattern.cells(), pattern.key_cells()],
            candidates: CandidateSet(deduction.candidates),
            links: pattern.links().iter().map(link).collect(),
            placement: deduction.placement().map(Into::into),
            eliminations: CandidateSet(deduction.eliminations),
            deduction,
        }
    }
}

impl Step {
    /// The technique.
    pub const fn technique(&self) -> Technique {
        self.deduction.technique
    }

    /// The houses in which the pattern is found.
    pub const fn houses(&self) -> HouseSet {
        self.houses[0]
    }

    /// The other houses that it uses, besides those of its links: the line of a pointing pair, the
    /// cross lines of a fish, and those through which a cell that loses a candidate sees the pattern.
    pub const fn cover_houses(&self) -> HouseSet {
        self.houses[1]
    }

    /// The cells of the pattern.
    pub const fn cells(&self) -> CellSet {
        self.cells[0]
    }

    /// Those of [`Self::cells`] with a role of their own: a pivot, fins, the ends of a chain.
    pub const fn key_cells(&self) -> CellSet {
        self.cells[1]
    }

    /// The candidates that make up the pattern.
    pub const fn candidates(&self) -> &CandidateSet {
        &self.candidates
    }

    /// The links of a chain, in the order of the argument. Empty for other patterns.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The digits that the step enters.
    pub fn placements(&self) -> &[Candidate] {
        self.placement.as_slice()
    }

    /// The candidates that the step removes, not counting those that a placement rules out.
    pub const fn eliminations(&self) -> &CandidateSet {
        &self.eliminations
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentences = narration::tell(Classic, &self.deduction);
        f.write_str(&Language::english().text(&sentences, Wording::Names))
    }
}

/// The claim that a digit is in one of some cells: usually one cell, or up to three in a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Node {
    /// The digit.
    pub digit: Digit,
    /// The cells.
    pub cells: CellSet,
}

impl From<Candidate> for Node {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { digit, cells: CellSet::only(cell) }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = Language::english().any_of(widen::<variants::Cell, _>(self.cells));
        write!(f, "{} in {cells}", self.digit)
    }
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
