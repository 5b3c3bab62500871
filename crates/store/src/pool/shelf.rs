//! One shelf's puzzles as sets of positions.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use ninefold_core::Technique;
use roaring::RoaringBitmap;

use super::PoolPuzzle;

/// The puzzles of one variant and level.
#[derive(Debug)]
pub struct Shelf {
    /// By position: where the cache has the puzzle.
    slots: Vec<Option<u32>>,
    /// By position: the expected seconds, or 0 if unknown.
    seconds: Vec<u32>,
    available: RoaringBitmap,
    retired: RoaringBitmap,
    /// For each technique, the available puzzles that use it.
    by_technique: Vec<RoaringBitmap>,
}

/// Which of a shelf's puzzles will do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// It must be among the grade's techniques.
    pub technique: Option<Technique>,
    /// The expected seconds must be within these.
    pub seconds: Option<RangeInclusive<u32>>,
}

impl Default for Shelf {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            seconds: Vec::new(),
            available: RoaringBitmap::new(),
            retired: RoaringBitmap::new(),
            by_technique: vec![RoaringBitmap::new(); Technique::ALL.len()],
        }
    }
}

impl Shelf {
    /// How many puzzles are handed out: all, or those that use a technique.
    pub fn available(&self, technique: Option<Technique>) -> u32 {
        self.positions(technique).len() as u32
    }

    /// How many are retired.
    pub fn retired(&self) -> u32 {
        self.retired.len() as u32
    }

    /// The position after the last.
    pub const fn end(&self) -> u32 {
        self.slots.len() as u32
    }

    pub(crate) fn matching(&self, filter: &Filter) -> Cow<'_, RoaringBitmap> {
        let positions = self.positions(filter.technique);
        let Some(range) = &filter.seconds else { return Cow::Borrowed(positions) };
        // Eight positions to a byte, in a loop that compiles to vector code.
        let in_range = |&seconds: &u32| u8::from(seconds > 0 && range.contains(&seconds));
        let byte =
            |eight: &[u32]| eight.iter().rev().fold(0, |bits, one| bits << 1 | in_range(one));
        let bytes: Vec<u8> = self.seconds.chunks(8).map(byte).collect();
        Cow::Owned(RoaringBitmap::from_lsb0_bytes(0, &bytes) & positions)
    }

    pub(crate) fn positions(&self, technique: Option<Technique>) -> &RoaringBitmap {
        technique.map_or(&self.available, |technique| &self.by_technique[technique as usize])
    }

    pub(super) fn slot(&self, position: u32) -> Option<u32> {
        *self.slots.get(position as usize)?
    }

    pub(super) fn put(&mut self, position: u32, slot: u32, entry: &PoolPuzzle) {
        // A retired puzzle is loaded after later ones, so there can be gaps for a moment.
        let end = self.end().max(position + 1) as usize;
        self.slots.resize(end, None);
        self.seconds.resize(end, 0);
        self.slots[position as usize] = Some(slot);
        self.seconds[position as usize] = entry.grade.expected_seconds.unwrap_or(0);
        let setting =
            |is_member| if is_member { RoaringBitmap::insert } else { RoaringBitmap::remove };
        setting(entry.is_shelved() && entry.retired)(&mut self.retired, position);
        let change = setting(entry.is_shelved() && !entry.retired);
        change(&mut self.available, position);
        for technique in entry.grade.techniques.iter() {
            change(&mut self.by_technique[technique as usize], position);
        }
    }
}
