//! The rating of Sudoku Explainer 1.2.1, by Nicolas Juillerat: the hardest step on the way when the
//! first kind of step in its order is always taken.

mod chains;
mod direct;
mod exclusion;
mod uniqueness;

use std::fmt;

use super::GraderLimit;
use crate::deduction::{Deduction, Fact};
use crate::geometry::{CandidateSet, Classic};
use crate::position::Position;
use crate::solver::narrowed;
use crate::techniques::memory::Memory;
use crate::techniques::singles::SINGLES;
use crate::{CellSet, Puzzle, Technique, TechniqueSet};

/// A rating on Sudoku Explainer's scale, such as 7.2.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeRating(u8);

impl SeRating {
    /// The rating that is this many tenths.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }
}

impl From<SeRating> for f64 {
    fn from(rating: SeRating) -> Self {
        f64::from(rating.0) / 10.0
    }
}

impl fmt::Display for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl fmt::Debug for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What one kind of step achieves, and its rating in tenths.
#[derive(Clone, Copy)]
struct Progress {
    tenths: u8,
    placements: CandidateSet<Classic>,
    eliminations: CandidateSet<Classic>,
}

impl Progress {
    fn placing(tenths: u8, placements: CandidateSet<Classic>) -> Self {
        Self { tenths, placements, eliminations: CandidateSet::new() }
    }

    fn removing(tenths: u8, eliminations: CandidateSet<Classic>) -> Self {
        Self { tenths, placements: CandidateSet::new(), eliminations }
    }

    fn of_step(tenths: u8, step: &Deduction<Classic>) -> Self {
        Self {
            tenths,
            placements: step.placement().into_iter().collect(),
            eliminations: step.eliminations,
        }
    }

    fn of_fact(tenths: u8, fact: Fact<Classic>) -> Self {
        let candidate = [fact.candidate].into_iter().collect();
        if fact.holds {
            Self::placing(tenths, candidate)
        } else {
            Self::removing(tenths, candidate)
        }
    }
}

/// One kind of step.
#[derive(Clone, Copy)]
enum Rung {
    /// A technique of the levels, at a fixed rating.
    Plain(Technique, u8),
    /// A technique whose eliminations leave a hidden single at once.
    Direct(Technique, u8),
    UniqueLoops,
    Grave,
    AlignedExclusion(usize, u8),
    Chains,
    /// Forcing chains, and their rating before length is added.
    Forcing(&'static [Technique], u8),
}

const HIDDEN_SINGLES: [(Technique, u8); 3] = [
    (Technique::FullHouse, 10),
    (Technique::HiddenSingleBox, 12),
    (Technique::HiddenSingleLine, 15),
];

const NAKED_SINGLE: u8 = 23;
/// The hardest technique that has a direct form.
const HIDDEN_TRIPLE: u8 = 40;

/// What is tried after the hidden singles, in order.
const LADDER: &[Rung] = &[
    Rung::Direct(Technique::Pointing, 17),
    Rung::Direct(Technique::Claiming, 19),
    Rung::Direct(Technique::HiddenPair, 20),
    Rung::Plain(Technique::NakedSingle, NAKED_SINGLE),
    Rung::Direct(Technique::HiddenTriple, 25),
    Rung::Plain(Technique::Pointing, 26),
    Rung::Plain(Technique::Claiming, 28),
    Rung::Plain(Technique::NakedPair, 30),
    Rung::Plain(Technique::XWing, 32),
    Rung::Plain(Technique::HiddenPair, 34),
    Rung::Plain(Technique::NakedTriple, 36),
    Rung::Plain(Technique::Swordfish, 38),
    Rung::Plain(Technique::HiddenTriple, HIDDEN_TRIPLE),
    Rung::Plain(Technique::XyWing, 42),
    Rung::Plain(Technique::XyzWing, 44),
    Rung::UniqueLoops,
    Rung::Plain(Technique::NakedQuad, 50),
    Rung::Plain(Technique::Jellyfish, 52),
    Rung::Plain(Technique::HiddenQuad, 54),
    Rung::Grave,
    Rung::AlignedExclusion(2, 62),
    Rung::Chains,
    Rung::AlignedExclusion(3, 75),
    Rung::Forcing(&[Technique::Nishio], 75),
    Rung::Forcing(&[Technique::CellForcingChain, Technique::RegionForcingChain], 80),
    Rung::Forcing(&[Technique::DynamicForcingChain], 85),
];

/// Where rungs have found nothing, and need not look again.
struct Tried {
    plain: Memory<Classic>,
    /// The candidates when aligned pairs, and triples, last found nothing.
    aligned: [Option<CandidateSet<Classic>>; 2],
}

impl Rung {
    /// `so_far` is the rating already reached.
    fn find(self, position: &Position<Classic>, tried: &mut Tried, so_far: u8) -> Option<Progress> {
        match self {
            // `rate` has made all of these already, with the solver.
            Self::Plain(Technique::NakedSingle | Technique::Pointing | Technique::Claiming, _)
                if so_far >= HIDDEN_TRIPLE =>
            {
                None
            }
            Self::Plain(technique, tenths) => tried
                .plain
                .next_step(position, TechniqueSet::only(technique))
                .map(|step| Progress::of_step(tenths, &step)),
            // The plain form finds the same, and can no longer raise the rating.
            Self::Direct(..) if so_far >= HIDDEN_TRIPLE => None,
            Self::Direct(technique, tenths) => direct::single_after(position, technique)
                .map(|single| Progress::placing(tenths, single)),
            Self::UniqueLoops => uniqueness::unique_loop(position),
            Self::Grave => uniqueness::grave(position),
            Self::AlignedExclusion(size, tenths) => {
                let (last, now) = (&mut tried.aligned[size - 2], *position.candidates());
                let changed = last.map_or(CellSet::ALL, |last| (last - now).cells());
                let gone = exclusion::aligned(position, size, changed);
                *last = if gone.is_none() { Some(now) } else { *last };
                gone.map(|gone| Progress::removing(tenths, gone))
            }
            Self::Chains => chains::alternating(position, so_far),
            Self::Forcing(techniques, base) => chains::forcing(position, techniques, base, so_far),
        }
    }
}

pub(super) fn rate(puzzle: &Puzzle) -> Result<SeRating, GraderLimit> {
    let hidden_singles = HIDDEN_SINGLES.into_iter().map(|(technique, _)| technique).collect();
    let mut position = puzzle.start();
    let mut tried = Tried { plain: Memory::new(), aligned: [None; 2] };
    let (mut rating, mut forcing_steps) = (10, 0);
    loop {
        // From here on the order of singles and locked candidates decides nothing.
        if rating >= HIDDEN_TRIPLE {
            let possibilities = *position.placed() | *position.candidates();
            position = Position::of_possibilities(Classic, &narrowed(&possibilities));
        }
        // Once naked singles cannot raise the rating, they go in bulk too.
        let used =
            position.place_singles(if rating >= NAKED_SINGLE { SINGLES } else { hidden_singles });
        rating = HIDDEN_SINGLES
            .iter()
            .filter(|(technique, _)| used.contains(*technique))
            .fold(rating, |most, &(_, tenths)| most.max(tenths));
        if position.is_solved() {
            return Ok(SeRating(rating));
        }
        let found =
            LADDER.iter().find_map(|rung| Some((rung, rung.find(&position, &mut tried, rating)?)));
        let (rung, progress) = found.ok_or(GraderLimit::Techniques)?;
        forcing_steps += usize::from(matches!(rung, Rung::Forcing(..)));
        if forcing_steps > GraderLimit::FORCING_STEPS {
            return Err(GraderLimit::WorkBudget);
        }
        debug_assert!(progress.placements.iter().all(|entry| puzzle.solution().has(entry.into())));
        debug_assert!(
            !progress.eliminations.iter().any(|entry| puzzle.solution().has(entry.into()))
        );
        rating = rating.max(progress.tenths);
        position.place_all(&progress.placements);
        position.eliminate(&progress.eliminations);
    }
}
