//! Cells and their contents as numbers. Each takes as many bits as in a classic game, or more if the grid
//! needs them.

use crate::board::{Cell, CellSet, Digit, DigitSet};
use crate::game::Content;
use crate::layout::Variant;

/// The numbers of one variant's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packing(pub Variant);

impl Packing {
    pub(super) fn cells(self) -> usize {
        usize::from(self.0.size()).pow(2)
    }

    /// `rest << 7 | cell`, with the cells numbered row by row from 0. Above 128 cells it takes 8 bits.
    pub fn with_cell(self, rest: u32, cell: Option<Cell>) -> u64 {
        u64::from(rest) << self.cell_bits() | cell.map_or(0, |cell| self.0.number_of(cell) as u64)
    }

    /// The inverse of [`Self::with_cell`].
    pub fn split_cell(self, packed: u64) -> Option<(u32, Cell)> {
        let cell = self.0.cell((packed % (1 << self.cell_bits())) as usize)?;
        Some(((packed >> self.cell_bits()).try_into().ok()?, cell))
    }

    /// `notes << 4 | digit`, with 0 for no digit. Sixteen digits take 5 bits.
    pub(super) fn content(self, Content { digit, notes }: Content) -> u32 {
        u32::from(notes.bits()) << self.digit_bits() | u32::from(digit.map_or(0, Digit::get))
    }

    pub(super) fn content_of(self, packed: u32) -> Option<Content> {
        let digit = (packed % (1 << self.digit_bits())) as u8;
        let notes = self.digits_of(packed >> self.digit_bits())?;
        (digit <= self.0.size()).then_some(Content { digit: Digit::new(digit), notes })
    }

    /// Digit `d` is bit `d - 1`.
    pub fn digits_of(self, bits: u32) -> Option<DigitSet> {
        (bits >> self.0.size() == 0).then_some(DigitSet::from_bits(bits as u16))
    }

    /// Little-endian, with a bit for each cell.
    pub(in crate::game) fn set(self, cells: CellSet) -> Vec<u8> {
        let mut bytes = vec![0; self.set_bytes()];
        for number in cells.iter().map(|cell| self.0.number_of(cell)) {
            bytes[number / 8] |= 1 << (number % 8);
        }
        bytes
    }

    /// Bytes that are left out count as 0.
    pub(in crate::game) fn set_of(self, bytes: &[u8]) -> CellSet {
        let bits = bytes.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 != 0));
        self.0.cells().zip(bits).filter(|&(_, is_member)| is_member).map(|(cell, _)| cell).collect()
    }

    /// One set after another.
    pub(in crate::game) fn sets(self, sets: &[CellSet]) -> Vec<u8> {
        sets.iter().flat_map(|&cells| self.set(cells)).collect()
    }

    pub(in crate::game) fn sets_of(self, bytes: &[u8]) -> Option<Vec<CellSet>> {
        let sets = bytes.chunks_exact(self.set_bytes());
        sets.remainder().is_empty().then(|| sets.map(|set| self.set_of(set)).collect())
    }

    /// The length of a set.
    fn set_bytes(self) -> usize {
        self.cells().div_ceil(8)
    }

    fn cell_bits(self) -> u32 {
        if self.cells() > 128 { 8 } else { 7 }
    }

    fn digit_bits(self) -> u32 {
        if self.0.size() > 15 { 5 } else { 4 }
    }
}
