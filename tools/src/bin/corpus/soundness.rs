//! No step removes a true digit or places a false one, and hints finish a puzzle.

use ninefold_core::{Puzzle, TechniqueSet};
use ninefold_tests::soundness::{follow_hints, try_along_path};
use rayon::prelude::*;

use crate::Report;

/// Hints are followed on one puzzle in this many.
const HINTED: usize = 5;

pub(crate) fn check(puzzles: &[Puzzle], kind: &str, report: &mut Report) {
    let results: Vec<_> = puzzles.par_iter().map(try_along_path).collect();
    let faults: Vec<String> =
        results.iter().filter_map(|result| result.as_ref().err().cloned()).collect();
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
        .filter_map(|(seed, one)| follow_hints(one, seed as u64).err())
        .collect();
    report.none_of(&faults, hinted.len(), &format!("hints within the level finish {kind} puzzles"));
}
