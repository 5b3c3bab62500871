//! Reads and writes puzzles of any variant, classic included.
//!
//! A record of JSON Lines has `variant`, `puzzle`, and where they apply `regions` and `cages`.
//!
//! ```
//! use ninefold_core::variants::Variant;
//! use ninefold_formats::variants::{Entry, Reader};
//! use ninefold_formats::{Fields, Format, Writer};
//!
//! let file = r#"{"variant": "4x4", "puzzle": "1.3..4.2.1.34.2."}"#;
//! let record = Reader::new(file.as_bytes(), Variant::Classic).next().unwrap()?;
//!
//! let mut text = Vec::new();
//! let entry = Entry::new(record.layout(), record.givens());
//! Writer::new(&mut text, Format::Grid, Fields::Givens).write_variant(&entry)?;
//! assert!(text.starts_with(b"1 . | 3 .\n. 4 | . 2\n----+----\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use ninefold_core::Grade;
use ninefold_core::variants::{Grid, Layout, PuzzleError};

pub use crate::read::symbols::{Alphabet, ParseAlphabetError};
pub use crate::read::variants::{Reader, Record};

/// A layout with its givens, and what is known of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The variant, with any regions or cages.
    pub layout: Layout,
    /// The givens.
    pub givens: Grid,
    /// Their one solution.
    pub solution: Option<Grid>,
    /// Their grade.
    pub grade: Option<Grade>,
    /// Why they are not a puzzle.
    pub error: Option<PuzzleError>,
}

impl Entry {
    /// Givens of which nothing more is known.
    pub const fn new(layout: Layout, givens: Grid) -> Self {
        Self { layout, givens, solution: None, grade: None, error: None }
    }
}
