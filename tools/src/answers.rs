//! Judging answers without the solver.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use ninefold_core::{Grid, Layout};
use ninefold_formats::Reader;

/// Every grid of a file.
pub fn read_grids(path: &Path) -> Result<Vec<Grid>> {
    let read =
        || Reader::new(File::open(path)?).map(|record| Ok(record?.grid)).collect::<Result<_>>();
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Whether a grid is full, breaks no rule and keeps the givens.
pub fn is_solution(grid: &Grid, givens: &Grid) -> bool {
    grid.filled().len() == 81
        && Layout::default().first_clash(grid).is_none()
        && grid.keeping(givens.filled()) == *givens
}
