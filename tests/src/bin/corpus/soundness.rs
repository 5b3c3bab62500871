//! No step removes a true digit or places a false one, and hints finish a puzzle.

use ninefold_core::{Grid, Hint, Puzzle, TechniqueSet};
use ninefold_tests::soundness::{try_along_path, verify};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::Report;

/// Hints are followed on one puzzle in this many.
const HINTED: usize = 5;

pub(crate) fn check(puzzles: &[Puzzle], kind: &str, report: &mut Report) {
    let results: Vec<_> = puzzles.par_iter().map(try_along_path).collect();
    let faults: Vec<String> = results.iter().filter_map(|result| result.clone().err()).collect();
    let tried = || results.iter().flatten().flatten();
    let claim = format!(
        "{} steps of {} techniques, each run alone, are sound on {kind} puzzles",
        tried().count(),
        tried().copied().collect::<TechniqueSet>().len()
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
