//! JSON that runs over several lines, or is too long for one, in bounded memory.
//!
//! A value that fits the window is parsed whole. One that does not is entered, and its members are
//! taken one by one.

use std::collections::VecDeque;
use std::io::Read;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::error::Cause;
use crate::read::choice::names_a_solution;
use crate::read::record::Record;
use crate::read::source::is_preamble;
use crate::read::symbols::Symbols;
use crate::read::{Item, MAX_RECORD, count_lines};

fn first_value(bytes: &[u8]) -> Option<serde_json::Result<&RawValue>> {
    Deserializer::from_slice(bytes).into_iter().next()
}

/// Whether a file's first line begins an object or a list, and does not end it.
pub(in crate::read) fn is_unfinished(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'{' | b'[', ..])
        && first_value(line).is_some_and(|value| value.is_err_and(|error| error.is_eof()))
}

/// What fails at once is JSON Lines with a bad first line, and what has no keys a list in some
/// programming language. Both are better read line by line.
pub(in crate::read) fn is_document(start: &[u8]) -> bool {
    let Some(Err(error)) = first_value(start.trim_ascii_start()) else { return true };
    error.is_eof() || error.line() > 2 && memchr::memmem::find(start, b"\":").is_some()
}

pub(in crate::read) struct Document<R> {
    /// `None` once all of it is in the window.
    input: Option<R>,
    symbols: Symbols,
    window: Vec<u8>,
    /// How much of the window has been used, and the line there.
    at: usize,
    line: u64,
    /// The objects and lists that have been entered.
    depth: usize,
    /// The depth of the latest key, if it is that of solutions.
    solutions_at: Option<usize>,
    ready: VecDeque<Item>,
    has_records: bool,
    has_ended: bool,
}

impl<R: Read> Document<R> {
    pub(in crate::read) fn new(input: R, symbols: Symbols) -> Self {
        let (input, window, ready) = (Some(input), Vec::new(), VecDeque::new());
        Self {
            input,
            symbols,
            window,
            at: 0,
            line: 1,
            depth: 0,
            solutions_at: None,
            ready,
            has_records: false,
            has_ended: false,
        }
    }

    pub(in crate::read) fn next(&mut self) -> Option<Item> {
        while self.ready.is_empty() && !self.has_ended {
            if let Err(cause) = self.step() {
                self.has_ended = true;
                return Some(Err(cause.at(self.line)));
            }
        }
        self.has_records |= !self.ready.is_empty();
        self.ready.pop_front()
    }

    fn step(&mut self) -> Result<(), Cause> {
        self.fill()?;
        match self.window.get(self.at) {
            None if self.depth > 0 => return Err(Cause::JsonCutShort),
            None if !self.has_records => {
                self.line = 1;
                return Err(Cause::NoGridInJson);
            }
            None => self.has_ended = true,
            Some(b']' | b'}') if self.depth > 0 => {
                self.depth -= 1;
                self.solutions_at.take_if(|depth| *depth > self.depth);
                self.advance(1);
            }
            Some(byte) if byte.is_ascii_whitespace() || b",:".contains(byte) => self.advance(1),
            Some(_) if is_preamble(&self.window[self.at..]) => {
                let rest = &self.window[self.at..];
                self.advance(memchr::memchr(b'\n', rest).unwrap_or(rest.len()));
            }
            Some(_) => self.value()?,
        }
        Ok(())
    }

    fn value(&mut self) -> Result<(), Cause> {
        let rest = &self.window[self.at..self.window.len().min(self.at + MAX_RECORD)];
        match first_value(rest).ok_or(Cause::JsonCutShort)? {
            Ok(value) if rest[value.get().len()..].trim_ascii_start().starts_with(b":") => {
                let outer = self.solutions_at.filter(|&depth| depth < self.depth);
                self.solutions_at = outer.or(names_a_solution(value.get()).then_some(self.depth));
                self.advance(value.get().len());
            }
            Ok(value) if self.solutions_at.is_some() => self.advance(value.get().len()),
            Ok(value) => {
                let (mut line, mut counted) = (self.line, 0);
                for (text, content) in super::records(value, self.symbols) {
                    let offset = text.as_ptr().addr() - rest.as_ptr().addr();
                    (line, counted) = (line + count_lines(&rest[counted..offset]), offset);
                    self.ready.push_back(Record::new(line, content));
                }
                self.advance(value.get().len());
            }
            Err(error)
                if error.is_eof()
                    && matches!(rest[0], b'{' | b'[')
                    && self.depth < super::MAX_DEPTH =>
            {
                self.depth += 1;
                self.advance(1);
            }
            Err(error) if error.is_eof() && rest.len() == MAX_RECORD => {
                return Err(Cause::TooLong(MAX_RECORD));
            }
            Err(error) if error.is_eof() => return Err(Cause::JsonCutShort),
            Err(error) => {
                self.line += error.line() as u64 - 1;
                return Err(Cause::json(&error));
            }
        }
        Ok(())
    }

    /// Keeps a record's worth ahead.
    fn fill(&mut self) -> Result<(), Cause> {
        if let Some(input) =
            self.input.as_mut().filter(|_| self.window.len() - self.at < MAX_RECORD)
        {
            self.window.drain(..std::mem::take(&mut self.at));
            if input.take(MAX_RECORD as u64).read_to_end(&mut self.window)? < MAX_RECORD {
                self.input = None;
            }
        }
        Ok(())
    }

    fn advance(&mut self, bytes: usize) {
        self.line += count_lines(&self.window[self.at..self.at + bytes]);
        self.at += bytes;
    }
}
