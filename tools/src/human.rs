//! Real players' solving times, and how well a model ranks them.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use ninefold_core::Puzzle;

/// The files under `human/`, with the rank correlation that the model must reach on each.
/// `expected_seconds` is given at the pace of the first.
pub const SITES: [(&str, f64); 2] = [("cloud-sudoku.csv", 0.70), ("sudoku-org-uk.csv", 0.93)];

/// One puzzle's mean time.
#[derive(Debug)]
pub struct Timing {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The mean over its players.
    pub seconds: f64,
}

/// Reads one site's `puzzle,players,mean_seconds` rows.
pub fn read(corpus: &Path, name: &str) -> Result<Vec<Timing>> {
    let path = corpus.join("human").join(name);
    let text =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let parse = |line: &str| -> Result<Timing> {
        let [givens, _, seconds] = line.split(',').collect::<Vec<_>>()[..] else {
            anyhow::bail!("not three fields")
        };
        Ok(Timing { puzzle: Puzzle::new(givens.parse()?)?, seconds: seconds.parse()? })
    };
    (1..)
        .zip(text.lines())
        .skip(1)
        .map(|(number, line)| parse(line).with_context(|| format!("{name}, line {number}")))
        .collect()
}

/// Spearman's rank correlation, with tied values sharing their mean rank.
pub fn spearman(pairs: &[(f64, f64)]) -> f64 {
    let (a, b): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    let (a, b) = (centred_ranks(&a), centred_ranks(&b));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|other| other < value)
            + sorted.partition_point(|other| other <= value)
    };
    values.iter().map(|value| (rank(value) as f64 - values.len() as f64) / 2.0).collect()
}

#[test]
fn spearman_matches_worked_examples() {
    assert_eq!(spearman(&[(1.0, 10.0), (2.0, 400.0), (3.0, 401.0)]), 1.0);
    assert_eq!(spearman(&[(1.0, 3.0), (2.0, 1.0), (3.0, 2.0)]), -0.5);
    assert!((spearman(&[(1.0, 1.0), (2.0, 1.0), (3.0, 2.0)]) - 0.75_f64.sqrt()).abs() < 1e-12);
}
