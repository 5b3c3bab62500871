//! One deduction, in a form that an app can draw.

use crate::techniques::forcing::Fact;
use crate::{Candidate, CandidateSet, CellSet, Digit, DigitSet, HouseSet, Technique};

/// One use of a technique. It displays as an English sentence that a player can follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) technique: Technique,
    pub(crate) houses: HouseSet,
    pub(crate) cover_houses: HouseSet,
    pub(crate) cells: CellSet,
    pub(crate) key_cells: CellSet,
    /// A second group of cells: the other almost locked set, or the subset beside a rectangle.
    pub(crate) partner_cells: CellSet,
    pub(crate) digits: DigitSet,
    /// The digits with a role of their own, for the sentence.
    pub(crate) key_digits: DigitSet,
    pub(crate) candidates: CandidateSet,
    pub(crate) links: Vec<Link>,
    /// What each branch of a forcing chain supposes.
    pub(crate) cases: Vec<Fact>,
    pub(crate) placement: Option<Candidate>,
    pub(crate) eliminations: CandidateSet,
    /// All that the pattern rules out, whether or not it was still a candidate.
    pub(crate) targets: CandidateSet,
    /// What must be gone for the pattern to hold. With `targets`, it lets a step be replayed in
    /// another position.
    pub(crate) needs_gone: CandidateSet,
}

impl Step {
    pub(crate) const fn of(technique: Technique) -> Self {
        Self {
            technique,
            houses: HouseSet::EMPTY,
            cover_houses: HouseSet::EMPTY,
            cells: CellSet::EMPTY,
            key_cells: CellSet::EMPTY,
            partner_cells: CellSet::EMPTY,
            digits: DigitSet::EMPTY,
            key_digits: DigitSet::EMPTY,
            candidates: CandidateSet::EMPTY,
            links: Vec::new(),
            cases: Vec::new(),
            placement: None,
            eliminations: CandidateSet::EMPTY,
            targets: CandidateSet::EMPTY,
            needs_gone: CandidateSet::EMPTY,
        }
    }

    /// The technique.
    pub const fn technique(&self) -> Technique {
        self.technique
    }

    /// The houses in which the pattern is found.
    pub const fn houses(&self) -> HouseSet {
        self.houses
    }

    /// The houses that the pattern clears: the line of a pointing pair, the cross lines of a fish.
    pub const fn cover_houses(&self) -> HouseSet {
        self.cover_houses
    }

    /// The cells of the pattern.
    pub const fn cells(&self) -> CellSet {
        self.cells
    }

    /// Those of [`Self::cells`] with a role of their own: a pivot, fins, the ends of a chain.
    pub const fn key_cells(&self) -> CellSet {
        self.key_cells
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

impl Node {
    pub(crate) fn candidates(self) -> CandidateSet {
        CandidateSet::of_digit(self.digit, self.cells)
    }

    /// The candidates that are false if this is true.
    pub(crate) fn excludes(self) -> CandidateSet {
        let own_cell = if self.cells.single().is_some() { self.cells } else { CellSet::EMPTY };
        let mut excluded = CandidateSet::product(DigitSet::ALL, own_cell);
        excluded[self.digit] = self.cells.common_peers();
        excluded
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
