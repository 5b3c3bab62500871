//! A step is sound if it removes no true digit and places no false one.

use std::ops::ControlFlow;

use ninefold_core::internal::{Classic, Deduction, Geometry, Position};
use ninefold_core::variants::{Candidate, CellSet, Grid, Hint, Puzzle, Step};
use ninefold_core::{Level, Technique};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Chains come shortest first, and there can be thousands.
const STEPS_PER_TECHNIQUE: usize = 50;

/// The technique of each step that was checked, or a description of an unsound one.
pub type Checked = Result<Vec<Technique>, String>;

/// What one technique finds on its own.
pub fn steps_of<G: Geometry>(technique: Technique, position: &Position<G>) -> Vec<Deduction<G>> {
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

/// Checks the solving path, and tries each technique wherever the path needs more than a single,
/// and at one position in twenty besides.
pub fn try_along_path(puzzle: &Puzzle) -> Checked {
    match puzzle.to_classic() {
        Some(classic) => Trial::new(puzzle, Classic, classic.start()).along_path(),
        None => Trial::new(puzzle, puzzle.layout(), puzzle.start()).along_path(),
    }
}

/// Strikes false candidates at random until none is left, and tries each technique on the way. That
/// makes patterns which no solving path would meet.
pub fn try_while_thinning(puzzle: &Puzzle, seed: u64) -> Checked {
    match puzzle.to_classic() {
        Some(classic) => Trial::new(puzzle, Classic, classic.start()).while_thinning(seed),
        None => Trial::new(puzzle, puzzle.layout(), puzzle.start()).while_thinning(seed),
    }
}

struct Trial<'a, G: Geometry> {
    puzzle: &'a Puzzle,
    geometry: G,
    position: Position<G>,
    checked: Vec<Technique>,
}

impl<'a, G: Geometry> Trial<'a, G> {
    fn new(puzzle: &'a Puzzle, geometry: G, position: Position<G>) -> Self {
        Self { puzzle, geometry, position, checked: Vec::new() }
    }

    fn along_path(mut self) -> Checked {
        let (mut index, mut last) = (self.puzzle.givens().filled().len(), Level::Beginner);
        while let Some(next) = self.position.next_step(self.geometry.techniques()) {
            self.verify(&next)?;
            // A Killer takes a hundred of these, mostly in runs.
            let is_routine =
                next.technique() == Technique::CageCombinations && last == Level::Medium;
            last = next.technique().level();
            if last > Level::Easy && !is_routine || index.is_multiple_of(20) {
                self.try_each_technique()?;
            }
            self.position.apply(&next);
            index += 1;
        }
        Ok(self.checked)
    }

    fn while_thinning(mut self, seed: u64) -> Checked {
        let (puzzle, mut rng) = (self.puzzle, Xoshiro256PlusPlus::seed_from_u64(seed));
        let wrong = |position: &Position<G>| {
            position.candidates().iter().filter(|&one| !is_true(puzzle, one.into()))
        };
        while wrong(&self.position).next().is_some() {
            self.try_each_technique()?;
            self.position
                .eliminate(&wrong(&self.position).filter(|_| rng.random_bool(0.12)).collect());
            while let Some(single) = steps_of(Technique::NakedSingle, &self.position).first() {
                self.position.apply(single);
            }
        }
        Ok(self.checked)
    }

    fn try_each_technique(&mut self) -> Result<(), String> {
        for technique in self.geometry.techniques().iter() {
            for step in steps_of(technique, &self.position) {
                self.verify(&step)?;
                self.checked.push(technique);
            }
        }
        Ok(())
    }

    fn verify(&self, step: &Deduction<G>) -> Result<(), String> {
        let is_sound = step.placement().is_none_or(|entry| is_true(self.puzzle, entry.into()))
            && step.eliminations().iter().all(|entry| !is_true(self.puzzle, entry.into()));
        if is_sound {
            Ok(())
        } else {
            Err(format!(
                "{:?}: {}",
                self.puzzle,
                Step::of(self.geometry, self.position.placed(), step)
            ))
        }
    }
}

/// Follows hints to the end: from the givens, and from the givens with a few right digits at random.
pub fn follow_hints(puzzle: &Puzzle, seed: u64) -> Result<(), String> {
    let (level, mut rng) = (puzzle.grade().level, Xoshiro256PlusPlus::seed_from_u64(seed));
    for share in [0.0, 0.03, 0.15] {
        let extra = puzzle.solution().filled().iter().filter(|_| rng.random_bool(share)).collect();
        let mut board = puzzle.solution().keeping(puzzle.givens().filled() | extra);
        while board != *puzzle.solution() {
            let hint = puzzle.hint(&board);
            let steps = hint.as_ref().map_or(&[][..], Hint::steps);
            let is_good = follow_from_the_board(puzzle, &board, steps)
                && steps
                    .iter()
                    .all(|step| step.technique.level() <= level && is_right(puzzle, step));
            let entry = steps.last().and_then(|step| step.placements.first());
            let entry = entry.filter(|entry| is_good && board.get(entry.cell).is_none());
            let entry = entry.ok_or_else(|| format!("{puzzle:?} at {board} gave {hint:?}"))?;
            board.set(entry.cell, Some(entry.digit));
        }
    }
    Ok(())
}

/// Whether each step removes only candidates that the player still has, and a law of leftovers only
/// digits that the other side visibly lacks.
fn follow_from_the_board(puzzle: &Puzzle, board: &Grid, steps: &[Step]) -> bool {
    let mut gone = Vec::new();
    steps.iter().all(|step| {
        let is_left = |one: Candidate| match board.get(one.cell) {
            Some(digit) => digit == one.digit,
            None => puzzle.layout().conflicts(board, one).is_empty() && !gone.contains(&one),
        };
        let is_lacking = |one: Candidate| {
            let other = if step.key_cells.contains(one.cell) {
                step.cells - step.key_cells
            } else {
                step.key_cells
            };
            step.technique != Technique::LawOfLeftovers
                || !other.iter().any(|cell| is_left(Candidate { cell, ..one }))
        };
        let follows = step.eliminations.iter().all(|&one| is_left(one) && is_lacking(one));
        gone.extend(&step.eliminations);
        follows
    })
}

/// Whether the step does something, and the solution bears out all that it says.
pub fn is_right(puzzle: &Puzzle, step: &Step) -> bool {
    let total = |cells: CellSet| {
        puzzle
            .solution()
            .keeping(cells)
            .entries()
            .map(|entry| i32::from(entry.digit.get()))
            .sum::<i32>()
    };
    step.placements.len() + step.eliminations.len() > 0
        && step.placements.iter().all(|&entry| is_true(puzzle, entry))
        && step.eliminations.iter().all(|&entry| !is_true(puzzle, entry))
        && step.sum.is_none_or(|sum| total(step.cells) - 2 * total(step.key_cells) == sum)
}

fn is_true(puzzle: &Puzzle, candidate: Candidate) -> bool {
    puzzle.solution().get(candidate.cell) == Some(candidate.digit)
}
