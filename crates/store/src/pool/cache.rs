//! The copy of the pool that each process keeps in memory.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jiff::civil::Date;
use ninefold_core::PuzzleId;

use super::bands::band_of;
use super::entries::Entries;
use super::learnt::Learnt;
use super::{Dailies, Plan, PoolPuzzle, Revision, Shelf, ShelfId};
use crate::Settings;
use crate::time_model::{Mean, ShelfPart};

/// Every puzzle of the pool, as of the last [`Store::refresh`](crate::Store::refresh).
#[derive(Debug, Default)]
pub struct PoolCache {
    /// Every change up to this one is here. It is `None` until the first load.
    pub(crate) revision: Option<Revision>,
    /// How often it has been loaded whole. Between two such loads it only gains revisions.
    pub(crate) loads: u64,
    pub(super) settings: Settings,
    pub(crate) learnt: Learnt,
    entries: Entries,
    shelves: BTreeMap<ShelfId, Shelf>,
    dailies: BTreeMap<ShelfId, Dailies>,
}

impl PoolCache {
    /// The database's settings.
    pub const fn settings(&self) -> Settings {
        self.settings
    }

    /// What the stockers keep, if that has been set.
    pub fn plan(&self) -> Option<Plan> {
        self.settings.plan()
    }

    /// Whether it has no puzzle of any kind.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The puzzle with this id.
    pub fn get(&self, id: PuzzleId) -> Option<PoolPuzzle> {
        self.entries.slot_of(id).map(|slot| self.entries.get(slot).clone())
    }

    /// A shelf.
    pub fn shelf(&self, shelf: ShelfId) -> &Shelf {
        static EMPTY: LazyLock<Shelf> = LazyLock::new(Shelf::default);
        self.shelves.get(&shelf).unwrap_or(&EMPTY)
    }

    /// The puzzle at a position of a shelf.
    pub fn at(&self, shelf: ShelfId, position: u32) -> Option<PoolPuzzle> {
        self.shelf(shelf).slot(position).map(|slot| self.entries.get(slot).clone())
    }

    /// A shelf's puzzles from a position on, retired ones too.
    pub fn from(&self, shelf: ShelfId, start: u32) -> impl Iterator<Item = PoolPuzzle> {
        (start..self.shelf(shelf).end())
            .filter_map(move |position| self.at(shelf, position))
            .filter(PoolPuzzle::is_shelved)
    }

    /// The daily of a shelf and date.
    pub fn daily(&self, shelf: ShelfId, date: Date) -> Option<PoolPuzzle> {
        self.dailies(shelf).slot(date).map(|slot| self.entries.get(slot).clone())
    }

    /// A shelf's dailies.
    pub fn dailies(&self, shelf: ShelfId) -> &Dailies {
        static NONE: LazyLock<Dailies> = LazyLock::new(Dailies::default);
        self.dailies.get(&shelf).unwrap_or(&NONE)
    }

    /// Adds a puzzle, or takes in its latest state.
    pub(super) fn put(&mut self, entry: PoolPuzzle) {
        let (shelf, position, date) = (entry.shelf(), entry.position, entry.date);
        let slot = match self.entries.slot_of(entry.id) {
            None => self.entries.push(entry),
            Some(slot) => {
                if let Some(date) = self.entries.get(slot).date {
                    self.dailies.entry(shelf).or_default().remove(date, slot);
                }
                self.entries.set(slot, entry);
                slot
            }
        };
        if let Some(position) = position {
            self.shelves.entry(shelf).or_default().put(position, slot, self.entries.get(slot));
            self.place_by_time(slot);
        }
        if let Some(date) = date {
            self.dailies.entry(shelf).or_default().insert(date, slot);
        }
    }

    /// Takes in every shelf's part, and those of some puzzles.
    pub(super) fn take_learnt(
        &mut self,
        shelves: BTreeMap<ShelfId, ShelfPart>,
        puzzles: impl Iterator<Item = (PuzzleId, Mean)>,
    ) {
        self.learnt.shelves = shelves;
        let mut moved = Vec::new();
        for (id, part) in puzzles {
            self.learnt.puzzles.insert(id, part);
            moved.extend(self.entries.slot_of(id));
        }
        for (&id, shelf) in &mut self.shelves {
            let part = self.learnt.shelf(id);
            if shelf.bands.are_stale(&part) {
                shelf.bands.placed_by = part;
                moved.extend((0..shelf.end()).filter_map(|position| shelf.slot(position)));
            }
        }
        moved.into_iter().for_each(|slot| self.place_by_time(slot));
    }

    fn place_by_time(&mut self, slot: u32) {
        let entry = self.entries.get(slot);
        if let Some((position, shelf)) = entry.position.zip(self.shelves.get_mut(&entry.shelf())) {
            let is_available = entry.is_shelved() && !entry.retired;
            let band = is_available.then(|| band_of(self.learnt.typical_seconds(entry)));
            shelf.bands.put(position, band);
        }
    }
}
