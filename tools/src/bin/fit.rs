//! Fits the time model to real players' times, and prints the coefficients for `TimeModel::FITTED`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use ninefold_core::inspect::{self, Effort, TimeModel};
use ninefold_tools::human::{self, SITES, spearman};

#[derive(Parser)]
struct Args {
    /// The folder that holds human/
    corpus: PathBuf,
}

const FOLDS: usize = 5;
/// Cloud Sudoku counts for more: its players use an app, as ours do.
const SITE_WEIGHTS: [f64; 2] = [1.0, 0.1];

/// The logarithms of the coefficients, which keeps them all positive.
type Point = [f64; 5];
type Row = (Effort, f64);

fn model(point: &Point) -> TimeModel {
    let [in_line, naked, stuck @ ..] = point.map(f64::exp);
    TimeModel { pace: 1.0, salience: [in_line, naked], stuck }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn logarithms(model: &TimeModel, rows: &[&Row]) -> Vec<(f64, f64)> {
    rows.iter().map(|(effort, seconds)| (model.seconds(effort).ln(), seconds.ln())).collect()
}

/// The mean error of the logarithms, once the site has its own factor and exponent.
fn error(model: &TimeModel, rows: &[&Row]) -> f64 {
    let pairs = logarithms(model, rows);
    let centre = (mean(pairs.iter().map(|pair| pair.0)), mean(pairs.iter().map(|pair| pair.1)));
    let centred = || pairs.iter().map(|(x, y)| (x - centre.0, y - centre.1));
    let slope = mean(centred().map(|(x, y)| x * y)) / mean(centred().map(|(x, _)| x * x));
    mean(centred().map(|(x, y)| (y - slope * x).abs()))
}

/// How much longer the site's players take than the model says.
fn factor(model: &TimeModel, rows: &[&Row]) -> f64 {
    mean(logarithms(model, rows).iter().map(|(x, y)| y - x)).exp()
}

fn fit(sites: &[Vec<&Row>]) -> TimeModel {
    let loss = |point: &Point| {
        sites
            .iter()
            .zip(SITE_WEIGHTS)
            .map(|(rows, weight)| weight * error(&model(point), rows).ln())
            .sum()
    };
    let relative = model(&minimise([0.0; 5], loss));
    TimeModel { pace: factor(&relative, &sites[0]), ..relative }
}

/// Compass search: step along each axis while that helps, then halve the step.
fn minimise(mut point: Point, loss: impl Fn(&Point) -> f64) -> Point {
    let (mut least, mut step) = (loss(&point), 1.0);
    while step > 1e-2 {
        let before = least;
        for (axis, change) in (0..point.len()).flat_map(|axis| [(axis, step), (axis, -step)]) {
            let mut trial = point;
            trial[axis] += change;
            let value = loss(&trial);
            if value < least {
                (point, least) = (trial, value);
            }
        }
        if before - least < 1e-5 {
            step /= 2.0;
        }
    }
    point
}

fn main() -> Result<()> {
    let corpus = Args::parse().corpus;
    let mut sites: Vec<Vec<Row>> = Vec::new();
    for (name, _) in SITES {
        let rows = human::read(&corpus, name)?;
        let row = |row: &human::Timing| Some((inspect::effort(&row.puzzle)?, row.seconds));
        sites.push(rows.iter().filter_map(row).collect());
    }
    let rows_where = |keep: &dyn Fn(usize) -> bool| -> Vec<Vec<&Row>> {
        sites
            .iter()
            .map(|rows| {
                (0..)
                    .zip(rows)
                    .filter(|&(index, _)| keep(index % FOLDS))
                    .map(|(_, row)| row)
                    .collect()
            })
            .collect()
    };

    // Each row is predicted by a model that was fitted without it.
    let mut held_out = vec![Vec::new(); sites.len()];
    for fold in 0..FOLDS {
        let model = fit(&rows_where(&|other| other != fold));
        for (pairs, rows) in held_out.iter_mut().zip(rows_where(&|other| other == fold)) {
            pairs.extend(logarithms(&model, &rows));
        }
    }

    let all = rows_where(&|_| true);
    let fitted = fit(&all);
    println!("{fitted:.3?}");
    let mut missed = Vec::new();
    for (((name, target), rows), pairs) in SITES.iter().zip(&all).zip(&held_out) {
        let (factor, correlation) = (factor(&fitted, rows), spearman(pairs));
        let typical = mean(pairs.iter().map(|(x, y)| (y - x - factor.ln()).abs())).exp_m1() * 100.0;
        println!(
            "{name}: {} rows, factor {factor:.2}; held out: Spearman {correlation:.3}, typical error {typical:.0}%",
            rows.len()
        );
        if correlation < *target {
            missed.push(format!("{name} is below Spearman {target}"));
        }
    }
    ensure!(missed.is_empty(), missed.join("; "));
    Ok(())
}
