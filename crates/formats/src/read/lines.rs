//! Splits input into lines of bounded length.

use std::io::BufRead;

use super::MAX_RECORD;
use crate::error::Cause;

/// A line ends with LF, CRLF or CR.
pub(super) struct Lines<R> {
    pub(super) input: R,
    /// The number of the latest line.
    pub(super) number: u64,
    line: Vec<u8>,
    after_cr: bool,
    has_failed: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) const fn new(input: R, number: u64) -> Self {
        Self { input, number, line: Vec::new(), after_cr: false, has_failed: false }
    }

    pub(super) fn next(&mut self) -> Option<Result<&[u8], Cause>> {
        if self.has_failed {
            return None;
        }
        self.line.clear();
        self.number += 1;
        loop {
            let buffer = match self.input.fill_buf() {
                Ok([]) if self.line.is_empty() => return None,
                Ok(buffer) => buffer,
                Err(error) => {
                    self.has_failed = true;
                    return Some(Err(error.into()));
                }
            };
            let start = usize::from(self.after_cr && buffer.first() == Some(&b'\n'));
            let ending = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|at| start + at);
            let end = ending.unwrap_or(buffer.len());
            if self.line.len() <= MAX_RECORD {
                self.line.extend_from_slice(&buffer[start..end]);
            }
            self.after_cr = buffer.get(end) == Some(&b'\r');
            let is_whole = ending.is_some() || buffer.is_empty();
            self.input.consume(end + usize::from(ending.is_some()));
            if is_whole {
                let fits = self.line.len() <= MAX_RECORD;
                return Some(if fits { Ok(&self.line) } else { Err(Cause::TooLong(MAX_RECORD)) });
            }
        }
    }
}
