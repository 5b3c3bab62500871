//! Reading. `source.rs` tells the kind of file, `xml.rs`, `json` or `text` finds its cells, and
//! `symbols.rs` makes a grid of them.

mod choice;
mod game_ids;
mod json;
mod reader;
mod record;
mod source;
mod symbols;
mod text;
mod xml;

pub use self::reader::Reader;
pub use self::record::Record;
pub use self::symbols::{Alphabet, ParseAlphabetError};
use crate::ReadError;

/// The most bytes in a line, an XML tag or a JSON string. Ninefold's own are far shorter.
const MAX_RECORD: usize = 4 << 20;

type Item = Result<Record, ReadError>;

fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}
