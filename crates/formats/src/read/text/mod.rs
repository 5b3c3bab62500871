//! Lines of text: puzzles on one line, drawn grids, tables and JSON Lines, even mixed.
//!
//! `line.rs` tells what a line is by itself, `grids.rs` stacks rows, and `context.rs` decides what
//! titles, headers and earlier grids mean for a puzzle.

mod context;
mod grids;
mod line;
pub(super) mod one_line;
mod row;

use std::io::{BufRead, Read};

use csv_core::ReadFieldResult;
use ninefold_core::{Layout, Variant};

use self::context::Context;
use self::line::Line;
use super::record::Content;
use super::symbols::Symbols;
use super::{Item, MAX_RECORD, Record};
use crate::error::Cause;

const DELIMITERS: [char; 3] = ['\t', ';', ','];

pub(super) struct Text<R> {
    /// `None` after its end, or a failure to read it.
    input: Option<R>,
    symbols: Symbols,
    /// The latest line, and its number.
    bytes: Vec<u8>,
    number: u64,
    /// Once there has been a header. A quoted field may then hold anything, even ends of lines.
    table: Option<csv_core::Reader>,
    context: Context,
}

impl<R: BufRead> Text<R> {
    pub(super) fn new(input: R, symbols: Symbols) -> Self {
        Self {
            input: Some(input),
            symbols,
            bytes: Vec::new(),
            number: 0,
            table: None,
            context: Context::new(symbols),
        }
    }

    /// The input, unless a record is ready without it.
    pub(super) fn input_if_idle(&self) -> Option<&R> {
        self.input.as_ref().filter(|_| self.context.ready.is_empty())
    }

    pub(super) fn next(&mut self) -> Option<Item> {
        while self.context.ready.is_empty() && self.input.is_some() {
            let number = self.number + 1;
            match self.read_line() {
                Ok(()) if let Some(Ok(grid)) = self.plain_line().map(str::parse) => {
                    // The common case must keep up with the solver, so it skips the queue.
                    if self.context.end_for_record() && self.input_if_idle().is_some() {
                        return Some(Ok(Record { line: number, layout: Layout::default(), grid }));
                    }
                    self.context.record(number, Ok(Content(Layout::default(), grid)));
                }
                Ok(()) => self.take_line(number),
                Err(cause) => self.context.record(number, Err(cause)),
            }
            if self.input.is_none() {
                self.context.finish();
            }
        }
        self.context.ready.pop_front()
    }

    fn line(&self) -> &[u8] {
        self.bytes.strip_suffix(b"\n").unwrap_or(&self.bytes)
    }

    /// The latest line, if it may be just the 81 cells of a classic puzzle.
    #[inline]
    fn plain_line(&self) -> Option<&str> {
        let cells = Some(self.line()).filter(|cells| cells.len() == 81)?;
        let is_plain =
            self.symbols.variant == Variant::Classic && !self.context.is_under_solution_title;
        str::from_utf8(cells).ok().filter(|_| is_plain)
    }

    fn take_line(&mut self, number: u64) {
        let text = String::from_utf8_lossy(self.line()).into_owned();
        let is_quoted = self.table.is_some() && text.contains('"') && !text.starts_with(['#', '{']);
        let line =
            if is_quoted { self.quoted_record(number) } else { Line::of(&text, self.symbols) };
        if matches!(line, Line::Header { .. }) && self.table.is_none() {
            let delimiter = DELIMITERS.into_iter().find(|&one| text.contains(one)).unwrap_or(',');
            self.table = Some(csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build());
        }
        self.context.take(number, line);
    }

    fn read_line(&mut self) -> Result<(), Cause> {
        self.bytes.clear();
        let Some(input) = &mut self.input else { return Ok(()) };
        let read = input.take(MAX_RECORD as u64 + 1).read_until(b'\n', &mut self.bytes);
        self.number += u64::from(!self.bytes.is_empty());
        let is_whole = self.bytes.ends_with(b"\n");
        if !is_whole && self.bytes.len() > MAX_RECORD && input.skip_until(b'\n').is_ok() {
            return Err(Cause::TooLong(MAX_RECORD));
        }
        if !is_whole {
            self.input = None;
        }
        Ok(read.map(drop)?)
    }

    /// A record of several lines may be at fault only because a quote was never closed.
    fn quoted_record(&mut self, number: u64) -> Line {
        let line = match self.unquoted_record() {
            Ok(text) => Line::of(&text, self.symbols),
            Err(fault) => Line::Puzzle(Err(fault)),
        };
        let last_line = self.number;
        match line {
            Line::Puzzle(Err(fault)) if last_line > number => {
                Line::Puzzle(Err(Cause::InQuote { fault: Box::new(fault), last_line }))
            }
            line => line,
        }
    }

    /// The table's record that begins on this line, as one line with tabs between its fields.
    fn unquoted_record(&mut self) -> Result<String, Cause> {
        let (mut record, mut at) = (Vec::new(), 0);
        while let Some(table) = &mut self.table {
            let mut field = [0; 256];
            let (result, used, length) = table.read_field(&self.bytes[at..], &mut field);
            record.extend(
                field[..length]
                    .iter()
                    .map(|&byte| if b"\t\n".contains(&byte) { b' ' } else { byte }),
            );
            at += used;
            if record.len() > MAX_RECORD {
                table.reset();
                return Err(Cause::TooLong(MAX_RECORD));
            }
            match result {
                ReadFieldResult::Field { record_end: true } | ReadFieldResult::End => break,
                ReadFieldResult::Field { .. } => record.push(b'\t'),
                _ => {}
            }
            // The parser takes an empty input for the end of the file.
            if at == self.bytes.len() {
                self.read_line()?;
                at = 0;
            }
        }
        // A first field that was quoted is no comment.
        let quote = if matches!(record[..], [b'#' | b'/', ..]) { "\"" } else { "" };
        Ok(format!("{quote}{}", String::from_utf8_lossy(&record)))
    }
}
