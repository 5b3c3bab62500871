//! Checks the fields of requests, where the store's types are needed. Each error names its field.

use std::fmt::Display;
use std::str::FromStr;

use jiff::civil::Date;
use ninefold_core::{Level, Technique, Variant};
use ninefold_proto::v1;
use ninefold_store::{Filter, GameId, NewPuzzle, PlayerId, ShelfId};
use ninefold_wire::Numbered;
pub(crate) use ninefold_wire::read::*;

use crate::error::{Error, Reason, Result};

/// `None` if the field was left out.
pub(crate) fn optional<T: FromStr<Err: Display>>(field: &str, text: &str) -> Result<Option<T>> {
    let parse = || text.parse().map_err(|cause| Error::invalid(field, cause));
    (!text.is_empty()).then(parse).transpose()
}

pub(crate) fn required<T: FromStr<Err: Display>>(field: &str, text: &str) -> Result<T> {
    optional(field, text)?.ok_or_else(|| Error::required(field))
}

/// The items of a list that may have `max`. `read` is given each item's field.
pub(crate) fn each<T, U>(
    field: &str,
    items: &[T],
    max: usize,
    read: impl Fn(&str, &T) -> Result<U>,
) -> Result<Vec<U>> {
    if items.len() > max {
        return Err(Error::invalid(field, format!("there may be {max}, not {}", items.len())));
    }
    // Most lists are sound, so an item's field is spelled out only for its error.
    let one =
        |(index, item)| read(field, item).or_else(|_| read(&format!("{field}[{index}]"), item));
    items.iter().enumerate().map(one).collect()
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

pub(crate) fn date(field: &str, text: &str) -> Result<Date> {
    let date = text.parse().ok().filter(|date: &Date| text.len() == 10 && date.to_string() == text);
    date.ok_or_else(|| Error::invalid(field, "it must be a date of the calendar, as YYYY-MM-DD"))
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

/// For a request whose puzzle is the pool's.
pub(crate) fn no_layout(regions: &str, cages: &[v1::Cage]) -> Result<()> {
    let field = [("regions", regions.is_empty()), ("cages", cages.is_empty())]
        .into_iter()
        .find(|(_, is_absent)| !is_absent);
    field.map_or(Ok(()), |(field, _)| {
        Err(Error::invalid(field, "they go with givens; a puzzle of the pool has its own"))
    })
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

/// Whatever the pool hands out must have a grade, and hints to the end.
pub(crate) fn graded(puzzle: &v1::NewPuzzle) -> Result<NewPuzzle> {
    let (layout, givens) = outside(puzzle.variant, &puzzle.givens, &puzzle.regions, &puzzle.cages)?;
    let puzzle = playable(layout, givens)?;
    let grade = puzzle.grade();
    match grade.beyond {
        Some(limit) => Err(Error::invalid("givens", format!("the puzzle is {limit}"))),
        None => Ok(NewPuzzle::new(&puzzle, grade)),
    }
}
