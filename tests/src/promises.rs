//! What the generator promises of a variant's puzzle, proved again by other code.

use crate::naive;
use anyhow::{Result, ensure};
use ninefold_core::{Level, Puzzle, Variant};

/// Fails with the promise that is broken.
pub fn check(puzzle: &Puzzle, variant: Variant, level: Level) -> Result<()> {
    let (layout, givens) = (puzzle.layout(), puzzle.givens());
    ensure!(layout.variant() == variant, "it is {}", layout.variant());
    ensure!(naive::solve(layout, givens) == [*puzzle.solution()], "it is not unique");

    let (path, grade) = (puzzle.explain(), puzzle.grade());
    let techniques = path.steps.iter().map(|step| step.technique);
    ensure!(
        path.beyond.is_none() && techniques.clone().map(|one| one.level()).max() == Some(level),
        "it is not {level}"
    );
    ensure!(
        grade.level == level && grade.techniques == techniques.collect(),
        "its grade is not its path's"
    );
    ensure!(
        grade.se_rating.is_some() == (variant == Variant::Classic),
        "only classic has a rating"
    );

    if variant.has_cages() {
        let wanted = match level {
            Level::Beginner => 30..=38,
            Level::Easy => 20..=28,
            Level::Medium => 6..=14,
            _ => 0..=0,
        };
        ensure!(wanted.contains(&givens.filled().len()), "it has {} givens", givens.filled().len());
        ensure!((26..=35).contains(&layout.cages().len()), "it has {} cages", layout.cages().len());
        ensure!(
            layout.cages().map(|cage| cage.cells.len()).sum::<usize>() == 81,
            "a cell has no cage"
        );
        ensure!(
            layout.cages().all(|cage| cage.cells.len() > 1 && cage.cells.is_connected()),
            "a cage is misshapen"
        );
    }
    Ok(())
}
