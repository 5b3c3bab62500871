//! The pool: puzzles on shelves, dailies and collections.

mod admission;
pub(crate) mod bands;
mod cache;
mod chosen_dailies;
mod collections;
mod contents;
mod dailies;
mod demand;
mod edit;
mod entries;
mod inspect;
mod learnt;
mod metrics;
mod own;
mod plan;
mod ready;
mod refresh;
mod shelf;
mod shelf_id;

use jiff::civil::Date;
use ninefold_core::{Grade, Layout, Puzzle, PuzzleId};

pub use self::admission::PoolRefusal;
pub use self::cache::PoolCache;
pub use self::chosen_dailies::ChosenDaily;
pub use self::collections::{Collected, CollectionEdit, CollectionName, Placement};
use self::contents::Contents;
pub use self::dailies::Dailies;
pub(crate) use self::demand::RecentDemands;
pub use self::demand::{Demand, FilterKey};
pub use self::edit::{Added, NewPuzzle};
pub(crate) use self::metrics::PoolMetrics;
pub use self::plan::Plan;
pub(crate) use self::ready::ReadyPuzzles;
pub(crate) use self::refresh::Revision;
pub use self::shelf::{Filter, Seconds, Shelf};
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
    /// Whether a collection has lost it.
    pub has_left_collection: bool,
    /// Whether it is no longer handed out.
    pub retired: bool,
}

impl PoolPuzzle {
    /// Whether it is on its shelf, retired or not.
    pub(crate) const fn is_shelved(&self) -> bool {
        self.position.is_some() && self.date.is_none() && !self.in_collection
    }

    /// Its variant and level.
    pub fn shelf(&self) -> ShelfId {
        ShelfId { variant: self.contents.variant(), level: self.grade.level }
    }

    /// Its grade's time. A variant's puzzle that an earlier release graded has that of its shelf.
    pub fn graded_seconds(&self) -> f64 {
        let usual = || Seconds::usual(self.shelf()).middle();
        self.grade.expected_seconds.map_or_else(usual, |seconds| seconds.max(1).into())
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
