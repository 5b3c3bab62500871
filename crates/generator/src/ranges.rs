//! The times and the numbers of givens that a recipe may ask for in place of its level's own.

use std::ops::RangeInclusive;

use ninefold_core::variants::Variant;

/// Why no puzzle is in a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RangeError {
    /// The range ends before it starts.
    #[error("the least, {0}, is more than the most, {1}")]
    Empty(u32, u32),
    /// Only classic puzzles have an expected time.
    #[error("{0} puzzles have no expected time")]
    NoTimes(Variant),
    /// The range has no number of givens that the variant's puzzles can have.
    #[error("a {0} puzzle has {1} to {2} givens")]
    Givens(Variant, u32, u32),
}

/// A range that is not empty. Unlike the standard one it is `Copy`, as a recipe must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds(u32, u32);

impl Bounds {
    pub(crate) fn of_seconds(
        variant: Variant,
        wanted: &RangeInclusive<u32>,
    ) -> Result<Self, RangeError> {
        match variant {
            Variant::Classic => Self::new(wanted),
            _ => Err(RangeError::NoTimes(variant)),
        }
    }

    /// The part of `wanted` that is possible.
    pub(crate) fn of_givens(
        variant: Variant,
        wanted: &RangeInclusive<u32>,
    ) -> Result<Self, RangeError> {
        let Self(least, most) = Self::new(wanted)?;
        let fewest = match variant {
            // McGuire, Tugemann and Civario showed that 16 are never enough.
            Variant::Classic => 17,
            _ if variant.has_cages() => 0,
            // Two digits that are not given could be swapped.
            _ => u32::from(variant.size()) - 1,
        };
        let all_but_one = u32::from(variant.size()).pow(2) - 1;
        Self::new(&(least.max(fewest)..=most.min(all_but_one)))
            .map_err(|_| RangeError::Givens(variant, fewest, all_but_one))
    }

    fn new(range: &RangeInclusive<u32>) -> Result<Self, RangeError> {
        let (&least, &most) = (range.start(), range.end());
        if least <= most { Ok(Self(least, most)) } else { Err(RangeError::Empty(least, most)) }
    }

    pub(crate) const fn seconds(self) -> RangeInclusive<u32> {
        self.0..=self.1
    }

    pub(crate) const fn counts(self) -> RangeInclusive<usize> {
        self.0 as usize..=self.1 as usize
    }
}
