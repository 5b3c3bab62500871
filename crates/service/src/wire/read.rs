//! Checks the fields of requests. Each error names its field.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::str::FromStr;

use jiff::civil::Date;
use ninefold_core::{
    Candidate, Cell, Digit, GameOptions, HintDetail, Level, Limit, Move, NotesMode, Technique,
};
use ninefold_proto::v1;
use ninefold_proto::v1::game_options::{HintLimit, LifeLimit};
use ninefold_proto::v1::r#move::Action;
use ninefold_store::{Filter, GameId, PlayerId};

use super::enums::Numbered;
use crate::error::{Error, Reason, Result};

const MAX_MOVES: usize = 1000;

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

pub(crate) fn date(text: &str) -> Result<Date> {
    let date = text.parse().ok().filter(|date: &Date| text.len() == 10 && date.to_string() == text);
    date.ok_or_else(|| Error::invalid("date", "it must be a date of the calendar, as YYYY-MM-DD"))
}

pub(crate) fn detail(number: i32) -> Result<HintDetail> {
    Ok(HintDetail::optional("detail", number)?.unwrap_or(HintDetail::Full))
}

pub(crate) fn filter(level: Level, technique: i32, min: i32, max: i32) -> Result<Filter> {
    let technique = Technique::optional("technique", technique)?;
    if let Some(technique) = technique {
        technique.check_within(level).map_err(|cause| Error::invalid("technique", cause))?;
    }
    let seconds = match (natural("min_seconds", min)?, natural("max_seconds", max)?) {
        (0, 0) => None,
        (min, 0) => Some(min..=u32::MAX),
        (min, max) if min <= max => Some(min..=max),
        _ => return Err(Error::invalid("min_seconds", "it is above max_seconds")),
    };
    Ok(Filter { technique, seconds })
}

pub(crate) fn candidate(row: i32, column: i32, number: i32) -> Result<Candidate> {
    Ok(Candidate { cell: cell(row, column)?, digit: digit("digit", number)? })
}

fn cell(row: i32, column: i32) -> Result<Cell> {
    let cell = Cell::new(digit("row", row)?.get(), digit("column", column)?.get());
    cell.ok_or_else(|| Error::internal("a row and a column in range make no cell"))
}

fn digit(field: &str, number: i32) -> Result<Digit> {
    let digit = number.try_into().ok().and_then(Digit::new);
    digit.ok_or_else(|| Error::invalid(field, format!("it must be 1 to 9, not {number}")))
}

pub(crate) fn moves(moves: &[v1::Move]) -> Result<Vec<Move>> {
    if !(1..=MAX_MOVES).contains(&moves.len()) {
        let cause = format!("there must be 1 to {MAX_MOVES}, not {}", moves.len());
        return Err(Error::invalid("moves", cause));
    }
    let read = |(index, one)| one_move(one).map_err(|error| error.at(&format!("moves[{index}]")));
    moves.iter().enumerate().map(read).collect()
}

fn one_move(one: &v1::Move) -> Result<Move> {
    let entry = |at: &v1::Candidate| candidate(at.row, at.column, at.digit);
    let (field, read) = match &one.action {
        Some(Action::Place(at)) => ("place", entry(at).map(Move::Place)),
        Some(Action::Strike(at)) => ("strike", entry(at).map(Move::Strike)),
        Some(Action::Erase(at)) => ("erase", cell(at.row, at.column).map(Move::Erase)),
        Some(Action::SetNotes(notes)) => ("set_notes", set_notes(notes)),
        Some(Action::FillNotes(_)) => return Ok(Move::FillNotes),
        Some(Action::Undo(_)) => return Ok(Move::Undo),
        Some(Action::Redo(_)) => return Ok(Move::Redo),
        Some(Action::Resign(_)) => return Ok(Move::Resign),
        _ => return Err(Error::required("action")),
    };
    read.map_err(|error| error.at(field))
}

fn set_notes(notes: &v1::Notes) -> Result<Move> {
    let digits = notes.digits.iter().map(|&number| digit("digits", number));
    Ok(Move::SetNotes(cell(notes.row, notes.column)?, digits.collect::<Result<_>>()?))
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
    Ok(options)
}
