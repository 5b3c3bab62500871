use std::fmt;

use super::{Candidate, Cell, CellSet, Digit, Layout, MOST_DIGITS, Variant};
use crate::geometry::{self, CandidateSet};

/// The cells of a square grid, each empty or holding a digit. Digits may clash.
///
/// As text it is a character for each cell, row by row, with `.` for an empty one; `0` is read as
/// empty too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    size: u8,
    /// By the cell's index, and 0 if it is empty or off the grid.
    values: [u8; Cell::INDICES],
}

impl Grid {
    /// The variant's grid with no digits.
    pub const fn empty(variant: Variant) -> Self {
        Self { size: variant.size(), values: [0; Cell::INDICES] }
    }

    /// Reads a grid of the variant's size.
    pub fn parse(variant: Variant, text: &str) -> Result<Self, ParseGridError> {
        let (mut grid, length) = (Self::empty(variant), text.chars().count());
        if length != variant.cells().count() {
            return Err(ParseGridError::Length(variant, length));
        }
        for (cell, found) in variant.cells().zip(text.chars()) {
            match Digit::from_symbol(found) {
                Some(digit) if digit.get() <= grid.size => grid.values[cell.index()] = digit.get(),
                _ if matches!(found, '.' | '0') => {}
                _ => return Err(ParseGridError::Character { variant, cell, found }),
            }
        }
        Ok(grid)
    }

    /// The number of rows, and of columns.
    pub const fn size(&self) -> u8 {
        self.size
    }

    /// The digit in a cell. One that is off the grid has none.
    #[inline]
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[cell.index()])
    }

    /// Fills or empties a cell.
    ///
    /// # Panics
    ///
    /// If the cell is off the grid, or the digit is above its size.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let value = digit.map_or(0, Digit::get);
        assert!(cell.row().max(cell.column()).max(value) <= self.size, "{cell} cannot be {value}");
        self.values[cell.index()] = value;
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> CellSet {
        self.entries().map(|entry| entry.cell).collect()
    }

    /// The digits with their cells, row by row.
    pub fn entries(&self) -> impl Iterator<Item = Candidate> {
        self.cells().filter_map(|cell| Some(Candidate { cell, digit: self.get(cell)? }))
    }

    /// A copy in which only these cells keep their digits.
    #[must_use]
    pub fn keeping(&self, cells: CellSet) -> Self {
        let mut kept = Self { size: self.size, values: [0; Cell::INDICES] };
        cells.iter().for_each(|cell| kept.values[cell.index()] = self.values[cell.index()]);
        kept
    }

    /// `rows` are as long as there are many.
    pub(crate) fn of_rows<const N: usize>(rows: &[[u8; N]]) -> Self {
        let mut grid = Self { size: N as u8, values: [0; Cell::INDICES] };
        for (own, row) in grid.values.as_chunks_mut::<MOST_DIGITS>().0.iter_mut().zip(rows) {
            own[..N].copy_from_slice(row);
        }
        grid
    }

    /// The values, with 0 for an empty cell and for those off the grid.
    pub(crate) fn rows(&self) -> &[[u8; MOST_DIGITS]] {
        self.values.as_chunks().0
    }

    /// The entries, as the techniques take them.
    pub(crate) fn placed<'a>(&self) -> CandidateSet<&'a Layout> {
        self.entries()
            .map(|Candidate { cell, digit }| geometry::Candidate { cell, digit })
            .collect()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = usize::from(self.size);
        (0..size).flat_map(move |row| (0..size).map(move |column| Cell::of(row, column)))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = usize::from(self.size);
        // With whole rows, and sums in place of a table, the compiler uses vectors.
        let symbol = |value: u8| {
            b'0' + value - (b'0' - b'.') * u8::from(value == 0)
                + (b'A' - b':') * u8::from(value > 9)
        };
        let mut text = [0; Cell::INDICES];
        for (index, row) in self.rows()[..size].iter().enumerate() {
            text[index * size..][..MOST_DIGITS].copy_from_slice(&row.map(symbol));
        }
        f.pad(str::from_utf8(&text[..size * size]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The same digit twice in one house or cage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The repeated digit.
    pub digit: Digit,
    /// The two cells that hold it.
    pub cells: [Cell; 2],
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is in both {} and {}", self.digit, self.cells[0], self.cells[1])
    }
}

/// Why text is not a grid of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGridError {
    /// The text has this many characters.
    #[error("a {kind}grid has {cells} characters, not {1}", kind = adjective(*.0), cells = .0.cells().count())]
    Length(Variant, usize),
    /// A character is neither one of the variant's digits nor `.`.
    #[error(
        "character {} ({cell}) is {found:?}; a cell is {}, or '.' or '0' if empty",
        variant.number_of(*cell) + 1,
        symbols(*variant)
    )]
    Character {
        /// The variant.
        variant: Variant,
        /// The cell that the character stands for.
        cell: Cell,
        /// The character.
        found: char,
    },
}

fn adjective(variant: Variant) -> String {
    if variant.size() == 9 { String::new() } else { format!("{variant} ") }
}

pub(super) fn symbols(variant: Variant) -> String {
    match Digit::at(usize::from(variant.size()) - 1) {
        last if last.get() <= 9 => format!("1 to {last}"),
        last => format!("1 to 9 or A to {last}"),
    }
}
