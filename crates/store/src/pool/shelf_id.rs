//! Names for shelves, and for the variants that are stocked.

use std::fmt;
use std::str::FromStr;

use ninefold_core::{Level, UnknownName, Variant};

/// A variant and a level. As text, and in the database, it is `hard` for a classic shelf and
/// `killer/hard` for any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShelfId {
    /// The variant.
    pub variant: Variant,
    /// The level.
    pub level: Level,
}

impl ShelfId {
    /// A variant's shelves, easiest first.
    pub fn of(variant: Variant) -> impl Iterator<Item = Self> + Clone {
        variant.levels().iter().map(move |&level| Self { variant, level })
    }

    /// Every shelf, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Variant::ALL.iter().flat_map(|&variant| Self::of(variant))
    }

    /// Whether its variant is classic.
    pub fn is_classic(self) -> bool {
        self.variant == Variant::Classic
    }
}

impl fmt::Display for ShelfId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_classic() {
            self.level.fmt(f)
        } else {
            write!(f, "{}/{}", self.variant, self.level)
        }
    }
}

impl FromStr for ShelfId {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Ok(match text.split_once('/') {
            Some((variant, level)) => Self { variant: variant.parse()?, level: level.parse()? },
            None => Self { variant: Variant::Classic, level: text.parse()? },
        })
    }
}

/// Some variants. As text it is their names between commas, or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variants(u32);

impl Variants {
    /// Whether this is one of them.
    pub const fn contains(self, variant: Variant) -> bool {
        self.0 >> variant as u32 & 1 != 0
    }

    /// Each of them, classic first.
    pub fn iter(self) -> impl Iterator<Item = Variant> + Clone {
        Variant::ALL.iter().copied().filter(move |&variant| self.contains(variant))
    }

    /// These and one more.
    #[must_use]
    pub const fn with(self, variant: Variant) -> Self {
        Self(self.0 | 1 << variant as u32)
    }
}

/// Classic alone.
impl Default for Variants {
    fn default() -> Self {
        Self(0).with(Variant::Classic)
    }
}

impl fmt::Display for Variants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Variant::name).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Variants {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        text.split(',').map(str::trim).try_fold(Self(0), |so_far, name| match name {
            "all" => Ok(Variant::ALL.iter().copied().fold(so_far, Self::with)),
            name => Ok(so_far.with(name.parse()?)),
        })
    }
}
