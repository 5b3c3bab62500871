//! Reads Sudoku puzzles from files as people have them, and writes them for apps and people.
//!
//! A [`Reader`] tells the form from the content, streams in constant memory, and goes on after a
//! bad record.
//!
//! ```
//! use ninefold_formats::{Entry, Fields, Format, Reader, Writer};
//!
//! let file = "id;puzzle\n\
//!     1;060510700010000000340890000802000040900700060000005000004060903003000801700000004\n\
//!     2;4.3E+78\n";
//! let mut reader = Reader::new(file.as_bytes());
//!
//! let record = reader.next().unwrap()?;
//! assert_eq!(record.line, 2);
//! assert!(reader.next().unwrap().unwrap_err().to_string().starts_with("line 3: a spreadsheet"));
//!
//! let mut text = Vec::new();
//! Writer::new(&mut text, Format::Grid, Fields::Givens).write(&Entry::new(record.grid))?;
//! assert!(text.starts_with(b". 6 . | 5 1 . | 7 . .\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A record of JSON Lines has `variant`, `puzzle`, and where they apply `regions` and `cages`.
//!
//! ```
//! use ninefold_core::Variant;
//! use ninefold_formats::Reader;
//!
//! let file = r#"{"variant": "4x4", "puzzle": "1.3..4.2.1.34.2."}"#;
//! let record = Reader::new(file.as_bytes()).with_variant(Variant::Classic).next().unwrap()?;
//! assert_eq!(record.layout.variant(), Variant::Size4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod read;
mod write;

pub use error::ReadError;
pub use read::{Alphabet, ParseAlphabetError, Reader, Record};
pub use write::{Entry, Fields, Format, Identity, Writer};
