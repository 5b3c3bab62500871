use std::{fmt, str::FromStr};

use sha2::{Digest, Sha256};

use crate::Grid;

/// The name of a puzzle in every deployment: the first 128 bits of the SHA-256 of its givens,
/// written as 81 characters with `.` for an empty cell. As text it is 32 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleId([u8; 16]);

impl PuzzleId {
    /// The id of these givens.
    pub fn of(givens: &Grid) -> Self {
        let hash = Sha256::digest(givens.to_ascii());
        Self(std::array::from_fn(|index| hash[index]))
    }

    #[doc(hidden)]
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    #[doc(hidden)]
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

impl fmt::Debug for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn id_is_the_start_of_what_sha256sum_prints() {
        let id = PuzzleId::of(&Grid::EMPTY);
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
