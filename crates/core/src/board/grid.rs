use std::{fmt, str::FromStr};

use super::{Candidate, Cell, CellSet, Digit};
use crate::geometry::{CandidateSet, Classic};

/// 81 cells, each empty or holding a digit. Nothing is checked: digits may clash.
///
/// As text it is 81 characters, row by row, with `.` for an empty cell; `0` is read as empty too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub(crate) [u8; 81]);

impl Grid {
    /// The grid with no digits.
    pub const EMPTY: Self = Self([0; 81]);

    /// The digit in a cell.
    #[inline]
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Fills or empties a cell.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> CellSet {
        CellSet(self.0.iter().rev().fold(0, |bits, &value| bits << 1 | u128::from(value != 0)))
    }

    /// The digits with their cells, row by row.
    pub fn entries(&self) -> impl Iterator<Item = Candidate> {
        self.filled().iter().filter_map(|cell| Some(Candidate { cell, digit: self.get(cell)? }))
    }

    /// A copy in which only these cells keep their digits.
    #[must_use]
    pub fn keeping(&self, cells: CellSet) -> Self {
        let mut kept = Self::EMPTY;
        for cell in cells.iter() {
            kept.0[cell.index()] = self.0[cell.index()];
        }
        kept
    }

    /// The peers of the candidate's cell that already hold its digit.
    pub fn conflicts(&self, Candidate { cell, digit }: Candidate) -> CellSet {
        cell.peers().iter().filter(|&peer| self.get(peer) == Some(digit)).collect()
    }

    /// The first two cells that hold the same digit in one house.
    pub fn first_clash(&self) -> Option<Clash> {
        self.entries().find_map(|entry| {
            let other = self.conflicts(entry).first()?;
            Some(Clash { digit: entry.digit, cells: [entry.cell, other] })
        })
    }

    /// The 81 characters as bytes, for output that cannot afford a formatter.
    pub fn to_ascii(&self) -> [u8; 81] {
        self.0.map(|value| if value == 0 { b'.' } else { b'0' + value })
    }

    /// The entries, as the techniques take them.
    pub(crate) fn placed(&self) -> CandidateSet<Classic> {
        self.entries().map(Into::into).collect()
    }
}

/// The same digit twice in one house.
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

/// Why text is not a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGridError {
    /// The text has this many characters.
    #[error("a grid has 81 characters, not {0}")]
    Length(usize),
    /// A character is neither a digit nor `.`.
    #[error("character {} ({cell}) is {found:?}; a cell is 1 to 9, or '.' or '0' if empty", cell.index() + 1)]
    Character {
        /// The cell that the character stands for.
        cell: Cell,
        /// The character.
        found: char,
    },
}

impl ParseGridError {
    #[cold]
    fn diagnose(text: &str) -> Self {
        let length = text.chars().count();
        let stray = Cell::all().zip(text.chars()).find(|(_, c)| !matches!(c, '.' | '0'..='9'));
        match stray {
            Some((cell, found)) if length == 81 => Self::Character { cell, found },
            _ => Self::Length(length),
        }
    }
}

impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        if let Ok(bytes) = <[u8; 81]>::try_from(text.as_bytes()) {
            // No early exit, so that both passes compile to vector code.
            let values = bytes.map(|byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') });
            if values.iter().fold(0, |most, &value| value.max(most)) <= 9 {
                return Ok(Self(values));
            }
        }
        Err(ParseGridError::diagnose(text))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_and_dot_are_both_empty() {
        let grid: Grid = format!("5{}{}9", "0".repeat(39), ".".repeat(40)).parse().unwrap();
        assert_eq!(grid.to_string(), format!("5{}9", ".".repeat(79)));
        assert_eq!(format!("{:?}", grid.filled()), "{r1c1, r9c9}");
    }

    #[test]
    fn errors_name_the_cause() {
        let error = |text: String| text.parse::<Grid>().unwrap_err().to_string();
        assert_eq!(error(".".repeat(80)), "a grid has 81 characters, not 80");
        assert_eq!(error(".".repeat(79) + "é"), "a grid has 81 characters, not 80");
        assert!(error(".".repeat(80) + "é").starts_with("character 81 (r9c9) is 'é'"));
        assert!(error(format!("./{}", ".".repeat(79))).starts_with("character 2 (r1c2) is '/'"));
        assert!(error(format!(":{}", ".".repeat(80))).starts_with("character 1 (r1c1) is ':'"));
    }
}
