//! A step is sound if it removes no true digit and places no false one.

use std::ops::ControlFlow;

use ninefold_core::internal::Position;
use ninefold_core::{Level, Puzzle, Step, Technique};

/// Chains come shortest first, and there can be thousands.
const STEPS_PER_TECHNIQUE: usize = 50;

/// Describes the step if it is unsound.
pub fn verify(puzzle: &Puzzle, step: &Step) -> Result<(), String> {
    let solution = puzzle.solution();
    let is_sound = step.placements().iter().all(|&entry| solution.has(entry))
        && step.eliminations().iter().all(|entry| !solution.has(entry));
    if is_sound { Ok(()) } else { Err(format!("{}: {step}", puzzle.givens())) }
}

/// What one technique finds on its own.
pub fn steps_of(technique: Technique, position: &Position) -> Vec<Step> {
    let mut steps = Vec::new();
    position.for_each_step(technique, |step| {
        steps.push(step);
        if steps.len() < STEPS_PER_TECHNIQUE {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    steps
}

/// Runs every technique alone. Returns the technique of each step that it checked.
pub fn try_each_technique(puzzle: &Puzzle, position: &Position) -> Result<Vec<Technique>, String> {
    let steps = Technique::ALL.iter().flat_map(|&technique| steps_of(technique, position));
    steps.map(|step| verify(puzzle, &step).map(|()| step.technique())).collect()
}

/// Checks the solving path, and tries each technique wherever the path needs more than a single,
/// and at one position in twenty besides.
pub fn try_along_path(puzzle: &Puzzle) -> Result<Vec<Technique>, String> {
    let (mut position, mut checked) = (Position::new(puzzle), Vec::new());
    let offset = puzzle.givens().filled().len();
    for (index, next) in puzzle.explain().steps.iter().enumerate() {
        verify(puzzle, next)?;
        if next.technique().level() > Level::Easy || (index + offset).is_multiple_of(20) {
            checked.extend(try_each_technique(puzzle, &position)?);
        }
        position.apply(next);
    }
    Ok(checked)
}
