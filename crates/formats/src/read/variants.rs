//! Records of any variant. The classic [`Reader`](crate::Reader) is a view of this one.

use std::fmt;
use std::io::Read;

use ninefold_core::variants::{Cage, CellSet, Grid, Layout, Variant};
use serde::Deserialize;

use super::{State, cells};
use crate::ReadError;
use crate::error::Cause;

/// A layout and givens from a file. They need not have a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line that it begins on, from 1.
    pub line: u64,
    pub(super) content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// 81 cells that name no variant. They stay in the classic type, to keep up with its solver.
    Plain(ninefold_core::Grid),
    Named(Box<(Layout, Grid)>),
}

impl Record {
    pub(super) const fn plain(line: u64, grid: ninefold_core::Grid) -> Self {
        Self { line, content: Content::Plain(grid) }
    }

    /// The variant, with any regions or cages.
    pub fn layout(&self) -> Layout {
        match &self.content {
            Content::Plain(_) => Layout::default(),
            Content::Named(named) => named.0.clone(),
        }
    }

    /// The givens.
    pub fn givens(&self) -> Grid {
        match &self.content {
            Content::Plain(grid) => (*grid).into(),
            Content::Named(named) => named.1,
        }
    }

    /// The givens in the classic type, if the puzzle is a classic one.
    pub fn to_classic(&self) -> Option<ninefold_core::Grid> {
        match &self.content {
            Content::Plain(grid) => Some(*grid),
            Content::Named(named) => {
                named.1.to_classic().filter(|_| named.0.variant() == Variant::Classic)
            }
        }
    }
}

/// The records of a file, good and bad, in order. It buffers its input.
pub struct Reader<R> {
    state: State<R>,
    variant: Variant,
}

impl<R: Read> Reader<R> {
    /// A record that names no variant is of this one. Nothing is read until one is asked for.
    pub const fn new(input: R, variant: Variant) -> Self {
        Self { state: State::Unopened(input), variant }
    }

    /// Whether all input so far has been used, so that the next record may have to wait for more.
    /// A program that answers a pipe should write its results out then.
    pub fn is_drained(&self) -> bool {
        self.state.is_drained()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.state.next(self.variant)? {
            Ok(Record { line, content: Content::Plain(grid) })
                if self.variant != Variant::Classic =>
            {
                let content = without_layout(self.variant, &grid.to_string());
                content.map(|content| Record { line, content }).map_err(|cause| cause.at(line))
            }
            item => item,
        })
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

#[derive(Deserialize)]
struct JsonRecord {
    #[serde(alias = "givens")]
    puzzle: String,
}

#[derive(Deserialize)]
struct JsonLayout {
    variant: Option<String>,
    regions: Option<String>,
    cages: Option<Vec<JsonCage>>,
}

#[derive(Deserialize)]
struct JsonCage {
    sum: u32,
    cells: Vec<usize>,
}

/// One line of JSON Lines. `variant` is for a record that names none.
pub(super) fn of_json(text: &str, variant: Variant) -> Result<Content, Cause> {
    let JsonRecord { puzzle } = serde_json::from_str(text).map_err(Cause::Json)?;
    let record: JsonLayout = serde_json::from_str(text).map_err(Cause::JsonLayout)?;
    let variant = record.variant.map_or(Ok(variant), |name| name.parse())?;
    let cage = |(index, cage): (usize, JsonCage)| {
        let mut cells = CellSet::EMPTY;
        for number in cage.cells {
            let cell =
                variant.cell(number).ok_or(Cause::CageCell { cage: index + 1, number, variant })?;
            if cells.contains(cell) {
                return Err(Cause::CageCellTwice { cage: index + 1, cell });
            }
            cells.insert(cell);
        }
        Ok(Cage { sum: cage.sum, cells })
    };
    let cages: Vec<_> =
        record.cages.into_iter().flatten().enumerate().map(cage).collect::<Result<_, _>>()?;
    let layout =
        Layout::with(variant, record.regions.as_deref().filter(|text| !text.is_empty()), &cages)?;
    let givens = match variant {
        Variant::Classic => cells::grid(&puzzle)?.into(),
        _ => givens(variant, &puzzle)?,
    };
    Ok(Content::Named(Box::new((layout, givens))))
}

/// A character for each cell, and nothing else.
pub(super) fn without_layout(variant: Variant, text: &str) -> Result<Content, Cause> {
    Ok(Content::Named(Box::new((Layout::new(variant)?, givens(variant, text)?))))
}

fn givens(variant: Variant, text: &str) -> Result<Grid, Cause> {
    Ok(Grid::parse(variant, &text.replace(['_', '-', '*', ' '], "."))?)
}
