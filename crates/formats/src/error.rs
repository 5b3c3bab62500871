use std::io;

use ninefold_core::{Cell, LayoutError, ParseGridError, UnknownName, Variant};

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

    /// How many records it stands for. Many bad ones at the start of a file share one error.
    pub const fn records(&self) -> usize {
        if let Cause::AndMore { count, .. } = self.cause { count + 1 } else { 1 }
    }

    pub(crate) fn and_more(self, count: usize, last_line: u64) -> Self {
        Cause::AndMore { first: Box::new(self.cause), count, last_line }.at(self.line)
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
    #[error("{0:?} is no cell")]
    Field(String),
    #[error("{0:?} is not in the alphabet, and is no empty cell")]
    NotInAlphabet(char),
    #[error(
        "its symbols are not 1 to 9 and A to G; name them in their order, as in --alphabet \
         0123456789ABCDEF"
    )]
    WhichAlphabet,
    #[error("this grid has {size} rows of {size}; for that size, give --variant {0}", size = .0.size())]
    OtherSize(Variant),
    #[error("there are several unsolved grids in this record, and no telling which is the puzzle")]
    Several,
    #[error("a quote that opens here makes one record of all up to line {last_line}, and {fault}")]
    InQuote { fault: Box<Self>, last_line: u64 },
    #[error("there is no puzzle on this line; a comment begins with #")]
    NoPuzzle,
    #[error("this record has a solution and no puzzle")]
    OnlySolution,
    #[error("a grid's row has {size} cells, and this has {found}")]
    RowCells { size: usize, found: usize },
    #[error("a grid has {size} rows, and the lines from here make {found}")]
    Rows { size: usize, found: usize },
    #[error("this is a grid of pencil marks, which does not tell givens from the player's digits")]
    PencilMarks,
    #[error("cannot read the JSON: {0}")]
    Json(String),
    #[error("cannot read the JSON: the file is cut short")]
    JsonCutShort,
    #[error(
        "this JSON holds no grid that is read here: a string, a list of cells or a list of rows"
    )]
    NoGridInJson,
    #[error("the cages are no list of objects with a \"sum\" and \"cells\": {0}")]
    JsonCages(serde_json::Error),
    #[error("this game id of {0} is damaged")]
    GameId(&'static str),
    #[error("games of the kind {0:?} are not among the variants")]
    GameKind(String),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error(transparent)]
    Layout(#[from] LayoutError),
    #[error(transparent)]
    Givens(#[from] ParseGridError),
    #[error("cage {cage} has the cell {number}, and cells are numbered 0 to {}", variant.cells().count() - 1)]
    CageCell { cage: usize, number: usize, variant: Variant },
    #[error("cage {0} has a cell off the grid; rows and columns are numbered from 1")]
    CageRowOrColumn(usize),
    #[error("cage {cage} has {cell} twice")]
    CageCellTwice { cage: usize, cell: Cell },
    #[error("this is a {0} puzzle, and only classic ones are read here")]
    NotClassic(Variant),
    #[error("cannot read the XML: {0}")]
    Xml(String),
    #[error("this is a compressed or binary file; unpack it, or save it as CSV")]
    Binary,
    #[error("this is a picture or a PDF; type its puzzles out as text")]
    Picture,
    #[error("this is a SQLite database, not a file of puzzles")]
    Database,
    #[error("a spreadsheet wrote the error {0} in place of a cell")]
    SpreadsheetError(String),
    #[error("the digits after + are a player's, as HoDoKu marks them; take them out")]
    PlayersDigits,
    #[error("the line is longer than the limit of {0} bytes")]
    TooLong(usize),
    #[error("{first}; {count} more records, up to line {last_line}, cannot be read either")]
    AndMore { first: Box<Self>, count: usize, last_line: u64 },
    #[error("cannot read on: {0}")]
    Io(#[from] io::Error),
}

impl Cause {
    /// Without the parser's own line, which counts from the start of the record.
    pub(crate) fn json(error: &serde_json::Error) -> Self {
        let message = error.to_string();
        Self::Json(message.split(" at line ").next().unwrap_or_default().to_owned())
    }

    pub(crate) const fn at(self, line: u64) -> ReadError {
        ReadError { line, cause: self }
    }
}
