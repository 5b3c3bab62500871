//! What the generator promises, proved again by other code.

use std::collections::HashSet;

use anyhow::Result;
use ninefold_core::{Level, Puzzle};
use ninefold_generator::{Cancel, Generated, Generator, Recipe};
use ninefold_tests::naive;
use rayon::prelude::*;

use crate::Report;

/// So many of each level go on to the slower checks: over 20,000 in all.
const KEPT: usize = 2_860;

/// Returns some of the puzzles.
pub(crate) fn check(count: u64, seed: u64, report: &mut Report) -> Result<Vec<Puzzle>> {
    let generator = Generator::new(std::thread::available_parallelism()?)?;
    let (mut kept, mut medians) = (Vec::new(), Vec::new());
    for &level in Level::ALL {
        let made = generator.generate(&Recipe::new(level, seed), 0..count, &Cancel::new());
        let wrong = made.par_iter().filter(|one| !is_as_promised(one, level));
        let mut faults: Vec<String> = wrong.map(|one| one.puzzle.givens().to_string()).collect();
        let mut solutions = HashSet::new();
        let repeated =
            made.iter().map(|one| one.puzzle.solution()).filter(|&one| !solutions.insert(one));
        faults.extend(repeated.map(|solution| format!("{solution} is used twice")));
        report.none_of(&faults, made.len(), &format!("unique by the naive solver, and {level}"));

        let mut seconds: Vec<u32> =
            made.iter().filter_map(|one| one.grade.expected_seconds).collect();
        seconds.sort_unstable();
        medians.extend(seconds.get(seconds.len() / 2).copied());
        kept.extend(made.iter().take(KEPT).map(|one| one.puzzle.clone()));
    }
    report.check(
        medians.is_sorted_by(|a, b| a < b),
        format!("median seconds rise with the level: {medians:?}"),
    );
    Ok(kept)
}

fn is_as_promised(Generated { puzzle, grade, .. }: &Generated, level: Level) -> bool {
    let givens = match level {
        Level::Beginner => 36..=45,
        Level::Easy => 28..=35,
        _ => 17..=80,
    };
    let path = puzzle.explain();
    naive::solve(puzzle.layout(), puzzle.givens()) == [*puzzle.solution()]
        && givens.contains(&puzzle.givens().filled().len())
        && path.beyond.is_none()
        && path.steps.iter().map(|step| step.technique.level()).max() == Some(level)
        && grade.level == level
        && grade.techniques == path.steps.iter().map(|step| step.technique).collect()
        && grade.se_rating.is_some_and(|rating| rating.tenths() <= 90)
}
