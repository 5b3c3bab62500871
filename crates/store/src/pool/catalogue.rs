//! The copy of the pool that each process keeps in memory.

use std::collections::BTreeMap;

use jiff::civil::Date;
use ninefold_core::{Level, PuzzleId};

use super::entries::Entries;
use super::{Entry, Home, Plan, Shelf};

/// Every puzzle of the pool, as of the last [`Store::refresh`](crate::Store::refresh).
#[derive(Debug)]
pub struct Catalogue {
    /// Every change up to this one is here.
    pub(super) revision: i64,
    pub(super) plan: Option<Plan>,
    entries: Entries,
    shelves: Vec<Shelf>,
    dailies: BTreeMap<(Level, Date), u32>,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self {
            revision: 0,
            plan: None,
            entries: Entries::default(),
            shelves: Level::ALL.iter().map(|_| Shelf::default()).collect(),
            dailies: BTreeMap::new(),
        }
    }
}

impl Catalogue {
    /// What the latest stocker to start was told to keep, if one has run.
    pub const fn plan(&self) -> Option<Plan> {
        self.plan
    }

    /// The puzzle with this id.
    pub fn get(&self, id: PuzzleId) -> Option<Entry> {
        self.entries.slot_of(id).map(|slot| self.entries.get(slot))
    }

    /// A level's shelf.
    pub fn shelf(&self, level: Level) -> &Shelf {
        &self.shelves[level as usize]
    }

    /// The puzzle at a position of a shelf.
    pub fn at(&self, level: Level, position: u32) -> Option<Entry> {
        self.shelf(level).slot(position).map(|slot| self.entries.get(slot))
    }

    /// A shelf's puzzles from a position on, retired ones too.
    pub fn from(&self, level: Level, start: u32) -> impl Iterator<Item = Entry> {
        (start..self.shelf(level).end()).filter_map(move |position| self.at(level, position))
    }

    /// The daily of a level and date.
    pub fn daily(&self, level: Level, date: Date) -> Option<Entry> {
        self.dailies.get(&(level, date)).map(|&slot| self.entries.get(slot))
    }

    /// The dates that have a daily of this level, in order.
    pub fn daily_dates(&self, level: Level) -> impl DoubleEndedIterator<Item = Date> {
        self.dailies.range((level, Date::MIN)..=(level, Date::MAX)).map(|(key, _)| key.1)
    }

    /// Adds a puzzle, or takes in its latest state.
    pub(super) fn put(&mut self, entry: Entry) {
        let level = entry.grade.level;
        let slot = match self.entries.slot_of(entry.id) {
            None => self.entries.push(entry),
            Some(slot) => {
                // The date may have its replacement already.
                if let Some(date) = self.entries.get(slot).date()
                    && self.dailies.get(&(level, date)) == Some(&slot)
                {
                    self.dailies.remove(&(level, date));
                }
                self.entries.set(slot, entry);
                slot
            }
        };
        match entry.home {
            Home::Shelf(position) => self.shelves[level as usize].put(position, slot, &entry),
            Home::Daily(date) => drop(self.dailies.insert((level, date), slot)),
            Home::Withdrawn => {}
        }
    }
}
