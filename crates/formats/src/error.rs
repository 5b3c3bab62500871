use std::io;

use ninefold_core::UnknownName;
use ninefold_core::variants::{Cell, LayoutError, ParseGridError, Variant};

/// A record that could not be read. It displays its line and its cause.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: u64,
    cause: Cause,
}

impl ReadError {
    /// Where the record begins, or where its fault is, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("a puzzle has 81 cells, and this has {0}")]
    Cells(usize),
    #[error(
        "a puzzle has 81 cells, and this has {0}; a spreadsheet may have dropped leading zeros"
    )]
    LostZeros(usize),
    #[error("{0:?} is no cell: a cell is 1 to 9, or one of . 0 _ - * if it is empty")]
    Character(char),
    #[error(
        "a spreadsheet turned the puzzle into the number {0}, and its digits are lost; \
         import the original with that column as text"
    )]
    Number(String),
    #[error("there are several unsolved grids on this line, and no telling which is the puzzle")]
    Several,
    #[error("there is no puzzle on this line; a comment begins with #")]
    NoPuzzle,
    #[error("this record has a solution and no puzzle")]
    OnlySolution,
    #[error("a grid's row has 9 cells, and this has {0}")]
    RowCells(usize),
    #[error("a grid has 9 rows, and the lines from here make {0}")]
    Rows(usize),
    #[error("this is a grid of pencil marks, which does not tell givens from the player's digits")]
    PencilMarks,
    #[error("this is no JSON object with a \"puzzle\" string: {0}")]
    Json(serde_json::Error),
    #[error("the cages are no list of objects with a \"sum\" and \"cells\": {0}")]
    JsonCages(serde_json::Error),
    #[error("this is a JSON document, not an object a line; jq -c '.[]' turns a list into lines")]
    JsonDocument,
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error(transparent)]
    Layout(#[from] LayoutError),
    #[error(transparent)]
    Givens(#[from] ParseGridError),
    #[error("cage {cage} has the cell {number}, and cells are numbered 0 to {}", variant.cells().count() - 1)]
    CageCell { cage: usize, number: usize, variant: Variant },
    #[error("cage {cage} has {cell} twice")]
    CageCellTwice { cage: usize, cell: Cell },
    #[error("this is a {0} puzzle, and only classic ones are read here")]
    NotClassic(Variant),
    #[error("cannot read the XML: {0}")]
    Xml(String),
    #[error("this is a compressed or binary file; unpack it, or save it as CSV")]
    Binary,
    #[error("this is a SQLite database, not a file of puzzles")]
    Database,
    #[error("a spreadsheet wrote the error {0} in place of a cell")]
    SpreadsheetError(String),
    #[error("the digits after + are a player's, as HoDoKu marks them; take them out")]
    PlayersDigits,
    #[error("the line is longer than the limit of {0} bytes")]
    TooLong(usize),
    #[error("cannot read on: {0}")]
    Io(#[from] io::Error),
}

impl Cause {
    pub(crate) const fn at(self, line: u64) -> ReadError {
        ReadError { line, cause: self }
    }
}
