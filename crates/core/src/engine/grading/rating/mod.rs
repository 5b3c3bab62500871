//! The rating of Sudoku Explainer 1.2.1, by Nicolas Juillerat: the hardest step on the way when the
//! first kind of step in its order is always taken.

mod chains;
mod direct;
mod exclusion;
mod uniqueness;

use crate::difficulty::{GraderLimit, SeRating, Technique, TechniqueSet};
use crate::engine::classic::ClassicCellSet;
use crate::engine::classic_solver::narrowed;
use crate::engine::deduction::{Deduction, Fact};
use crate::engine::geometry::{CandidateSet, Classic};
use crate::engine::grading::ClassicPuzzle;
use crate::engine::position::Position;
use crate::engine::techniques::cache::SearchCache;
use crate::engine::techniques::singles::SINGLES;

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
enum StepKind {
    /// A technique of the levels, at a fixed rating.
    Plain(Technique, u8),
    /// A technique whose eliminations leave a hidden single at once.
    Direct(Technique, u8),
    UniqueLoops,
    Bug,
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
const ORDER: &[StepKind] = &[
    StepKind::Direct(Technique::Pointing, 17),
    StepKind::Direct(Technique::Claiming, 19),
    StepKind::Direct(Technique::HiddenPair, 20),
    StepKind::Plain(Technique::NakedSingle, NAKED_SINGLE),
    StepKind::Direct(Technique::HiddenTriple, 25),
    StepKind::Plain(Technique::Pointing, 26),
    StepKind::Plain(Technique::Claiming, 28),
    StepKind::Plain(Technique::NakedPair, 30),
    StepKind::Plain(Technique::XWing, 32),
    StepKind::Plain(Technique::HiddenPair, 34),
    StepKind::Plain(Technique::NakedTriple, 36),
    StepKind::Plain(Technique::Swordfish, 38),
    StepKind::Plain(Technique::HiddenTriple, HIDDEN_TRIPLE),
    StepKind::Plain(Technique::XyWing, 42),
    StepKind::Plain(Technique::XyzWing, 44),
    StepKind::UniqueLoops,
    StepKind::Plain(Technique::NakedQuad, 50),
    StepKind::Plain(Technique::Jellyfish, 52),
    StepKind::Plain(Technique::HiddenQuad, 54),
    StepKind::Bug,
    StepKind::AlignedExclusion(2, 62),
    StepKind::Chains,
    StepKind::AlignedExclusion(3, 75),
    StepKind::Forcing(&[Technique::Nishio], 75),
    StepKind::Forcing(&[Technique::CellForcingChain, Technique::RegionForcingChain], 80),
    StepKind::Forcing(&[Technique::DynamicForcingChain], 85),
];

/// Where kinds of step have found nothing, and need not look again.
struct Tried {
    plain: SearchCache<Classic>,
    /// The candidates when aligned pairs, and triples, last found nothing.
    aligned: [Option<CandidateSet<Classic>>; 2],
}

impl StepKind {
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
            Self::Bug => uniqueness::bug(position),
            Self::AlignedExclusion(size, tenths) => {
                let (last, now) = (&mut tried.aligned[size - 2], *position.candidates());
                let changed = last.map_or(ClassicCellSet::ALL, |last| (last - now).cells());
                let gone = exclusion::aligned(position, size, changed);
                *last = if gone.is_none() { Some(now) } else { *last };
                gone.map(|gone| Progress::removing(tenths, gone))
            }
            Self::Chains => chains::alternating(position, so_far),
            Self::Forcing(techniques, base) => chains::forcing(position, techniques, base, so_far),
        }
    }
}

pub(super) fn rate(puzzle: &ClassicPuzzle) -> Result<SeRating, GraderLimit> {
    let hidden_singles = HIDDEN_SINGLES.into_iter().map(|(technique, _)| technique).collect();
    let mut position = puzzle.start();
    let mut tried = Tried { plain: SearchCache::new(), aligned: [None; 2] };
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
            return Ok(SeRating::from_tenths(rating));
        }
        let found =
            ORDER.iter().find_map(|kind| Some((kind, kind.find(&position, &mut tried, rating)?)));
        let (kind, progress) = found.ok_or(GraderLimit::Techniques)?;
        forcing_steps += usize::from(matches!(kind, StepKind::Forcing(..)));
        if forcing_steps > GraderLimit::FORCING_STEPS {
            return Err(GraderLimit::WorkBudget);
        }
        debug_assert!(
            progress.placements.iter().all(|entry| puzzle.solution.get(entry.cell) == entry.digit)
        );
        debug_assert!(
            !progress
                .eliminations
                .iter()
                .any(|entry| puzzle.solution.get(entry.cell) == entry.digit)
        );
        rating = rating.max(progress.tenths);
        position.place_all(&progress.placements);
        position.eliminate(&progress.eliminations);
    }
}
