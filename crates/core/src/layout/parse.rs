//! Grids of a variant's size, from text.

use std::str::FromStr;

use super::Variant;
use crate::board::{Cell, Digit, Grid};

impl Grid {
    /// The variant's grid with no digits.
    pub const fn empty(variant: Variant) -> Self {
        Self::of_size(variant.size())
    }

    /// Reads a grid of the variant's size.
    pub fn parse(variant: Variant, text: &str) -> Result<Self, ParseGridError> {
        let (mut grid, length) = (Self::empty(variant), text.chars().count());
        if length != variant.cells().count() {
            return Err(ParseGridError::Length(variant, length));
        }
        for (cell, found) in variant.cells().zip(text.chars()) {
            match Digit::from_symbol(found) {
                Some(digit) if digit.get() <= variant.size() => grid.set(cell, Some(digit)),
                _ if matches!(found, '.' | '0') => {}
                _ => return Err(ParseGridError::Character { variant, cell, found }),
            }
        }
        Ok(grid)
    }
}

/// Reads a 9×9 grid. [`Grid::parse`] reads any size.
impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        if let Ok(bytes) = <[u8; 81]>::try_from(text.as_bytes()) {
            // No early exit, so that both passes compile to vector code.
            let values = bytes.map(|byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') });
            if values.iter().fold(0, |max, &value| value.max(max)) <= 9 {
                return Ok(Self::of_classic_values(&values));
            }
        }
        Self::parse(Variant::Classic, text)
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

    #[test]
    fn a_cell_off_the_grid_has_no_digit() {
        for &variant in Variant::ALL {
            let full = Grid::parse(variant, &"1".repeat(variant.cells().count())).unwrap();
            for cell in Variant::Size16.cells() {
                let kept = full.keeping([cell].into_iter().collect());
                assert_eq!(full.get(cell).is_some(), variant.has_cell(cell));
                assert_eq!(kept.filled().len(), usize::from(variant.has_cell(cell)));
            }
        }
    }
}
