//! Makes grids of rows. Rows wait until a gap shows that they add up, so that a grid which lacks
//! a row cannot borrow one from the next.

use std::collections::VecDeque;

use super::variants::Record;
use super::{Item, cells};
use crate::error::Cause;

/// Rows with no gap at all are taken on trust after this many.
const MOST_WAITING: usize = 9 * 1000;
const COLUMN_NUMBERS: [&str; 2] = ["012345678", "123456789"];

struct Row {
    line: u64,
    cells: Result<String, Cause>,
}

impl Row {
    /// The character of a row that could as well be a border or a table's blank line.
    fn stroke(&self) -> Option<char> {
        let cells = self.cells.as_ref().ok()?;
        ['-', '_', '*', ' '].into_iter().find(|&stroke| cells.chars().all(|c| c == stroke))
    }
}

#[derive(Default)]
pub(super) struct Grids {
    rows: Vec<Row>,
    /// How many of the rows came before the latest gap.
    before_gap: usize,
}

impl Grids {
    pub(super) fn push(
        &mut self,
        line: u64,
        cells: Result<String, Cause>,
        out: &mut VecDeque<Item>,
    ) {
        self.rows.push(Row { line, cells });
        if self.rows.len() >= MOST_WAITING {
            let rows = std::mem::take(self).rows;
            let mut rows = keep(&likely(&rows), rows);
            self.rows = rows.split_off(rows.len() / 9 * 9);
            emit(rows, out);
        }
    }

    /// At a blank line or a border, which may be within a grid or after one.
    pub(super) fn gap(&mut self, out: &mut VecDeque<Item>) {
        let count = |rows: &[Row]| likely(rows).into_iter().filter(|&is_row| is_row).count();
        if self.before_gap == self.rows.len() {
            return;
        }
        let all = count(&self.rows);
        if all > 9 && all % 9 != 0 && self.before_gap > 0 {
            let latest = self.rows.split_off(self.before_gap);
            self.resolve(out);
            self.rows = latest;
        }
        if count(&self.rows) >= 9 {
            self.resolve(out);
        }
        self.before_gap = self.rows.len();
    }

    /// At anything that cannot be within a grid.
    pub(super) fn end(&mut self, out: &mut VecDeque<Item>) {
        if !self.rows.is_empty() {
            self.gap(out);
            self.resolve(out);
        }
    }

    fn resolve(&mut self, out: &mut VecDeque<Item>) {
        if self.rows.is_empty() {
            return;
        }
        let rows = std::mem::take(self).rows;
        let (mut headless, strokeless) =
            (likely(&rows), rows.iter().map(|row| row.stroke().is_none()));
        headless[0] &= !rows[0].cells.as_deref().is_ok_and(|cells| COLUMN_NUMBERS.contains(&cells));
        let adds_up = |kept: &Vec<bool>| kept.iter().filter(|&&is_row| is_row).count() % 9 == 0;
        let readings = [likely(&rows), strokeless.collect(), headless];
        match spaced(&rows).into_iter().chain(readings).find(adds_up) {
            Some(kept) => emit(keep(&kept, rows), out),
            None => out.extend(miscounted(keep(&likely(&rows), rows))),
        }
    }
}

/// Which are rows. One of strokes is, if the others use that stroke for their empty cells.
fn likely(rows: &[Row]) -> Vec<bool> {
    let plain = rows.iter().filter(|row| row.stroke().is_none());
    let used: String = plain.filter_map(|row| row.cells.as_deref().ok()).collect();
    rows.iter().map(|row| row.stroke().is_none_or(|stroke| used.contains(stroke))).collect()
}

/// Which are rows, if a table has a blank line after every nine. Other blank lines are then rows.
fn spaced(rows: &[Row]) -> Option<Vec<bool>> {
    let is_spaced =
        rows.len() > 9 && rows.iter().skip(9).step_by(10).all(|row| row.stroke() == Some(' '));
    is_spaced.then(|| (0..rows.len()).map(|index| index % 10 != 9).collect())
}

fn keep(kept: &[bool], rows: Vec<Row>) -> Vec<Row> {
    rows.into_iter().zip(kept).filter_map(|(row, is_kept)| is_kept.then_some(row)).collect()
}

fn emit(rows: Vec<Row>, out: &mut VecDeque<Item>) {
    let mut rows = rows.into_iter().peekable();
    while let Some(&Row { line, .. }) = rows.peek() {
        let nine: Vec<Row> = rows.by_ref().take(9).collect();
        let cells = nine.into_iter().map(|row| row.cells.map_err(|cause| cause.at(row.line)));
        out.push_back(cells.collect::<Result<String, _>>().and_then(|cells| {
            Ok(Record::plain(line, cells::grid(&cells).map_err(|cause| cause.at(line))?))
        }));
    }
}

/// A lone line of the wrong length was more likely meant as a puzzle than as a row.
fn miscounted(mut rows: Vec<Row>) -> Option<Item> {
    let (line, count) = (rows.first()?.line, rows.len());
    let cause = match rows.pop()?.cells {
        Err(Cause::RowCells(cells)) if count == 1 => Cause::Cells(cells),
        Err(cause) if count == 1 => cause,
        _ => Cause::Rows(count),
    };
    Some(Err(cause.at(line)))
}
