//! The commonest way to have two solutions, which is quicker to see than to solve for.
//!
//! Take a cell of a solution, and a second digit. In each of the cell's houses take the cell with
//! that digit, and go on until none is new. Swapping the two digits in those cells keeps every
//! house, so a puzzle needs a given among them, or a cage whose sum the swap would change.

use ninefold_core::internal::Set;
use ninefold_core::{Cage, CellSet, Grid, Layout};

/// A larger swap is seldom left open, so it is not worth looking at.
const MAX_CELLS: usize = 8;

/// The sets of cells in which two digits of the solution could swap.
pub(super) fn all(houses: &Layout, solution: &Grid) -> Vec<CellSet> {
    let mut by_digit = vec![CellSet::EMPTY; houses.variant().size().into()];
    solution
        .entries()
        .for_each(|entry| by_digit[usize::from(entry.digit.get()) - 1].insert(entry.cell));
    let mut swaps = Vec::new();
    for (index, &one) in by_digit.iter().enumerate() {
        for &other in &by_digit[..index] {
            let mut left = one | other;
            while let Some(first) = left.first() {
                let (mut swap, mut new) = (CellSet::EMPTY, CellSet::only(first));
                while !new.is_empty() {
                    (swap, left) = (swap | new, left - new);
                    new = left
                        & new.iter().fold(CellSet::EMPTY, |all, cell| all | houses.peers(cell));
                }
                swaps.extend(Some(swap).filter(|swap| swap.len() <= MAX_CELLS));
            }
        }
    }
    swaps
}

/// A cage has each digit once at most, so it keeps its sum unless it has just one of the cells.
pub(super) fn keeps_sums(swap: CellSet, cages: &[Cage]) -> bool {
    cages.iter().all(|cage| (cage.cells & swap).single().is_none())
}
