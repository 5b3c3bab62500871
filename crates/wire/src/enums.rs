//! The numbers of the core's enums on the wire.

use std::sync::LazyLock;

use ninefold_core::language::Wording;
use ninefold_core::{
    Checking, GameState, GraderLimit, HintDetail, HouseKind, Level, NotesMode, Outcome, Technique,
    Variant,
};
use ninefold_proto::v1;

use crate::error::{Error, Result};

/// An enum of the core that the API has too.
pub trait Numbered: Copy + PartialEq + 'static {
    /// Each member with its number.
    fn table() -> &'static [(Self, i32)];

    /// Its number.
    fn number(self) -> i32 {
        Self::table().iter().find(|entry| entry.0 == self).map_or(0, |entry| entry.1)
    }

    /// `None` if the field was left out.
    fn optional(field: &str, number: i32) -> Result<Option<Self>> {
        match Self::table().iter().find(|entry| entry.1 == number) {
            None if number != 0 => Err(Error::invalid(field, format!("{number} is not known"))),
            found => Ok(found.map(|entry| entry.0)),
        }
    }

    /// The member of this number.
    fn required(field: &str, number: i32) -> Result<Self> {
        Self::optional(field, number)?.ok_or_else(|| Error::required(field))
    }
}

macro_rules! same_names {
    ($($name:ident { $($variant:ident),* })*) => {$(
        impl Numbered for $name {
            fn table() -> &'static [(Self, i32)] {
                &[$((Self::$variant, v1::$name::$variant as i32)),*]
            }
        }
    )*};
}

same_names! {
    Level { Beginner, Easy, Medium, Hard, Expert, Master, Extreme }
    GraderLimit { Techniques, WorkBudget }
    HintDetail { Location, Technique, Full }
    HouseKind { Row, Column, Box, Region, Diagonal, Window }
    GameState { Active, Won, Lost, Resigned }
    Checking { On, Off }
    NotesMode { PencilMarks, Possibilities }
    Wording { Names, Marks }
    Outcome {
        Correct, Mistake, Applied, Unchanged, GameOver, NothingToUndo, NothingToRedo,
        LastPossibility, CellFilled, MoveLimit, Revealed, NoHintsLeft
    }
}

/// For enums whose names on the wire follow from those in files: `x-wing` is `TECHNIQUE_X_WING`.
macro_rules! by_name {
    ($($name:ident, $prefix:literal, $all:expr;)*) => {$(
        impl Numbered for $name {
            fn table() -> &'static [(Self, i32)] {
                static TABLE: LazyLock<Vec<($name, i32)>> = LazyLock::new(|| {
                    let entry = |&one: &$name| {
                        let name = format!("{}_{}", $prefix, one.name()).to_uppercase();
                        Some((one, v1::$name::from_str_name(&name.replace('-', "_"))? as i32))
                    };
                    $all.iter().filter_map(entry).collect()
                });
                &TABLE
            }
        }
    )*};
}

by_name! {
    Technique, "technique", Technique::ALL;
    Variant, "variant", Variant::ALL;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_variant_and_technique_has_a_number() {
        assert_eq!(Level::table().len(), Level::ALL.len());
        assert_eq!(Technique::table().len(), Technique::ALL.len());
        assert_eq!(Variant::table().len(), Variant::ALL.len());
        assert_eq!(Technique::XWing.number(), v1::Technique::XWing as i32);
    }
}
