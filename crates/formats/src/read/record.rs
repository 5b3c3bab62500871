//! What every kind of file is read into.

use ninefold_core::{Cage, Grid, Layout, Variant};

use super::Item;
use super::symbols::{Cells, Symbols};
use crate::error::Cause;

/// A grid from a file. It need not have a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line that it begins on, from 1.
    pub line: u64,
    /// The variant, with any regions or cages.
    pub layout: Layout,
    /// The givens.
    pub grid: Grid,
}

/// A record before its line is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Content(pub(super) Layout, pub(super) Grid);

impl Content {
    /// Of a variant that needs no regions or cages.
    pub(super) fn of(variant: Variant, Cells(cells): &Cells) -> Result<Self, Cause> {
        let givens = if variant.size() == 9 { cells.parse() } else { Grid::parse(variant, cells) };
        Self::with(variant, None, &[], givens?)
    }

    pub(super) fn with(
        variant: Variant,
        regions: Option<&str>,
        cages: &[Cage],
        givens: Grid,
    ) -> Result<Self, Cause> {
        Ok(Self(Layout::with(variant, regions, cages)?, givens))
    }

    pub(super) fn has_one_solution(self) -> bool {
        ninefold_core::solve(&self.0, &self.1).is_ok()
    }
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, content: Result<Content, Cause>) -> Item {
        let Content(layout, grid) = content.map_err(|cause| cause.at(line))?;
        Ok(Self { line, layout, grid })
    }

    pub(super) fn of(line: u64, symbols: Symbols, cells: Result<Cells, Cause>) -> Item {
        Self::new(line, cells.and_then(|cells| Content::of(symbols.variant, &cells)))
    }
}
