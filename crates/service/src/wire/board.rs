//! Checks the fields of requests whose range depends on the variant. Each error names its field.

use std::collections::HashMap;
use std::time::Duration;

use ninefold_core::variants::{
    Cage, Candidate, Cell, CellSet, Digit, DigitSet, Grid, Layout, Move, Puzzle, TimedMove, Variant,
};
use ninefold_proto::v1;
use ninefold_proto::v1::r#move::Action;

use super::read;
use crate::error::{Error, Result};

const MAX_MOVES: usize = 1000;
const MAX_PLAY_DAYS: u64 = 365;

/// `None` if the field was left out.
pub(crate) fn grid(variant: Variant, field: &str, text: &str) -> Result<Option<Grid>> {
    let parse = || Grid::parse(variant, text).map_err(|cause| Error::invalid(field, cause));
    (!text.is_empty()).then(parse).transpose()
}

/// A puzzle from outside the pool, which has yet to be proven.
pub(crate) fn outside(
    variant: i32,
    givens: &str,
    regions: &str,
    cages: &[v1::Cage],
) -> Result<(Layout, Grid)> {
    let variant = read::variant(variant)?;
    let read =
        |(index, one)| cage(variant, one).map_err(|error| error.at(&format!("cages[{index}]")));
    let cages: Vec<_> = cages.iter().enumerate().map(read).collect::<Result<_>>()?;
    let layout = Layout::with(variant, Some(regions).filter(|text| !text.is_empty()), &cages)?;
    let givens =
        grid(variant, "givens", givens)?.or(variant.has_cages().then(|| Grid::empty(variant)));
    Ok((layout, givens.ok_or_else(|| Error::required("givens"))?))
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

/// Proves a puzzle that is to be played. It can take a second.
pub(crate) fn playable(layout: Layout, givens: Grid) -> Result<Puzzle> {
    let puzzle = Puzzle::new(layout, givens)?;
    if puzzle.givens() == puzzle.solution() {
        Err(Error::invalid("givens", "they leave no cell empty"))
    } else {
        Ok(puzzle)
    }
}

fn cage(variant: Variant, cage: &v1::Cage) -> Result<Cage> {
    let mut cells = CellSet::EMPTY;
    for (index, at) in cage.cells.iter().enumerate() {
        let cell = cell(variant, at.row, at.column)
            .map_err(|error| error.at(&format!("cells[{index}]")))?;
        if cells.contains(cell) {
            return Err(Error::invalid("cells", format!("{cell} is listed twice")));
        }
        cells.insert(cell);
    }
    Ok(Cage { sum: read::natural("sum", cage.sum)?, cells })
}

pub(crate) fn candidate(variant: Variant, row: i32, column: i32, number: i32) -> Result<Candidate> {
    Ok(Candidate { cell: cell(variant, row, column)?, digit: digit(variant, "digit", number)? })
}

fn cell(variant: Variant, row: i32, column: i32) -> Result<Cell> {
    let cell =
        Cell::new(digit(variant, "row", row)?.get(), digit(variant, "column", column)?.get());
    cell.ok_or_else(|| Error::internal("a row and a column in range make no cell"))
}

fn digit(variant: Variant, field: &str, number: i32) -> Result<Digit> {
    let size = variant.size();
    let digit = number.try_into().ok().filter(|&value| value <= size).and_then(Digit::new);
    digit.ok_or_else(|| Error::invalid(field, format!("it must be 1 to {size}, not {number}")))
}

/// The part of checking moves that needs no game.
pub(crate) fn count_moves(moves: &[v1::Move]) -> Result<()> {
    let cause = || format!("there must be 1 to {MAX_MOVES}, not {}", moves.len());
    if (1..=MAX_MOVES).contains(&moves.len()) {
        Ok(())
    } else {
        Err(Error::invalid("moves", cause()))
    }
}

pub(crate) fn moves(variant: Variant, moves: &[v1::Move]) -> Result<Vec<TimedMove>> {
    let read = |(index, one)| {
        timed_move(variant, one).map_err(|error| error.at(&format!("moves[{index}]")))
    };
    moves.iter().enumerate().map(read).collect()
}

fn timed_move(variant: Variant, one: &v1::Move) -> Result<TimedMove> {
    let read = |time: prost_types::Duration| {
        let time = Duration::try_from(time)
            .ok()
            .filter(|time| time.as_secs() <= MAX_PLAY_DAYS * 24 * 3600);
        let time = time.ok_or_else(|| {
            Error::invalid("play_time", format!("it must be 0 to {MAX_PLAY_DAYS} days"))
        })?;
        Ok::<_, Error>(Duration::from_millis(time.as_millis() as u64))
    };
    Ok(TimedMove { action: action(variant, one)?, play_time: one.play_time.map(read).transpose()? })
}

fn action(variant: Variant, one: &v1::Move) -> Result<Move> {
    let entry = |at: &v1::Candidate| candidate(variant, at.row, at.column, at.digit);
    let (field, read) = match &one.action {
        Some(Action::Place(at)) => ("place", entry(at).map(Move::Place)),
        Some(Action::Strike(at)) => ("strike", entry(at).map(Move::Strike)),
        Some(Action::Erase(at)) => ("erase", cell(variant, at.row, at.column).map(Move::Erase)),
        Some(Action::SetNotes(notes)) => {
            ("set_notes", noted(variant, notes).map(|(cell, digits)| Move::SetNotes(cell, digits)))
        }
        Some(Action::FillNotes(_)) => return Ok(Move::FillNotes),
        Some(Action::Undo(_)) => return Ok(Move::Undo),
        Some(Action::Redo(_)) => return Ok(Move::Redo),
        Some(Action::Resign(_)) => return Ok(Move::Resign),
        Some(Action::Reveal(at)) => ("reveal", cell(variant, at.row, at.column).map(Move::Reveal)),
        Some(Action::Check(_)) => return Ok(Move::Check),
        Some(Action::Restart(_)) => return Ok(Move::Restart),
        Some(Action::Pause(_)) => return Ok(Move::Pause),
        Some(Action::Resume(_)) => return Ok(Move::Resume),
        Some(Action::TakeHint(_)) => return Ok(Move::TakeHint),
        _ => return Err(Error::required("action")),
    };
    read.map_err(|error| error.at(field))
}

/// The notes of a whole board.
pub(crate) fn notes(variant: Variant, notes: &[v1::Notes]) -> Result<HashMap<Cell, DigitSet>> {
    let mut by_cell = HashMap::new();
    for (index, one) in notes.iter().enumerate() {
        let field = || format!("notes[{index}]");
        let (cell, digits) = noted(variant, one).map_err(|error| error.at(&field()))?;
        if by_cell.insert(cell, digits).is_some() {
            return Err(Error::invalid(&field(), format!("{cell} is listed twice")));
        }
    }
    Ok(by_cell)
}

fn noted(variant: Variant, notes: &v1::Notes) -> Result<(Cell, DigitSet)> {
    let digits = notes.digits.iter().map(|&number| digit(variant, "digits", number));
    Ok((cell(variant, notes.row, notes.column)?, digits.collect::<Result<_>>()?))
}
