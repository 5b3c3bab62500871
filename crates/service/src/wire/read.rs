//! Checks the fields of requests. Each error names its field.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::str::FromStr;

use jiff::civil::Date;
use ninefold_core::variants::Variant;
use ninefold_core::{Checking, GameOptions, Level, Limit, NotesMode, Technique};
use ninefold_proto::v1;
use ninefold_proto::v1::game_options::{HintLimit, LifeLimit};
use ninefold_store::{Filter, GameId, PlayerId, ShelfId};

use super::enums::Numbered;
use crate::error::{Error, Reason, Result};

/// `None` if the field was left out.
pub(crate) fn optional<T: FromStr<Err: Display>>(field: &str, text: &str) -> Result<Option<T>> {
    let parse = || text.parse().map_err(|cause| Error::invalid(field, cause));
    (!text.is_empty()).then(parse).transpose()
}

pub(crate) fn required<T: FromStr<Err: Display>>(field: &str, text: &str) -> Result<T> {
    optional(field, text)?.ok_or_else(|| Error::required(field))
}

pub(crate) fn player(text: &str) -> Result<PlayerId> {
    required("player_id", text)
}

/// Ids are opaque to callers, so one of the wrong form is just one that names nothing.
pub(crate) fn id<T: FromStr>(field: &str, text: &str, not_found: fn() -> Error) -> Result<T> {
    if text.is_empty() {
        return Err(Error::required(field));
    }
    text.parse().map_err(|_| not_found())
}

pub(crate) fn game_id(text: &str) -> Result<GameId> {
    id("game_id", text, game_not_found)
}

pub(crate) fn game_not_found() -> Error {
    Error::new(Reason::GameNotFound, "this player has no game with this id").at("game_id")
}

pub(crate) fn natural(field: &str, number: i32) -> Result<u32> {
    number.try_into().map_err(|_| Error::invalid(field, format!("{number} is negative")))
}

pub(crate) fn date(field: &str, text: &str) -> Result<Date> {
    let date = text.parse().ok().filter(|date: &Date| text.len() == 10 && date.to_string() == text);
    date.ok_or_else(|| Error::invalid(field, "it must be a date of the calendar, as YYYY-MM-DD"))
}

pub(crate) fn variant(number: i32) -> Result<Variant> {
    Ok(Variant::optional("variant", number)?.unwrap_or_default())
}

/// For a request that names its puzzle in another way, and so need not name the variant.
pub(crate) fn same_variant(number: i32, actual: Variant) -> Result<()> {
    match Variant::optional("variant", number)? {
        Some(named) if named != actual => {
            Err(Error::invalid("variant", format!("the puzzle is {actual}, not {named}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn shelf(variant: i32, level: i32) -> Result<ShelfId> {
    let (level, variant) = (Level::required("level", level)?, self::variant(variant)?);
    variant.check_level(level).map_err(|cause| Error::invalid("level", cause))?;
    Ok(ShelfId { variant, level })
}

/// One shelf, or with no level all of the variant's.
pub(crate) fn shelves(variant: i32, level: i32) -> Result<Vec<ShelfId>> {
    Ok(if level == 0 {
        ShelfId::of(self::variant(variant)?).collect()
    } else {
        vec![shelf(variant, level)?]
    })
}

/// Where to draw from, and what will do. With a time range, the level may be left out.
pub(crate) fn draw(
    variant: i32,
    level: i32,
    technique: i32,
    [min, max]: [i32; 2],
) -> Result<(Vec<ShelfId>, Filter)> {
    let shelves =
        if min == 0 && max == 0 { vec![shelf(variant, level)?] } else { shelves(variant, level)? };
    let filter = filter(shelves[shelves.len() - 1], technique, min, max)?;
    Ok((shelves, filter))
}

fn filter(shelf: ShelfId, technique: i32, min: i32, max: i32) -> Result<Filter> {
    let technique = Technique::optional("technique", technique)?;
    if let Some(technique) = technique {
        shelf
            .variant
            .check_technique(technique, shelf.level)
            .map_err(|cause| Error::invalid("technique", cause))?;
    }
    let seconds = match (natural("min_seconds", min)?, natural("max_seconds", max)?) {
        (0, 0) => None,
        (min, _) if !shelf.is_classic() => {
            let field = if min > 0 { "min_seconds" } else { "max_seconds" };
            return Err(Error::invalid(field, "only classic puzzles have an expected time"));
        }
        (min, 0) => Some(min..=u32::MAX),
        (min, max) if min <= max => Some(min..=max),
        _ => return Err(Error::invalid("min_seconds", "it is above max_seconds")),
    };
    Ok(Filter { technique, seconds })
}

pub(crate) fn game_options(given: v1::GameOptions) -> Result<GameOptions> {
    let mut options = GameOptions::default();
    match given.life_limit {
        Some(LifeLimit::Lives(lives)) => {
            let cause = "it must be at least 1; for no limit, set unlimited_lives";
            let lives = lives.try_into().ok().and_then(NonZeroU32::new);
            options.lives = Limit::AtMost(lives.ok_or_else(|| Error::invalid("lives", cause))?);
        }
        Some(LifeLimit::UnlimitedLives(true)) => options.lives = Limit::Unlimited,
        _ => {}
    }
    match given.hint_limit {
        Some(HintLimit::MaxHints(most)) => {
            options.hints = Limit::AtMost(natural("max_hints", most)?);
        }
        Some(HintLimit::UnlimitedHints(false)) => {
            return Err(Error::invalid("unlimited_hints", "for a limit, set max_hints instead"));
        }
        _ => {}
    }
    options.notes_mode = NotesMode::optional("notes_mode", given.notes_mode)?.unwrap_or_default();
    options.tidy_notes = given.tidy_notes;
    options.checking = Checking::optional("checking", given.checking)?.unwrap_or_default();
    Ok(options)
}
