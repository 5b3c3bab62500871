//! An entry with two cells to a byte, which saves a third of a large pool's memory.

use std::array;

use ninefold_core::{Grade, PuzzleId};

use super::{Entry, Home};

#[derive(Clone, Copy, Debug)]
pub(super) struct Packed {
    pub(super) id: PuzzleId,
    /// Cells `n` and `n + 41` share byte `n`.
    givens: [u8; HALF],
    grade: Grade,
    home: Home,
    retired: bool,
}

const HALF: usize = 41;

impl From<Entry> for Packed {
    fn from(Entry { id, givens, grade, home, retired }: Entry) -> Self {
        let ascii = givens.to_ascii();
        let digit = |index| ascii.get(index).map_or(0, |cell: &u8| cell.saturating_sub(b'0'));
        let givens = array::from_fn(|index| digit(index) | digit(index + HALF) << 4);
        Self { id, givens, grade, home, retired }
    }
}

impl From<Packed> for Entry {
    fn from(Packed { id, givens, grade, home, retired }: Packed) -> Self {
        let mut ascii = [0; 2 * HALF];
        for (index, byte) in givens.into_iter().enumerate() {
            (ascii[index], ascii[index + HALF]) = (b'0' + (byte & 15), b'0' + (byte >> 4));
        }
        let givens = str::from_utf8(&ascii[..81]).ok().and_then(|text| text.parse().ok());
        Self { id, givens: givens.expect("it was packed from a grid"), grade, home, retired }
    }
}
