//! A player's own puzzle. It is kept in its game's row, as a protobuf message.

use std::sync::Arc;

use ninefold_core::{Grade, GraderLimit, Puzzle, PuzzleId, SeRating};
use prost::Message;

use super::contents::{Columns, Contents};
use super::{PoolPuzzle, ShelfId};
use crate::{Error, codes};

/// By their stored numbers.
const LIMITS: [GraderLimit; 2] = [GraderLimit::Techniques, GraderLimit::WorkBudget];

/// The fields are as in the table of puzzles.
#[derive(Message)]
struct Stored {
    #[prost(string, tag = "1")]
    shelf: String,
    #[prost(string, tag = "2")]
    givens: String,
    #[prost(string, tag = "3")]
    layout: String,
    #[prost(string, tag = "4")]
    solution: String,
    #[prost(int64, tag = "5")]
    techniques: i64,
    #[prost(uint32, tag = "6")]
    grader: u32,
    #[prost(uint32, optional, tag = "7")]
    expected_seconds: Option<u32>,
    #[prost(uint32, optional, tag = "8")]
    se_tenths: Option<u32>,
    #[prost(uint32, optional, tag = "9")]
    beyond: Option<u32>,
}

impl PoolPuzzle {
    /// A puzzle that is not in the pool.
    pub fn own(puzzle: &Puzzle, grade: Grade) -> Self {
        Self::unplaced(puzzle.id(), Contents::of(puzzle), grade)
    }

    pub(super) const fn unplaced(id: PuzzleId, contents: Contents, grade: Grade) -> Self {
        Self {
            id,
            contents,
            grade,
            position: None,
            date: None,
            in_collection: false,
            has_left_collection: false,
            retired: false,
        }
    }

    pub(crate) fn encode_own(&self) -> Vec<u8> {
        let (grade, columns) = (self.grade, self.contents.columns());
        Stored {
            shelf: self.shelf().to_string(),
            givens: self.givens(),
            layout: columns.map(|columns| columns.layout.to_string()).unwrap_or_default(),
            solution: columns.map(|columns| columns.solution.to_string()).unwrap_or_default(),
            techniques: codes::technique_bits(grade.techniques),
            grader: grade.version,
            expected_seconds: grade.expected_seconds,
            se_tenths: grade.se_rating.map(|rating| rating.tenths().into()),
            beyond: (0..)
                .zip(LIMITS)
                .find(|&(_, limit)| Some(limit) == grade.beyond)
                .map(|(number, _)| number),
        }
        .encode_to_vec()
    }

    pub(crate) fn decode_own(id: PuzzleId, bytes: &[u8]) -> Result<Self, Error> {
        let stored = Stored::decode(bytes).map_err(Error::damaged)?;
        let ShelfId { variant, level } = stored.shelf.parse().map_err(Error::damaged)?;
        let mut grade = Grade::new(level, codes::techniques_of(stored.techniques), stored.grader);
        grade.expected_seconds = stored.expected_seconds;
        grade.se_rating = stored.se_tenths.map(|tenths| SeRating::from_tenths(tenths as u8));
        grade.beyond = stored.beyond.and_then(|number| LIMITS.get(number as usize).copied());
        let contents = if stored.solution.is_empty() {
            Contents::classic(&stored.givens.parse().map_err(Error::damaged)?)
        } else {
            let [givens, layout, solution] =
                [stored.givens, stored.layout, stored.solution].map(Box::from);
            Contents::Other(Arc::new(Columns { variant, givens, layout, solution }))
        };
        Ok(Self::unplaced(id, contents, grade))
    }
}
