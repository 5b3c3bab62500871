//! Records of any variant. The classic [`Reader`](crate::Reader) is a view of this one.

use std::fmt;
use std::io::Read;

use ninefold_core::variants::{Cage, CellSet, Grid, Layout, Variant};
use serde::{Deserialize, de};
use serde_json::Value;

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

/// What other programs call a classic puzzle.
const ALSO_CLASSIC: [&str; 6] = ["", "standard", "normal", "regular", "sudoku", "9x9"];

/// A classic record may use the names of the variants' fields for something else.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonRecord {
    #[serde(alias = "givens")]
    puzzle: Option<String>,
    variant: Value,
    regions: Value,
    cages: Value,
}

#[derive(Deserialize)]
struct JsonCage {
    sum: u32,
    cells: Vec<usize>,
}

/// One line of JSON Lines. `variant` is for a record that names none.
pub(super) fn of_json(text: &str, variant: Variant) -> Result<Content, Cause> {
    let record: JsonRecord = serde_json::from_str(text).map_err(Cause::Json)?;
    let variant = match record.variant.as_str().map(str::to_lowercase) {
        Some(name) if ALSO_CLASSIC.contains(&name.as_str()) => Variant::Classic,
        Some(name) => name.parse()?,
        None => variant,
    };
    let is_classic = variant == Variant::Classic;
    let regions = record
        .regions
        .as_str()
        .filter(|text| if is_classic { text.len() == 81 } else { !text.is_empty() });
    let cages = match Option::<Vec<JsonCage>>::deserialize(&record.cages) {
        Err(_) if is_classic => None,
        cages => cages.map_err(Cause::JsonCages)?,
    };
    let cages =
        (1..).zip(cages.into_iter().flatten()).map(|(number, cage)| cage.of(variant, number));
    let layout = Layout::with(variant, regions, &cages.collect::<Result<Vec<_>, _>>()?)?;
    let givens = match record.puzzle.as_deref() {
        None | Some("") if variant.has_cages() => Grid::empty(variant),
        None => return Err(Cause::Json(de::Error::missing_field("puzzle"))),
        Some(text) if is_classic => cells::grid(text)?.into(),
        Some(text) => givens(variant, text)?,
    };
    Ok(Content::Named(Box::new((layout, givens))))
}

impl JsonCage {
    /// `cage` counts the record's cages from 1.
    fn of(self, variant: Variant, cage: usize) -> Result<Cage, Cause> {
        let mut cells = CellSet::EMPTY;
        for number in self.cells {
            let cell = variant.cell(number).ok_or(Cause::CageCell { cage, number, variant })?;
            if cells.contains(cell) {
                return Err(Cause::CageCellTwice { cage, cell });
            }
            cells.insert(cell);
        }
        Ok(Cage { sum: self.sum, cells })
    }
}

/// A character for each cell, and nothing else.
pub(super) fn without_layout(variant: Variant, text: &str) -> Result<Content, Cause> {
    Ok(Content::Named(Box::new((Layout::new(variant)?, givens(variant, text)?))))
}

fn givens(variant: Variant, text: &str) -> Result<Grid, Cause> {
    Ok(Grid::parse(variant, &text.replace(['_', '-', '*', ' '], "."))?)
}
