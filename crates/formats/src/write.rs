//! Writes puzzles.

use std::fmt;
use std::io::{self, Write};
use std::str::FromStr;

use ninefold_core::{Grade, Grid, PuzzleError, PuzzleId, Solution, Technique, UnknownName};
use serde::Serialize;

/// A form to write puzzles in. A [`Reader`](crate::Reader) reads them all back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// 81 characters a line.
    #[default]
    Line,
    /// Nine rows with borders, and a blank line between puzzles.
    Grid,
    /// A header, and a record a line.
    Csv,
    /// A JSON object a line.
    Jsonl,
}

/// What CSV and JSON Lines say of each puzzle. The other formats have only the givens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fields {
    /// `puzzle`.
    Givens,
    /// `puzzle`, `id`, and as far as they are known `solution`, `level`, `techniques`, `se_rating`,
    /// `expected_seconds`, `grader_version`, `beyond` and `error`. Later releases may append more.
    All,
}

/// A grid, and what is known of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The grid.
    pub givens: Grid,
    /// Its one solution.
    pub solution: Option<Solution>,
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
    /// A grid of which nothing more is known.
    pub const fn new(givens: Grid) -> Self {
        Self { givens, solution: None, grade: None, error: None }
    }
}

impl<W: Write> Writer<W> {
    /// Writes nothing until the first entry.
    pub const fn new(output: W, format: Format, fields: Fields) -> Self {
        Self { output, format, fields, is_first: true }
    }

    /// Writes one entry.
    pub fn write(&mut self, entry: &Entry) -> io::Result<()> {
        let is_first = std::mem::take(&mut self.is_first);
        let (output, givens) = (&mut self.output, &entry.givens);
        match (self.format, self.fields) {
            (Format::Line, _) => writeln!(output, "{givens}"),
            (Format::Grid, _) => write_grid(output, givens, is_first),
            (Format::Csv, Fields::Givens) if is_first => writeln!(output, "puzzle\n{givens}"),
            (Format::Csv, Fields::Givens) => writeln!(output, "{givens}"),
            (Format::Csv, Fields::All) => write_csv(output, &Record::of(entry), is_first),
            (Format::Jsonl, Fields::Givens) => writeln!(output, "{{\"puzzle\":\"{givens}\"}}"),
            (Format::Jsonl, Fields::All) => {
                serde_json::to_writer(&mut *output, &Record::of(entry))?;
                writeln!(output)
            }
        }
    }

    /// Flushes the output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

fn write_grid(output: &mut impl Write, givens: &Grid, is_first: bool) -> io::Result<()> {
    for (index, row) in givens.to_ascii().as_chunks::<9>().0.iter().enumerate() {
        match index {
            0 if !is_first => writeln!(output)?,
            3 | 6 => writeln!(output, "------+-------+------")?,
            _ => {}
        }
        let [a, b, c, d, e, f, g, h, i] = row.map(char::from);
        writeln!(output, "{a} {b} {c} | {d} {e} {f} | {g} {h} {i}")?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Record {
    puzzle: String,
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    techniques: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    se_rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected_seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grader_version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    beyond: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Record {
    fn of(Entry { givens, solution, grade, error }: &Entry) -> Self {
        Self {
            puzzle: givens.to_string(),
            id: PuzzleId::of(givens).to_string(),
            solution: solution.map(|solution| solution.to_string()),
            level: grade.map(|grade| grade.level.name()),
            techniques: grade.map(|grade| grade.techniques.iter().map(Technique::name).collect()),
            se_rating: grade.and_then(|grade| grade.se_rating).map(f64::from),
            expected_seconds: grade.and_then(|grade| grade.expected_seconds),
            grader_version: grade.map(|grade| grade.version),
            beyond: grade.and_then(|grade| Some(grade.beyond?.name())),
            error: error.map(|error| error.to_string()),
        }
    }
}

/// Only `error` can hold a comma, and none holds a quote.
fn write_csv(output: &mut impl Write, record: &Record, is_first: bool) -> io::Result<()> {
    let text = |value: Option<String>| value.unwrap_or_default();
    let columns = [
        ("puzzle", record.puzzle.clone()),
        ("id", record.id.clone()),
        ("solution", text(record.solution.clone())),
        ("level", text(record.level.map(String::from))),
        ("techniques", text(record.techniques.as_ref().map(|names| names.join(" ")))),
        ("se_rating", text(record.se_rating.map(|rating| format!("{rating:.1}")))),
        ("expected_seconds", text(record.expected_seconds.map(|seconds| seconds.to_string()))),
        ("grader_version", text(record.grader_version.map(|version| version.to_string()))),
        ("beyond", text(record.beyond.map(String::from))),
        ("error", text(record.error.as_ref().map(|error| format!("\"{error}\"")))),
    ];
    if is_first {
        writeln!(output, "{}", columns.each_ref().map(|(name, _)| *name).join(","))?;
    }
    writeln!(output, "{}", columns.map(|(_, value)| value).join(","))
}
