//! Reading. `source.rs` tells the kind of file, `xml.rs`, `json` or `text` finds its cells, and
//! `symbols.rs` makes a grid of them.

mod choice;
mod game_ids;
mod json;
mod source;
pub(crate) mod symbols;
mod text;
pub(crate) mod variants;
mod xml;

use std::fmt;
use std::io::Read;

use ninefold_core::Grid;
use ninefold_core::variants::Variant;

use crate::ReadError;
use crate::error::Cause;

/// The most bytes in a line, an XML tag or a JSON string. Ninefold's own are far shorter.
const MAX_RECORD: usize = 4 << 20;

type Item = Result<variants::Record, ReadError>;

fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// A grid from a file. It need not have a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line that it begins on, from 1.
    pub line: u64,
    /// The cells.
    pub grid: Grid,
}

/// The records of a file, good and bad, in order. It buffers its input.
///
/// A record of another variant than classic is a bad one here.
pub struct Reader<R>(variants::Reader<R>);

impl<R: Read> Reader<R> {
    /// Reads nothing until the first record is asked for.
    pub const fn new(input: R) -> Self {
        Self(variants::Reader::new(input, Variant::Classic))
    }

    /// Whether all input so far has been used, so that the next record may have to wait for more.
    /// A program that answers a pipe should write its results out then.
    pub fn is_drained(&self) -> bool {
        self.0.is_drained()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.and_then(|record| match record.to_classic() {
            Some(grid) => Ok(Record { line: record.line, grid }),
            None => Err(Cause::NotClassic(record.layout().variant()).at(record.line)),
        }))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
