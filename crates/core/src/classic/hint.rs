use crate::geometry::{CandidateSet, Classic};
use crate::hinting::{self, Advice};
use crate::{CellSet, GraderLimit, Grid, HintDetail, House, PlayError, Puzzle, Step, variants};

/// What a player should do next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// These cells hold wrong digits, which must go first.
    Mistakes(CellSet),
    /// The last step places a digit, and needs every step before it.
    Steps(Vec<Step>),
    /// There is nothing left to do.
    Solved,
    /// No step was found. This never happens with a generated puzzle.
    Beyond(GraderLimit),
}

impl Hint {
    /// The house in which the first step is to be seen.
    pub fn location(&self) -> Option<House> {
        let Self::Steps(steps) = self else { return None };
        steps.first()?.deduction.location(Classic)
    }

    /// The hint in English, giving away no more than `detail`.
    pub fn text(&self, detail: HintDetail) -> String {
        let advice = match self.clone() {
            Self::Mistakes(cells) => Advice::Mistakes(cells),
            Self::Steps(steps) => {
                Advice::Steps(steps.into_iter().map(|step| step.deduction).collect())
            }
            Self::Solved => Advice::Solved,
            Self::Beyond(limit) => Advice::Beyond(limit),
        };
        // The words need none of the digits on the board.
        variants::Hint::of(Classic, &CandidateSet::new(), &advice).text(detail)
    }

    pub(super) fn of(advice: Advice<Classic>) -> Self {
        match advice {
            Advice::Mistakes(cells) => Self::Mistakes(cells),
            Advice::Steps(steps) => Self::Steps(steps.into_iter().map(Step::from).collect()),
            Advice::Solved => Self::Solved,
            Advice::Beyond(limit) => Self::Beyond(limit),
        }
    }
}

impl Puzzle {
    /// The hint for `board`, which holds the givens and the play so far.
    ///
    /// It uses no technique above the puzzle's level. Candidates are worked out from the digits.
    pub fn hint(&self, board: &Grid) -> Result<Hint, PlayError> {
        self.check_board(board)?;
        Ok(Hint::of(self.advise(board)))
    }

    pub(crate) fn advise(&self, board: &Grid) -> Advice<Classic> {
        hinting::advise(self.start(), &self.solution().grid().placed(), &board.placed())
    }
}
