//! How hard a puzzle is, on three scales.

mod effort;
mod path;
mod rating;
mod sieve;
mod sight;
mod time;

pub use self::effort::Effort;
pub use self::path::GraderLimit;
pub(crate) use self::path::Path;
pub use self::rating::SeRating;
pub use self::time::TimeModel;
use crate::{Level, Puzzle, Step, Technique, TechniqueSet};

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The level of the hardest technique on the solving path.
    pub level: Level,
    /// The techniques of the solving path, as far as it goes.
    pub techniques: TechniqueSet,
    /// How long a typical player takes.
    pub expected_seconds: Option<u32>,
    /// The rating on Sudoku Explainer 1.2.1's scale.
    pub se_rating: Option<SeRating>,
    /// Why a number is missing, if one is.
    pub beyond: Option<GraderLimit>,
    /// The [`Grade::VERSION`] of the grader that made this grade.
    pub version: u32,
}

impl Grade {
    /// Rises whenever a release grades any puzzle differently.
    pub const VERSION: u32 = 1;

    /// A grade with no numbers, to fill in from storage.
    pub const fn new(level: Level, techniques: TechniqueSet, version: u32) -> Self {
        Self { level, techniques, expected_seconds: None, se_rating: None, beyond: None, version }
    }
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

/// The steps of a solving path that are not singles. The singles between them follow in any order.
#[derive(Clone, Debug)]
pub struct Outline {
    techniques: TechniqueSet,
    steps: Vec<Step>,
    beyond: Option<GraderLimit>,
}

impl Outline {
    /// Follows the solving path for as long as these techniques last.
    pub fn new(puzzle: &Puzzle, techniques: TechniqueSet) -> Self {
        let mut path = Path::new(puzzle.givens(), techniques);
        // A path that is finished ends with a full house.
        let (mut used, mut steps) = (TechniqueSet::only(Technique::FullHouse), Vec::new());
        loop {
            path.place_singles(&mut used);
            let Some(step) = path.next() else { break };
            used.insert(step.technique);
            steps.push(step);
        }
        Self { techniques: used, steps, beyond: path.beyond() }
    }

    /// The puzzle's level, if the path reached the solution.
    pub fn level(&self) -> Option<Level> {
        self.beyond.is_none().then(|| self.techniques.level())
    }

    /// The techniques used, and the full house with which any finished path ends.
    pub fn techniques(&self) -> TechniqueSet {
        self.techniques
    }

    /// The grade of the puzzle that this outlines.
    pub fn grade(&self, puzzle: &Puzzle) -> Grade {
        let mut grade =
            Grade::new(self.level().unwrap_or(Level::Extreme), self.techniques, Grade::VERSION);
        grade.beyond = self.beyond;
        if self.beyond.is_some() || puzzle.givens() == puzzle.solution().grid() {
            grade.techniques = puzzle.explain().steps.iter().map(Step::technique).collect();
        }
        if self.beyond.is_none() {
            grade.expected_seconds =
                Some(TimeModel::FITTED.seconds(&Effort::new(puzzle, self)).round() as u32);
            match rating::rate(puzzle) {
                Ok(rating) => grade.se_rating = Some(rating),
                Err(limit) => grade.beyond = Some(limit),
            }
        }
        grade
    }
}

impl Puzzle {
    /// Grades the puzzle. One that is beyond the grader is [`Level::Extreme`], and says so.
    pub fn grade(&self) -> Grade {
        Outline::new(self, TechniqueSet::ALL).grade(self)
    }

    /// Solves the puzzle step by step, as a person would.
    pub fn explain(&self) -> Explanation {
        let mut path = Path::new(self.givens(), TechniqueSet::ALL);
        Explanation { steps: path.by_ref().collect(), beyond: path.beyond() }
    }
}
