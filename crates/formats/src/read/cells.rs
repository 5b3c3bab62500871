//! The characters of cells, and of what stands between them.

use ninefold_core::Grid;

use crate::error::Cause;

pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) const fn is_cell(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | '_' | '-' | '*')
}

pub(super) const fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '|' | '+' | '!' | ':' | '/' | ',' | ';' | '"' | '\'' | '[' | ']')
        || is_box_drawing(c)
}

pub(super) const fn is_box_drawing(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257f}')
}

pub(super) fn unquote(field: &str) -> &str {
    field.trim().trim_matches('"').trim()
}

/// The cells of a line that has `count` of them, one to a field. An empty field gives a space.
pub(super) fn in_fields(line: &str, count: usize) -> Option<String> {
    let delimiter = DELIMITERS.into_iter().find(|&one| line.matches(one).count() >= count - 1)?;
    let cell = |field| match unquote(field).chars().collect::<Vec<_>>()[..] {
        [] => Some(' '),
        [cell] => Some(cell),
        // A column with empty cells is one of fractions to pandas.
        [digit @ '0'..='9', '.', '0'] => Some(digit),
        _ => None,
    };
    let mut fields = line.split(delimiter);
    let cells = fields.by_ref().take(count).map(cell).collect::<Option<String>>()?;
    fields.all(|rest| unquote(rest).is_empty()).then_some(cells)
}

/// Every character of `cells` stands for one cell, and a space is an empty one.
pub(super) fn grid(cells: &str) -> Result<Grid, Cause> {
    if let Some(stray) = cells.chars().find(|&c| !is_cell(c) && c != ' ') {
        return Err(Cause::Character(stray));
    }
    cells.replace(['_', '-', '*', ' '], ".").parse().map_err(|_| {
        let is_number = cells.bytes().all(|byte| byte.is_ascii_digit()) && !cells.starts_with('0');
        match cells.len() {
            count @ 60..81 if is_number && cells.contains('0') => Cause::LostZeros(count),
            count => Cause::Cells(count),
        }
    })
}
