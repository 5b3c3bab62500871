//! Finds a file's encoding and kind, and hands it to the right reader.

mod cells;
mod grids;
mod line;
mod lines;
mod one_line;
mod text;
pub(crate) mod variants;
mod xml;

use std::fmt;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;
use ninefold_core::Grid;
use ninefold_core::variants::Variant;

use self::text::Text;
use self::xml::Xml;
use crate::ReadError;
use crate::error::Cause;

/// The most bytes in a line or an XML tag. The longest that Ninefold writes are far shorter.
const MAX_RECORD: usize = 4 << 20;
const BUFFER: usize = 64 << 10;

type Item = Result<variants::Record, ReadError>;
type Decoded<R> = BufReader<DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>>;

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

enum State<R> {
    Unopened(R),
    Text(Box<Text<Decoded<R>>>),
    Xml(Box<Xml<Decoded<R>>>),
    Ended,
}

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

impl<R: Read> State<R> {
    fn is_drained(&self) -> bool {
        match self {
            State::Text(text) => text.input().buffer().trim_ascii_start().is_empty(),
            _ => false,
        }
    }

    #[inline]
    fn next(&mut self, variant: Variant) -> Option<Item> {
        if matches!(self, Self::Unopened(_))
            && let Self::Unopened(input) = std::mem::replace(self, Self::Ended)
        {
            match Self::open(input, variant) {
                Ok(opened) => *self = opened,
                Err(cause) => return Some(Err(cause.at(1))),
            }
        }
        match self {
            Self::Text(text) => text.next(),
            Self::Xml(xml) => xml.next(),
            Self::Unopened(_) | Self::Ended => None,
        }
    }

    fn open(mut input: R, variant: Variant) -> Result<State<R>, Cause> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let byte_order_mark: &[u8] = match start[..] {
            [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4] | [0xd0, 0xcf, 0x11, 0xe0] => Err(Cause::Binary)?,
            [b'S', b'Q', b'L', b'i'] => Err(Cause::Database)?,
            [_, 0, _, 0] => &[0xff, 0xfe],
            [0, _, 0, _] => &[0xfe, 0xff],
            _ => &[],
        };
        let bytes = Cursor::new([byte_order_mark, &start].concat()).chain(input);
        let mut input = BufReader::with_capacity(BUFFER, DecodeReaderBytes::new(bytes));
        let (lines_before, first) = skip_blank_lines(&mut input)?;
        Ok(match first {
            Some(b'<') => State::Xml(Box::new(Xml::new(input, lines_before))),
            _ => State::Text(Box::new(Text::new(input, lines_before, variant))),
        })
    }
}

/// Returns their number, and the byte after them. Tabs stay, because they may be empty cells.
fn skip_blank_lines(input: &mut impl BufRead) -> io::Result<(u64, Option<u8>)> {
    let mut lines = 0;
    loop {
        match input.fill_buf()?.first() {
            Some(b'\n') => lines += 1,
            Some(b'\r' | b' ') => {}
            first => return Ok((lines, first.copied())),
        }
        input.consume(1);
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
