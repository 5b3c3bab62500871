//! No step removes a true digit or places a false one, and hints finish a puzzle.

use std::ops::ControlFlow;

use ninefold_core::internal::Position;
use ninefold_core::{Grid, Hint, Level, Puzzle, Step, Technique, TechniqueSet};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::Report;

/// Chains come shortest first, and there can be thousands.
const STEPS_PER_TECHNIQUE: usize = 50;
/// Hints are followed on one puzzle in this many.
const HINTED: usize = 5;

pub(crate) fn check(puzzles: &[Puzzle], kind: &str, report: &mut Report) {
    let results: Vec<_> = puzzles.par_iter().map(try_each_technique).collect();
    let faults: Vec<String> = results.iter().filter_map(|result| result.clone().err()).collect();
    let tried = results.iter().flatten();
    let (steps, used) =
        tried.fold((0, TechniqueSet::EMPTY), |all, one| (all.0 + one.0, all.1 | one.1));
    let claim = format!(
        "{steps} steps of {} techniques, each run alone, are sound on {kind} puzzles",
        used.len()
    );
    report.none_of(&faults, puzzles.len(), &claim);

    let hinted: Vec<_> =
        puzzles.iter().step_by(HINTED).filter(|one| one.grade().beyond.is_none()).collect();
    let faults: Vec<String> = hinted
        .par_iter()
        .enumerate()
        .filter_map(|(seed, one)| follow_hints(one, seed).err())
        .collect();
    report.none_of(&faults, hinted.len(), &format!("hints within the level finish {kind} puzzles"));
}

fn verify(puzzle: &Puzzle, step: &Step) -> Result<(), String> {
    let solution = puzzle.solution();
    let is_sound = step.placements().iter().all(|&entry| solution.has(entry))
        && step.eliminations().iter().all(|entry| !solution.has(entry));
    if is_sound { Ok(()) } else { Err(format!("{}: {step}", puzzle.givens())) }
}

/// Checks the solving path, and runs every technique alone wherever the path needs more than a
/// single, and at one position in twenty besides.
fn try_each_technique(puzzle: &Puzzle) -> Result<(usize, TechniqueSet), String> {
    let (mut position, mut count, mut used) = (Position::new(puzzle), 0, TechniqueSet::EMPTY);
    let offset = puzzle.givens().filled().len();
    for (index, next) in puzzle.explain().steps.iter().enumerate() {
        verify(puzzle, next)?;
        if next.technique().level() > Level::Easy || (index + offset).is_multiple_of(20) {
            for &technique in Technique::ALL {
                let mut steps = Vec::new();
                position.for_each_step(technique, |step| {
                    steps.push(step);
                    if steps.len() < STEPS_PER_TECHNIQUE {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                });
                steps.iter().try_for_each(|step| verify(puzzle, step))?;
                count += steps.len();
                used |= steps.iter().map(Step::technique).collect();
            }
        }
        position.apply(next);
    }
    Ok((count, used))
}

/// From the givens, and from the givens with a few right digits at random.
fn follow_hints(puzzle: &Puzzle, seed: usize) -> Result<(), String> {
    let (level, mut rng) = (puzzle.grade().level, Xoshiro256PlusPlus::seed_from_u64(seed as u64));
    for share in [0.0, 0.03, 0.15] {
        let extra = (!puzzle.givens().filled()).iter().filter(|_| rng.random_bool(share)).collect();
        let mut board: Grid = puzzle.solution().grid().keeping(puzzle.givens().filled() | extra);
        while board != *puzzle.solution().grid() {
            let hint = puzzle.hint(&board);
            let fault = || format!("{} at {board} gave {hint:?}", puzzle.givens());
            let Ok(Hint::Steps(steps)) = &hint else { return Err(fault()) };
            steps.iter().try_for_each(|step| verify(puzzle, step))?;
            let is_within = steps.iter().all(|step| step.technique().level() <= level);
            let entry = steps.last().and_then(|step| step.placements().first());
            let entry = entry
                .filter(|entry| is_within && board.get(entry.cell).is_none())
                .ok_or_else(fault)?;
            board.set(entry.cell, Some(entry.digit));
        }
    }
    Ok(())
}
