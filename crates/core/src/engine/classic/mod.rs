//! The 9×9 grid in sets of 81 bits and constant tables, which is what makes classic puzzles fast.

mod canonical;
mod cell;
mod house;
mod lines;

pub(crate) use self::canonical::canonical_form;
pub use self::cell::{ClassicCell, ClassicCellSet};
pub(crate) use self::house::{BasicKind, ClassicHouse, ClassicHouseSet, THIRDS};
use crate::board::{Digit, Grid};

/// A full 9×9 grid, row by row, in which every house holds each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution(pub(crate) [u8; 81]);

impl Solution {
    /// The digit in a cell.
    #[inline]
    pub const fn get(&self, cell: ClassicCell) -> Digit {
        Digit::at(self.0[cell.index()] as usize - 1)
    }

    /// The grid that has only these of its cells.
    pub fn keeping(&self, cells: ClassicCellSet) -> Grid {
        let mut kept = [0; 81];
        cells.iter().for_each(|cell| kept[cell.index()] = self.0[cell.index()]);
        Grid::of_classic_values(&kept)
    }
}
