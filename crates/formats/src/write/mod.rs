//! Writes puzzles.

mod drawing;
mod record;

use std::fmt;
use std::io::{self, Write};
use std::str::FromStr;

use ninefold_core::{Grade, Grid, Layout, PuzzleError, UnknownName, Variant};
use serde_json::json;

pub use self::record::Identity;
use self::record::{AllFields, write_csv_row};
use crate::{ReadError, Record};

/// A form to write puzzles in. A [`Reader`](crate::Reader) reads classic puzzles back from
/// all of them. Only JSON Lines says which variant a puzzle is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A character for each cell, and a puzzle a line. It cannot hold regions or cages.
    #[default]
    Line,
    /// Rows with borders, and a blank line between puzzles.
    Grid,
    /// A header, and a record a line. It holds only classic puzzles.
    Csv,
    /// A JSON object a line.
    Jsonl,
}

/// What CSV and JSON Lines say of each puzzle. The other formats have only the givens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fields {
    /// `puzzle`, and for other variants than classic `variant` and any `regions` or `cages`.
    Givens,
    /// Those, `id`, and as far as they are known `solution`, `level`, `techniques`, `se_rating`,
    /// `expected_seconds`, `grader_version`, `beyond` and `error`. Later releases may append more.
    All,
}

/// A grid, and what is known of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The variant, with any regions or cages.
    pub layout: Layout,
    /// The grid.
    pub givens: Grid,
    /// Its one solution.
    pub solution: Option<Grid>,
    /// Its grade.
    pub grade: Option<Grade>,
    /// Why it is not a puzzle.
    pub error: Option<PuzzleError>,
}

/// Writes entries in one format. It does not buffer.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
    fields: Fields,
    is_first: bool,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Line, Self::Grid, Self::Csv, Self::Jsonl];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
        }
    }

    /// Fails, with [`io::ErrorKind::InvalidInput`], if it cannot hold the variant's puzzles.
    pub fn check_holds(self, variant: Variant) -> io::Result<()> {
        let holds = match self {
            Self::Line => !variant.has_regions() && !variant.has_cages(),
            Self::Csv => variant == Variant::Classic,
            Self::Grid | Self::Jsonl => true,
        };
        let cause = || {
            format!(
                "the format {self} cannot hold {variant} puzzles; use jsonl, or grid for people"
            )
        };
        if holds { Ok(()) } else { Err(io::Error::new(io::ErrorKind::InvalidInput, cause())) }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        UnknownName::find("format", text, Self::ALL, Self::name)
    }
}

impl Entry {
    /// A classic grid of which nothing more is known.
    pub fn new(givens: Grid) -> Self {
        Self { layout: Layout::default(), givens, solution: None, grade: None, error: None }
    }

    /// The same in another variant.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }
}

impl From<&Record> for Entry {
    fn from(record: &Record) -> Self {
        Self::new(record.grid).with_layout(record.layout.clone())
    }
}

impl<W: Write> Writer<W> {
    /// Writes nothing until the first entry.
    pub const fn new(output: W, format: Format, fields: Fields) -> Self {
        Self { output, format, fields, is_first: true }
    }

    /// Writes one entry. It is [`io::ErrorKind::InvalidInput`] if the format cannot hold its variant.
    pub fn write(&mut self, entry: &Entry) -> io::Result<()> {
        self.format.check_holds(entry.layout.variant())?;
        let is_first = std::mem::take(&mut self.is_first);
        let (output, Entry { layout, givens, .. }) = (&mut self.output, entry);
        let record = || AllFields::of(entry);
        match (self.format, self.fields) {
            (Format::Csv, Fields::Givens) if is_first => writeln!(output, "puzzle\n{givens}"),
            (Format::Line, _) | (Format::Csv, Fields::Givens) => writeln!(output, "{givens}"),
            (Format::Csv, Fields::All) => record().write_csv(output, is_first),
            (Format::Grid, _) => {
                output.write_all(if is_first { b"" } else { b"\n" })?;
                drawing::draw(output, layout, givens)
            }
            (Format::Jsonl, fields) => {
                match fields {
                    Fields::Givens => {
                        serde_json::to_writer(&mut *output, &Identity::new(layout, givens))?
                    }
                    Fields::All => serde_json::to_writer(&mut *output, &record())?,
                }
                writeln!(output)
            }
        }
    }

    /// Keeps the place of a record that could not be read, so that the output stays in step with the
    /// input. Where there is a field `error` it has only that, and elsewhere it is `invalid`.
    pub fn write_unreadable(&mut self, error: &ReadError) -> io::Result<()> {
        let (is_first, output) = (std::mem::take(&mut self.is_first), &mut self.output);
        match (self.format, self.fields) {
            (Format::Jsonl, _) => writeln!(output, "{}", json!({ "error": error.to_string() })),
            (Format::Csv, Fields::All) => {
                write_csv_row(output, is_first, Default::default(), Some(error.to_string()))
            }
            (Format::Csv, Fields::Givens) if is_first => writeln!(output, "puzzle\ninvalid"),
            (Format::Grid, _) if !is_first => writeln!(output, "\ninvalid"),
            _ => writeln!(output, "invalid"),
        }
    }

    /// Flushes the output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
