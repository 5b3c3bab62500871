//! JSON of any shape. A grid is a string, a list of cells or a list of rows, at any depth.

mod document;
mod layout;

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

pub(super) use self::document::{Document, is_document, is_unfinished};
use super::choice::{names_a_solution, puzzle_among};
use super::record::Content;
use super::symbols::{Cells, Symbols};
use super::text::one_line;
use crate::error::Cause;

/// Nothing deeper is looked at.
const MAX_DEPTH: usize = 32;
/// No longer list is taken for a grid, however it is indented.
const GRID_BYTES: usize = 32 << 10;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// A record, with its text, which tells where in the file it is.
pub(super) type Found<'a> = (&'a str, Result<Content, Cause>);

/// The puzzles in a value, in the file's order.
pub(super) fn records(value: &RawValue, symbols: Symbols) -> Vec<Found<'_>> {
    within(value, symbols, MAX_DEPTH)
}

fn within(value: &RawValue, symbols: Symbols, depth: usize) -> Vec<Found<'_>> {
    let text = value.get();
    if let Some(grid) = grid(value, symbols) {
        return vec![(text, grid.and_then(|cells| Content::of(symbols.variant, &cells)))];
    }
    match (text.as_bytes().first(), depth.checked_sub(1)) {
        (Some(b'['), Some(depth)) => {
            in_list(&serde_json::from_str::<Vec<_>>(text).unwrap_or_default(), symbols, depth)
        }
        (Some(b'{'), Some(depth)) => in_object(text, symbols, depth),
        _ => Vec::new(),
    }
}

fn in_list<'a>(items: &[&'a RawValue], symbols: Symbols, depth: usize) -> Vec<Found<'a>> {
    if let [first, second] = *items
        && let (Some(Ok(puzzle)), Some(Ok(solution))) =
            (grid(first, symbols), grid(second, symbols))
        && solution.is_full()
        && solution.continues(&puzzle)
    {
        return within(first, symbols, depth);
    }
    let found: Vec<_> = items.iter().map(|item| within(item, symbols, depth)).collect();
    // Among records, one without a puzzle must not go missing in silence.
    let is_of_records = found.iter().any(|found| !found.is_empty());
    let or_fault = |(item, found): (&&'a RawValue, Vec<Found<'a>>)| match found.is_empty() {
        true if is_of_records && item.get().starts_with('{') => {
            vec![(item.get(), Err(Cause::NoGridInJson))]
        }
        _ => found,
    };
    items.iter().zip(found).flat_map(or_fault).collect()
}

fn in_object(text: &str, symbols: Symbols, depth: usize) -> Vec<Found<'_>> {
    let fields: Fields<'_> = serde_json::from_str(text).unwrap_or_default();
    let symbols = match layout::variant(&fields) {
        Ok(variant) => Symbols { variant: variant.unwrap_or(symbols.variant), ..symbols },
        Err(cause) if fields.contains_key("puzzle") || fields.contains_key("givens") => {
            return vec![(text, Err(cause))];
        }
        Err(_) => symbols,
    };
    let record = |givens: Result<Option<Cells>, Cause>| {
        vec![(text, givens.and_then(|givens| layout::content(&fields, symbols.variant, givens)))]
    };

    // These keys leave no doubt, whatever boards lie beside them.
    for &value in ["givens", "puzzle"].iter().filter_map(|&key| fields.get(key)) {
        match (serde_json::from_str::<String>(value.get()), grid(value, symbols)) {
            (_, Some(grid)) => return record(grid.map(Some)),
            (Ok(cells), _)
                if cells.len() > symbols.size() && cells.chars().all(|c| symbols.is_cell(c)) =>
            {
                return record(symbols.cells(&cells).map(Some));
            }
            _ if value.get().starts_with('{') => match within(value, symbols, depth) {
                found if found.is_empty() => {}
                found => return found,
            },
            _ => {}
        }
    }
    let mut others: Vec<_> = fields
        .iter()
        .filter(|(key, _)| *key != "regions" && !names_a_solution(key))
        .map(|(_, &value)| value)
        .collect();
    others.sort_by_key(|value| value.get().as_ptr());
    // A grid with no digit is a blank for the player's notes or moves.
    let has_digits = |grid: &Result<Cells, Cause>| {
        !grid.as_ref().is_ok_and(|cells| cells.0.bytes().all(|byte| byte == b'.'))
    };
    match puzzle_among(others.iter().filter_map(|value| grid(value, symbols)).filter(has_digits)) {
        Some(grid) => record(grid.map(Some)),
        None if symbols.variant.has_cages() && fields.contains_key("cages") => record(Ok(None)),
        None => others.iter().flat_map(|value| within(value, symbols, depth)).collect(),
    }
}

/// `None` if the value is not meant as one grid.
fn grid(value: &RawValue, symbols: Symbols) -> Option<Result<Cells, Cause>> {
    let text = Some(value.get())
        .filter(|text| text.len() <= GRID_BYTES && text.starts_with(['"', '[']))?;
    let items = match serde_json::from_str(text).ok()? {
        Value::String(text) => return one_line::find(&text, symbols),
        Value::Array(items) => items,
        _ => return None,
    };
    let cell = |cell: &Value| match cell {
        Value::String(text) => symbols.of_field(text.trim()),
        Value::Number(number) if number.as_i64() == Some(-1) => Some(' '),
        Value::Number(_) | Value::Null => symbols.of_field(&cell.to_string()),
        _ => None,
    };
    let row = |row: &Value| match row {
        Value::Array(cells) if cells.len() <= 2 * symbols.size() => {
            cells.iter().map(cell).collect()
        }
        Value::String(cells)
            if (2..=2 * symbols.size()).contains(&cells.len())
                && cells.contains(|c: char| c == '.' || c.is_ascii_digit()) =>
        {
            Some(cells.clone())
        }
        _ => None,
    };
    let size = symbols.size();
    let cells = match items.iter().map(cell).collect::<Option<String>>() {
        Some(cells) => cells,
        None => {
            let rows: Vec<String> = items.iter().map(row).collect::<Option<_>>()?;
            let lengths = || rows.iter().map(|row| row.chars().count());
            if 2 * lengths().filter(|&length| length == size).count() < size
                || rows.len() > size + 1
            {
                return None;
            }
            if let Some(length) = lengths().find(|&length| length != size) {
                return Some(Err(Cause::RowCells { size, found: length }));
            }
            rows.concat()
        }
    };
    (cells.chars().count().abs_diff(symbols.count()) <= size).then(|| symbols.cells(&cells))
}
