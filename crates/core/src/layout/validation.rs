//! Checking regions and cages that come from outside.

use super::parse::symbols;
use super::{Cage, Variant};
use crate::board::{Cell, CellSet, Digit, Grid, Set};

/// Why regions or cages make no layout. A cage is named by its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// The variant needs regions, and has none.
    #[error("a {0} puzzle needs its regions")]
    MissingRegions(Variant),
    /// The variant has no regions.
    #[error("a {0} puzzle has no regions")]
    UnwantedRegions(Variant),
    /// The regions have this many characters.
    #[error("the regions need {cells} characters, one for each cell, and have {1}", cells = .0.cells().count())]
    RegionsLength(Variant, usize),
    /// This cell has a character that numbers no region.
    #[error("the region of {1} is {2:?}, and regions are numbered {numbers}", numbers = symbols(*.0))]
    RegionNumber(Variant, Cell, char),
    /// This region has this many cells.
    #[error("region {1} has {2} cells, and needs {size}", size = .0.size())]
    RegionSize(Variant, Digit, usize),
    /// This region is in several pieces.
    #[error("region {0} is in several pieces")]
    RegionInPieces(Digit),
    /// The variant needs cages, and has none.
    #[error("a {0} puzzle needs its cages")]
    MissingCages(Variant),
    /// The variant has no cages.
    #[error("a {0} puzzle has no cages")]
    UnwantedCages(Variant),
    /// The cage with this index, from 0, has no cell.
    #[error("cage {} has no cells", .0 + 1)]
    EmptyCage(usize),
    /// A cage has this cell.
    #[error("a cage has {0}, which is off the grid")]
    OffGrid(Cell),
    /// This cell is in two cages.
    #[error("{0} is in two cages")]
    Overlap(Cell),
    /// The cage at this cell has this many cells, and so more than there are digits.
    #[error("the cage at {0} has {1} cells, so a digit would repeat")]
    CageTooLarge(Cell, usize),
    /// No different digits make a cage's sum.
    #[error("the cage at {at} has the sum {sum}, and its digits can make only {least} to {most}")]
    ImpossibleSum {
        /// The cage's first cell.
        at: Cell,
        /// Its sum.
        sum: u32,
        /// The least that it could be.
        least: u32,
        /// The most that it could be.
        most: u32,
    },
    /// The cages cover the grid, and their sums do not make its total.
    #[error("the cages add up to {found}, and the digits of a grid to {needed}: a sum is wrong")]
    WrongTotal {
        /// The total of the cages.
        found: u32,
        /// That of any solution.
        needed: u32,
    },
}

impl LayoutError {
    /// Whether the regions are at fault, and not the cages.
    pub const fn is_about_regions(self) -> bool {
        use LayoutError::*;
        matches!(
            self,
            MissingRegions(_)
                | UnwantedRegions(_)
                | RegionsLength(..)
                | RegionNumber(..)
                | RegionSize(..)
                | RegionInPieces(_)
        )
    }
}

/// Returns a grid in which each cell holds the number of its region.
pub(super) fn regions(variant: Variant, text: Option<&str>) -> Result<Option<Grid>, LayoutError> {
    let text = match (text, variant.has_regions()) {
        (None, false) => return Ok(None),
        (None, true) => return Err(LayoutError::MissingRegions(variant)),
        (Some(_), false) => return Err(LayoutError::UnwantedRegions(variant)),
        (Some(text), true) => text,
    };
    if text.chars().count() != variant.cells().count() {
        return Err(LayoutError::RegionsLength(variant, text.chars().count()));
    }
    let (mut grid, mut regions) =
        (Grid::empty(variant), vec![CellSet::EMPTY; variant.size().into()]);
    for (cell, symbol) in variant.cells().zip(text.chars()) {
        let number = Digit::from_symbol(symbol).filter(|number| number.get() <= variant.size());
        let number = number.ok_or(LayoutError::RegionNumber(variant, cell, symbol))?;
        grid.set(cell, Some(number));
        regions[number.index()].insert(cell);
    }
    let numbered = || variant.digits().zip(&regions);
    if let Some((number, cells)) = numbered().find(|(_, cells)| cells.len() != regions.len()) {
        return Err(LayoutError::RegionSize(variant, number, cells.len()));
    }
    match numbered().find(|(_, cells)| !cells.is_connected()) {
        Some((number, _)) => Err(LayoutError::RegionInPieces(number)),
        None => Ok(Some(grid)),
    }
}

pub(super) fn cages(variant: Variant, cages: &[Cage]) -> Result<(), LayoutError> {
    match (cages.is_empty(), variant.has_cages()) {
        (true, true) => return Err(LayoutError::MissingCages(variant)),
        (false, false) => return Err(LayoutError::UnwantedCages(variant)),
        _ => {}
    }
    let (size, mut caged) = (u32::from(variant.size()), CellSet::EMPTY);
    for (index, &Cage { sum, cells }) in cages.iter().enumerate() {
        let (at, count) = (cells.first().ok_or(LayoutError::EmptyCage(index))?, cells.len() as u32);
        if let Some(cell) = cells.iter().find(|&cell| !variant.has_cell(cell)) {
            return Err(LayoutError::OffGrid(cell));
        } else if let Some(cell) = (cells & caged).first() {
            return Err(LayoutError::Overlap(cell));
        } else if count > size {
            return Err(LayoutError::CageTooLarge(at, cells.len()));
        }
        let (least, most) = ((1..=count).sum(), (size - count + 1..=size).sum());
        if !(least..=most).contains(&sum) {
            return Err(LayoutError::ImpossibleSum { at, sum, least, most });
        }
        caged |= cells;
    }
    let (found, needed) = (cages.iter().map(|cage| cage.sum).sum(), size * (1..=size).sum::<u32>());
    if caged.len() == variant.cells().count() && found != needed {
        return Err(LayoutError::WrongTotal { found, needed });
    }
    Ok(())
}
