//! The pool's puzzles by slot and by id, in about 100 bytes each.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use ninefold_core::PuzzleId;

use super::PoolPuzzle;

/// Entries are kept this many together, so that growing never copies them all.
const BLOCK: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Entries {
    blocks: Vec<Vec<PoolPuzzle>>,
    /// Only slots: the ids are in the entries.
    by_id: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Entries {
    pub(super) fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub(super) fn slot_of(&self, id: PuzzleId) -> Option<u32> {
        self.by_id.find(self.hasher.hash_one(id), |&slot| at(&self.blocks, slot).id == id).copied()
    }

    pub(super) fn get(&self, slot: u32) -> &PoolPuzzle {
        at(&self.blocks, slot)
    }

    pub(super) fn set(&mut self, slot: u32, entry: PoolPuzzle) {
        self.blocks[slot as usize / BLOCK][slot as usize % BLOCK] = entry;
    }

    /// Adds a puzzle that is not here yet, and returns its slot.
    pub(super) fn push(&mut self, entry: PoolPuzzle) -> u32 {
        let slot = self.by_id.len();
        if slot == self.by_id.capacity() {
            self.grow();
        }
        self.blocks.extend(slot.is_multiple_of(BLOCK).then(|| Vec::with_capacity(BLOCK)));
        self.blocks[slot / BLOCK].push(entry);
        self.index(slot as u32);
        slot as u32
    }

    /// The table's own way to grow would visit the entries in random order, which is slow.
    fn grow(&mut self) {
        let count = self.by_id.len();
        self.by_id = HashTable::with_capacity(count + 1);
        (0..count as u32).for_each(|slot| self.index(slot));
    }

    fn index(&mut self, slot: u32) {
        let hash = |&slot: &u32| self.hasher.hash_one(at(&self.blocks, slot).id);
        self.by_id.insert_unique(hash(&slot), slot, hash);
    }
}

fn at(blocks: &[Vec<PoolPuzzle>], slot: u32) -> &PoolPuzzle {
    &blocks[slot as usize / BLOCK][slot as usize % BLOCK]
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Grade, Level, TechniqueSet};
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::pool::Contents;

    #[test]
    fn several_blocks_of_random_grids_are_found_again() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let random = |_| {
            let text: String = (0..81).map(|_| rng.random_range('0'..='9')).collect();
            let givens = text.parse().unwrap();
            let grade = Grade::new(Level::Hard, TechniqueSet::ALL, 1);
            assert_eq!(Contents::classic(&givens).givens(), text.replace('0', "."));
            PoolPuzzle::unplaced(
                PuzzleId::of(&Default::default(), &givens),
                Contents::classic(&givens),
                grade,
            )
        };
        let all: Vec<PoolPuzzle> = (0..2 * BLOCK as u32 + 1).map(random).collect();
        let mut entries = Entries::default();
        for entry in &all {
            assert_eq!(entries.slot_of(entry.id), None);
            entries.push(entry.clone());
        }
        assert!(all.iter().all(|one| entries.get(entries.slot_of(one.id).unwrap()) == one));
    }
}
