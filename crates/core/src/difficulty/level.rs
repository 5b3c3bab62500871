use std::{fmt, str::FromStr};

/// How hard a puzzle is: the first level whose techniques, with the easier ones, finish it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Full houses and scanning boxes.
    Beginner,
    /// Every kind of single.
    Easy,
    /// Pointing and claiming.
    Medium,
    /// Pairs, triples and quads.
    Hard,
    /// Fish, wings, short one-digit chains and uniqueness.
    Expert,
    /// Finned fish, chains and almost locked sets.
    Master,
    /// Forcing chains.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[
        Self::Beginner,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
        Self::Master,
        Self::Extreme,
    ];

    /// The name in files and on the command line, such as `hard`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Master => "master",
            Self::Extreme => "extreme",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        UnknownName::find("level", text, Self::ALL, Self::name)
    }
}

/// The text is not the name of a level, a technique or the like. The message lists the names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a {kind}; choose from {names}")]
pub struct UnknownName {
    kind: &'static str,
    text: String,
    names: String,
}

impl UnknownName {
    /// The one of `all` that has this name. `kind` says what they are, such as `level`.
    pub fn find<T: Copy>(
        kind: &'static str,
        text: &str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        all.iter().copied().find(|&value| name(value) == text).ok_or_else(|| Self {
            kind,
            text: text.to_owned(),
            names: all.iter().copied().map(name).collect::<Vec<_>>().join(", "),
        })
    }
}
