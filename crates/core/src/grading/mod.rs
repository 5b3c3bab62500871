//! How hard a puzzle is. Every variant has levels, and a classic puzzle has a rating and a time too.

mod effort;
mod path;
mod rating;
mod rivals;
mod time;

pub use self::effort::Effort;
pub use self::path::GraderLimit;
pub(crate) use self::path::Path;
pub use self::rating::SeRating;
pub use self::time::TimeModel;
use crate::deduction::Deduction;
use crate::geometry::{Classic, Geometry};
use crate::position::Position;
use crate::{Explanation, Level, Puzzle, Step, Technique, TechniqueSet};

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The level of the hardest technique on the solving path.
    pub level: Level,
    /// The techniques of the solving path, as far as it goes.
    pub techniques: TechniqueSet,
    /// How long a typical player takes. Only a classic puzzle has it.
    pub expected_seconds: Option<u32>,
    /// The rating on Sudoku Explainer 1.2.1's scale. Only a classic puzzle has it.
    pub se_rating: Option<SeRating>,
    /// What stopped the grader, if anything did.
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

/// The steps of a solving path that are neither singles nor a cage's combinations. Those between them
/// follow in any order.
pub(crate) struct Outline<G: Geometry> {
    techniques: TechniqueSet,
    steps: Vec<Deduction<G>>,
    beyond: Option<GraderLimit>,
}

impl<G: Geometry> Outline<G> {
    /// Follows the solving path for as long as the techniques up to `hardest` last.
    pub(crate) fn new(start: Position<G>, hardest: Level) -> Self {
        // A path that is finished ends with a full house.
        let last = Some(Technique::FullHouse).filter(|_| !start.is_solved());
        let (mut path, mut used) = (Path::new(start, hardest), last.into_iter().collect());
        let steps = std::iter::from_fn(|| path.skip_routine(&mut used)).collect();
        Self { techniques: used, steps, beyond: path.beyond() }
    }

    /// Whether it reaches the solution, needs this level, and uses this technique.
    pub(crate) fn is_of(&self, level: Level, technique: Option<Technique>) -> bool {
        let is_used = technique.is_none_or(|technique| self.techniques.contains(technique));
        self.beyond.is_none() && self.techniques.level() == level && is_used
    }

    /// The level and the techniques. `start` gives the first position again, should it be needed.
    pub(crate) fn grade(&self, start: impl FnOnce() -> Position<G>) -> Grade {
        if self.beyond.is_none() {
            return Grade::new(self.techniques.level(), self.techniques, Grade::VERSION);
        }
        // The path never reached its last full house, so see whether it has any.
        let mut path = Path::routine(start());
        let mut techniques = self.techniques.without(Technique::FullHouse);
        for step in self.steps.iter().map(Some).chain([None]) {
            techniques |= path.by_ref().map(|step| step.technique).collect();
            step.inspect(|step| path.make(step));
        }
        Grade { beyond: self.beyond, ..Grade::new(Level::Extreme, techniques, Grade::VERSION) }
    }
}

impl Puzzle {
    /// Grades the puzzle. One that is beyond the grader is [`Level::Extreme`], and says so.
    pub fn grade(&self) -> Grade {
        self.full_grade(&Outline::new(self.start(), Level::Extreme))
    }

    /// The grade, if the puzzle is of this level and uses this technique. It gives up early if not.
    #[doc(hidden)]
    pub fn grade_if(&self, level: Level, technique: Option<Technique>) -> Option<Grade> {
        let outline = Outline::new(self.start(), level);
        outline.is_of(level, technique).then(|| self.full_grade(&outline))
    }

    /// Solves the puzzle step by step, as a person would.
    pub fn explain(&self) -> Explanation {
        let mut path = Path::new(self.start(), Level::Extreme);
        Explanation { steps: path.by_ref().map(Step::from).collect(), beyond: path.beyond() }
    }

    fn full_grade(&self, outline: &Outline<Classic>) -> Grade {
        let mut grade = outline.grade(|| self.start());
        if grade.beyond.is_none() {
            grade.expected_seconds =
                Some(TimeModel::FITTED.seconds(&Effort::along(self, outline)).round() as u32);
            match rating::rate(self) {
                Ok(rating) => grade.se_rating = Some(rating),
                Err(limit) => grade.beyond = Some(limit),
            }
        }
        grade
    }
}
