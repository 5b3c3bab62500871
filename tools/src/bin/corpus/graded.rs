//! Levels and ratings, against those of other programs.

use std::path::Path;

use anyhow::{Context, Result, bail};
use ninefold_core::{Level, Puzzle};
use rayon::prelude::*;

use crate::Report;

struct Row {
    puzzle: Puzzle,
    is_level_right: bool,
    expected_tenths: i32,
    found_tenths: Option<i32>,
}

/// Returns the file's puzzles.
pub(crate) fn check(path: &Path, report: &mut Report) -> Result<Vec<Puzzle>> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let lines: Vec<&str> = text.lines().skip(1).collect();
    let rows: Vec<Row> = lines.into_par_iter().map(grade).collect::<Result<_>>()?;
    let wrong = rows.iter().filter(|row| !row.is_level_right);
    let faults: Vec<_> = wrong.map(|row| row.puzzle.givens().to_string()).collect();
    report.none_of(&faults, rows.len(), "solutions and levels agree with graded.tsv");

    for (claim, up_to, within, percent) in [
        ("exact up to 4.4", 44, 0, 99),
        ("exact", i32::MAX, 0, 90),
        ("within 0.2", i32::MAX, 2, 98),
    ] {
        let chosen = || rows.iter().filter(|row| row.expected_tenths <= up_to);
        let is_close = |row: &&Row| {
            row.found_tenths.is_some_and(|found| (found - row.expected_tenths).abs() <= within)
        };
        let (close, all) = (chosen().filter(is_close).count(), chosen().count());
        report.check(
            close * 100 >= all * percent,
            format!("se_rating is {claim}: {close} of {all}, and {percent}% must be"),
        );
    }
    Ok(rows.into_iter().map(|row| row.puzzle).collect())
}

fn grade(line: &str) -> Result<Row> {
    let [givens, solution, level, rating, _] = line.split('\t').collect::<Vec<_>>()[..] else {
        bail!("not five fields: {line}")
    };
    let puzzle = Puzzle::new(givens.parse()?)?;
    let grade = puzzle.grade();
    let agrees = if level == "beyond" {
        grade.level >= Level::Expert
    } else {
        grade.level == level.parse()?
    };
    Ok(Row {
        is_level_right: agrees && puzzle.solution().to_string() == solution,
        puzzle,
        expected_tenths: (rating.parse::<f64>()? * 10.0).round() as i32,
        found_tenths: grade.se_rating.map(|rating| rating.tenths().into()),
    })
}
