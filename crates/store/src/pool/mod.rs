//! The pool: puzzles on shelves, dailies and collections.

mod cache;
mod collections;
mod contents;
mod dailies;
mod demand;
mod edit;
mod entries;
mod inspect;
mod metrics;
mod own;
mod plan;
mod ready;
mod refresh;
mod shelf;
mod shelf_id;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use ninefold_core::{Grade, Layout, Puzzle, PuzzleId};

pub use self::cache::PoolCache;
pub use self::collections::{Collected, CollectionName, Refusal};
use self::contents::Contents;
pub use self::dailies::Dailies;
pub use self::demand::Demand;
pub(crate) use self::demand::RecentDemands;
pub use self::edit::{Added, NewPuzzle};
pub(crate) use self::metrics::Stock;
pub use self::plan::Plan;
pub(crate) use self::ready::ReadyPuzzles;
pub(crate) use self::refresh::Revision;
pub use self::shelf::{Filter, Shelf};
pub use self::shelf_id::{ShelfId, Variants};
use crate::Error;

/// A puzzle of the pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoolPuzzle {
    /// Its id.
    pub id: PuzzleId,
    contents: Contents,
    /// The grade that it entered the pool with.
    pub grade: Grade,
    /// Its place on its shelf, if it has ever been there. That never changes.
    pub position: Option<u32>,
    /// The date whose daily it is.
    pub date: Option<Date>,
    /// Whether it is in any collection.
    pub in_collection: bool,
    /// Whether it is no longer handed out.
    pub retired: bool,
}

impl PoolPuzzle {
    /// Whether it is on its shelf, retired or not.
    pub const fn is_shelved(&self) -> bool {
        self.position.is_some() && self.date.is_none() && !self.in_collection
    }

    /// Its variant and level.
    pub fn shelf(&self) -> ShelfId {
        ShelfId { variant: self.contents.variant(), level: self.grade.level }
    }

    /// The givens, as text.
    pub fn givens(&self) -> String {
        self.contents.givens()
    }

    /// Its regions or cages.
    pub fn layout(&self) -> Result<Layout, Error> {
        self.contents.layout().map_err(|error| self.named_in(error))
    }

    /// The puzzle with its solution.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.contents.puzzle().map_err(|error| self.named_in(error))
    }

    fn named_in(&self, error: Error) -> Error {
        match error {
            Error::Damaged(cause) => Error::damaged(format!("{}: {cause}", self.id)),
            other => other,
        }
    }
}

/// The latest date that has begun anywhere on Earth, which is the date at UTC+14.
pub fn latest_date_begun(now: Timestamp) -> Date {
    Offset::constant(14).to_datetime(now).date()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_begins_at_ten_utc_the_day_before() {
        let begun = |time: &str| latest_date_begun(time.parse().unwrap()).to_string();
        assert_eq!(begun("2028-02-28T09:59:59Z"), "2028-02-28");
        assert_eq!(begun("2028-02-28T10:00:00Z"), "2028-02-29");
    }
}
