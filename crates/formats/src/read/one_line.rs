//! Finds the puzzle in a line, among ids, ratings, comments and its solution.

use super::cells::{self, DELIMITERS, is_cell, is_separator, unquote};
use super::variants::Content;
use crate::error::Cause;

/// A run of this many cells is meant as a puzzle. Ids are shorter, or have letters.
const LONG: usize = 25;

/// What a line holds.
pub(super) struct Found {
    pub(super) content: Content,
    /// Whether it is full, and the only grid of the line.
    pub(super) is_lone_solution: bool,
}

/// `None` if nothing in the line looks like a whole puzzle.
pub(super) fn find(line: &str) -> Option<Result<Found, Cause>> {
    let words = line.split(|c: char| !(c.is_alphanumeric() || is_cell(c) || c == '?'));
    let (mut grids, mut fault) = (Vec::new(), None);
    if line.split(':').any(has_players_digits) {
        return Some(Err(Cause::PlayersDigits));
    }
    for word in words.filter(|word| looks_like_puzzle(word)) {
        match cells::grid(word) {
            Ok(grid) => grids.push(grid),
            Err(cause) => fault = fault.or(Some(cause)),
        }
    }
    let mut unsolved = grids.iter().filter(|grid| grid.filled().len() < 81);
    let found = |grid, is_lone_solution| Found { content: Content::Plain(grid), is_lone_solution };
    if let Some(&grid) = unsolved.next() {
        return Some(match fault {
            // This may be the player's board, beside a damaged puzzle.
            Some(cause @ (Cause::LostZeros(_) | Cause::Cells(75..=87))) => Err(cause),
            _ if unsolved.all(|other| *other == grid) => Ok(found(grid, false)),
            _ => Err(Cause::Several),
        });
    }
    if let Some(cells) = spread_out(line).filter(|_| grids.is_empty()) {
        return Some(cells::grid(&cells).map(|grid| found(grid, false)));
    }
    // The solution beside a damaged puzzle must not be taken for the puzzle.
    match (as_number(line).map(Cause::Number).or(fault), &grids[..]) {
        (Some(cause), _) => Some(Err(stray_in(line).map_or(cause, Cause::Character))),
        (None, [_]) if follows_a_blank(line) => Some(Err(Cause::OnlySolution)),
        (None, [grid, others @ ..]) => Some(Ok(found(*grid, others.is_empty()))),
        (None, []) => None,
    }
}

fn looks_like_puzzle(word: &str) -> bool {
    let (length, cells) = (word.chars().count(), word.chars().filter(|&c| is_cell(c)).count());
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    // Dashes, underscores or stars alone are a rule across the page.
    let is_empty_grid = cells == 81 && word.contains('.');
    length == 81 && (has_digit || is_empty_grid)
        || has_digit && cells >= LONG && cells + 3 >= length
}

fn has_players_digits(field: &str) -> bool {
    let marks = field.matches('+').count();
    let is_marked = |rest: &str| rest.starts_with(|c| matches!(c, '1'..='9'));
    marks > 0
        && field.len() == 81 + marks
        && field.split('+').skip(1).all(is_marked)
        && field.chars().all(|c| is_cell(c) || c == '+')
}

/// Whether the first field is what a table has for a missing value.
fn follows_a_blank(line: &str) -> bool {
    let first = line.split_once(DELIMITERS).map(|(first, _)| unquote(first).to_ascii_lowercase());
    first.is_some_and(|first| ["", "nan", "na", "n/a", "null", "none"].contains(&first.as_str()))
}

/// The character that cuts an otherwise whole puzzle in two.
fn stray_in(line: &str) -> Option<char> {
    let line = line.trim();
    line.chars().find(|&c| !is_cell(c)).filter(|_| line.chars().count() == 81)
}

/// 81 cells with separators between them all, or between threes, rows or bands.
fn spread_out(line: &str) -> Option<String> {
    cells::in_fields(line, 81).or_else(|| {
        let line = line.split('#').next()?;
        let groups: Vec<&str> = line.split(is_separator).filter(|one| !one.is_empty()).collect();
        let size = groups.first()?.len();
        let is_even = groups.iter().all(|group| group.len() == size && group.chars().all(is_cell));
        (is_even && groups.len() > 1 && size * groups.len() == 81).then(|| groups.concat())
    })
}

/// A field like `4.3E+78`.
fn as_number(line: &str) -> Option<String> {
    line.match_indices(['E', 'e']).find_map(|(at, _)| {
        let before = line[..at].trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        // Without a sign or a point it may be part of a hexadecimal id.
        let has_point = line[before.len()..at].contains('.');
        let rest = line[at + 1..].strip_prefix('+').or(has_point.then(|| &line[at + 1..]))?;
        let is_huge = (50..=80).contains(&rest.get(..2)?.parse::<u8>().ok()?);
        let end = line.len() - rest.len() + 2;
        (is_huge && before.len() < at)
            .then(|| line[before.len().max(at.saturating_sub(20))..end].to_owned())
    })
}
