//! The pool: puzzles on shelves, and dailies.

mod catalogue;
mod demand;
mod edit;
mod entries;
mod metrics;
mod packed;
mod plan;
mod refresh;
mod shelf;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use ninefold_core::{Grade, Grid, Puzzle, PuzzleId};

pub use self::catalogue::Catalogue;
pub use self::demand::Demand;
pub(crate) use self::demand::Raised;
pub use self::edit::{Added, NewPuzzle};
pub(crate) use self::metrics::Stock;
pub use self::plan::{Claim, Plan};
pub use self::shelf::{Filter, Shelf};
use crate::Error;

/// A puzzle of the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The id of the givens.
    pub id: PuzzleId,
    /// The givens.
    pub givens: Grid,
    /// The grade that it entered the pool with.
    pub grade: Grade,
    /// Where it is kept.
    pub home: Home,
    /// Whether it is no longer handed out.
    pub retired: bool,
}

/// Where a puzzle is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// At this position on its level's shelf, for good.
    Shelf(u32),
    /// It is its level's daily for this date.
    Daily(Date),
    /// It was a daily, and was retired before its date began.
    Withdrawn,
}

impl Entry {
    /// The date whose daily this is.
    pub const fn date(&self) -> Option<Date> {
        if let Home::Daily(date) = self.home { Some(date) } else { None }
    }

    /// The puzzle with its solution. Solving takes microseconds, so solutions are not stored.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        Puzzle::new(self.givens).map_err(|error| Error::damaged(format!("{}: {error}", self.id)))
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
