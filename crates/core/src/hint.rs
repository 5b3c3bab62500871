//! Hints: the run of steps that leads to the next digit.

use crate::grading::Path;
use crate::position::Position;
use crate::techniques::singles::SINGLES;
use crate::techniques::{GO_ON, STOP};
use crate::{
    CandidateSet, CellSet, GraderLimit, Grid, House, HouseKind, Level, PlayError, Puzzle, Step,
    TechniqueSet,
};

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

/// How much of a hint to give away. Each includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HintDetail {
    /// A house to look at.
    Location,
    /// The techniques to use.
    Technique,
    /// The steps.
    Full,
}

impl Hint {
    /// The house in which the first step is to be seen.
    pub fn location(&self) -> Option<House> {
        let Self::Steps(steps) = self else { return None };
        let step = steps.first()?;
        step.houses
            .first()
            .or_else(|| Some(step.key_cells.first().or(step.cells.first())?.house(HouseKind::Box)))
    }
}

impl Puzzle {
    /// The hint for `board`, which holds the givens and the play so far.
    ///
    /// It uses no technique above the puzzle's level. Candidates are worked out from the digits.
    pub fn hint(&self, board: &Grid) -> Result<Hint, PlayError> {
        self.check_board(board)?;
        Ok(self.hint_for_checked(board))
    }

    pub(crate) fn hint_for_checked(&self, board: &Grid) -> Hint {
        let wrong_cells = self.wrong_cells(board);
        if board == self.solution().grid() {
            Hint::Solved
        } else if !wrong_cells.is_empty() {
            Hint::Mistakes(wrong_cells)
        } else {
            self.steps_to_a_digit(board).map_or_else(Hint::Beyond, |steps| {
                Hint::Steps(prune(&Position::of_grid(board), steps))
            })
        }
    }

    fn steps_to_a_digit(&self, board: &Grid) -> Result<Vec<Step>, GraderLimit> {
        // Up to hard, more right digits never call for a harder technique, so the level is not needed.
        let mut path = Path::new(board, TechniqueSet::up_to(Level::Hard));
        let mut steps = Vec::new();
        if take_to_placement(&mut path, &mut steps) {
            return Ok(steps);
        }
        let own = self.explain();
        let techniques: TechniqueSet = own.steps.iter().map(Step::technique).collect();
        path.techniques = TechniqueSet::up_to(if own.beyond.is_some() {
            Level::Extreme
        } else {
            techniques.level()
        });
        if take_to_placement(&mut path, &mut steps) {
            return Ok(steps);
        }
        // A right digit can hide a pattern that the puzzle needs, but the pattern's conclusion stands.
        steps.clear();
        let still_useful =
            |step: &Step| step.placement.is_none_or(|entry| board.get(entry.cell).is_none());
        if take_to_placement(own.steps.into_iter().filter(still_useful), &mut steps) {
            return Ok(steps);
        }
        Err(path.beyond().unwrap_or(GraderLimit::Techniques))
    }
}

/// Appends steps up to the first that places a digit, and tells whether there was one.
fn take_to_placement(from: impl Iterator<Item = Step>, steps: &mut Vec<Step>) -> bool {
    for step in from {
        steps.push(step);
        if steps[steps.len() - 1].placement.is_some() {
            return true;
        }
    }
    false
}

/// Drops each step that the placement can do without. The latest go first, so that a step which
/// only served a dropped one goes too.
fn prune(start: &Position, mut steps: Vec<Step>) -> Vec<Step> {
    for index in (0..steps.len() - 1).rev() {
        let others = steps[..index].iter().chain(&steps[index + 1..]);
        if replay(start, others).is_some() {
            steps.remove(index);
        }
    }
    replay(start, steps.iter()).unwrap_or(steps)
}

/// The steps as they read when made in this order from `start`, if each holds.
fn replay<'a>(start: &Position, steps: impl Iterator<Item = &'a Step>) -> Option<Vec<Step>> {
    let mut position = start.clone();
    steps
        .map(|step| {
            let step = if SINGLES.contains(step.technique) {
                same_single(&position, step)
            } else {
                same_pattern(&position, step)
            }?;
            position.apply(&step);
            Some(step)
        })
        .collect()
}

/// The easiest single with the same placement.
fn same_single(position: &Position, single: &Step) -> Option<Step> {
    SINGLES.iter().find_map(|technique| {
        let mut found = None;
        position.for_each_step(technique, |step| {
            found = Some(step).filter(|step| step.placement == single.placement);
            if found.is_some() { STOP } else { GO_ON }
        });
        found
    })
}

fn same_pattern(position: &Position, step: &Step) -> Option<Step> {
    let present = *position.candidates();
    if step.needs_gone.intersects(&present) {
        return None;
    }
    let mut step = Step { eliminations: step.targets & present, ..step.clone() };
    // Candidates that a dropped step had removed may belong to the pattern again.
    if !step.cover_houses.is_empty() {
        step.cells |= (CandidateSet::product(step.digits, step.houses.cells()) & present).cells();
    }
    if step.links.is_empty() {
        step.candidates =
            step.candidates | CandidateSet::product(step.digits, step.cells) & present;
    }
    Some(step)
}
