use std::{fmt, str::FromStr};

use sha2::{Digest, Sha256};

use crate::board::{Grid, HouseKind, Set, debug_as_display};
use crate::layout::{Layout, Variant};

/// The name of a puzzle in every deployment: the first 128 bits of the SHA-256 of its givens,
/// written as 81 characters with `.` for an empty cell. As text it is 32 hexadecimal digits.
///
/// For any other variant the hash is of lines: its name, its givens, and then a line for each region
/// or cage, in the order of their first cells. A line has the cage's sum and a colon, and then the
/// numbers of the cells from 0, with commas between.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleId([u8; 16]);

impl PuzzleId {
    /// The id of a layout and its givens.
    pub fn of(layout: &Layout, givens: &Grid) -> Self {
        let variant = layout.variant();
        if variant == Variant::Classic {
            return Self::of_text(givens.to_string().as_bytes());
        }
        let regions = layout.houses().filter(|(house, _)| house.kind() == HouseKind::Region);
        let regions = regions.map(|(_, cells)| (cells, String::new()));
        let mut groups: Vec<_> = regions
            .chain(layout.cages().map(|cage| (cage.cells, format!("{}:", cage.sum))))
            .collect();
        groups.sort_by_key(|(cells, _)| cells.first());
        let mut text = format!("{variant}\n{givens}\n");
        for (cells, sum) in groups {
            let numbers: Vec<_> =
                cells.iter().map(|cell| variant.number_of(cell).to_string()).collect();
            text += &format!("{sum}{}\n", numbers.join(","));
        }
        Self::of_text(text.as_bytes())
    }

    fn of_text(text: &[u8]) -> Self {
        let hash = Sha256::digest(text);
        Self(std::array::from_fn(|index| hash[index]))
    }

    /// The id with these bytes.
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    /// Its bytes, in the order of its text.
    pub const fn to_bytes(self) -> [u8; 16] {
        self.0
    }
}

/// The text is not a puzzle id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle id is 32 hexadecimal digits")]
#[non_exhaustive]
pub struct ParsePuzzleIdError;

impl FromStr for PuzzleId {
    type Err = ParsePuzzleIdError;

    fn from_str(text: &str) -> Result<Self, ParsePuzzleIdError> {
        // `from_str_radix` alone would take a leading `+`.
        if text.len() != 32 || text.starts_with('+') {
            return Err(ParsePuzzleIdError);
        }
        let number = u128::from_str_radix(text, 16).map_err(|_| ParsePuzzleIdError)?;
        Ok(Self(number.to_be_bytes()))
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

debug_as_display!(PuzzleId);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn id_is_the_start_of_what_sha256sum_prints() {
        let id = PuzzleId::of(&Layout::default(), &Grid::empty(Variant::Classic));
        assert_eq!(id.to_string(), "eb7b0297e5b6b33f6680cf9c6b471903");
        assert_eq!(id.to_string().to_uppercase().parse(), Ok(id));
    }

    #[test]
    fn only_32_hexadecimal_digits_parse() {
        for text in
            ["", &"a".repeat(31), &"a".repeat(33), &"g".repeat(32), &format!("+{}", "a".repeat(31))]
        {
            assert_eq!(text.parse::<PuzzleId>(), Err(ParsePuzzleIdError), "{text}");
        }
    }
}
