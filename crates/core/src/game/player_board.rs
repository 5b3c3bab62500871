//! What the player has written, with its undo history. It knows nothing of right and wrong.

use std::mem;

use crate::board::{Cell, Digit, DigitSet, Grid};
use crate::layout::Variant;

/// What one cell holds. Notes stay under a digit, so that erasing it brings them back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Content {
    /// The digit, given or entered.
    pub(super) digit: Option<Digit>,
    /// The notes.
    pub(super) notes: DigitSet,
}

/// One undo step: what to write in some cells, the cell that the move was aimed at first.
pub(super) type Edit = Vec<(Cell, Content)>;

/// The cells, and the edits that lead back and forth from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PlayerBoard {
    /// What gives it its size.
    pub(super) variant: Variant,
    /// Row by row.
    pub(super) cells: Vec<Content>,
    /// The latest last.
    pub(super) undo: Vec<Edit>,
    /// The next last.
    pub(super) redo: Vec<Edit>,
    /// How many pages of earlier undo steps have been taken out, and how many of redo steps.
    pub(super) undo_pages: u32,
    pub(super) redo_pages: u32,
}

impl PlayerBoard {
    pub(super) fn new(variant: Variant, givens: &Grid, notes: DigitSet) -> Self {
        let cells =
            variant.cells().map(|cell| Content { digit: givens.get(cell), notes }).collect();
        Self { variant, cells, undo: Vec::new(), redo: Vec::new(), undo_pages: 0, redo_pages: 0 }
    }

    pub(super) const fn get(&self, cell: Cell) -> Content {
        self.cells.as_slice()[self.variant.number_of(cell)]
    }

    pub(super) fn grid(&self) -> Grid {
        let mut board = Grid::empty(self.variant);
        self.variant
            .cells()
            .zip(&self.cells)
            .for_each(|(cell, content)| board.set(cell, content.digit));
        board
    }

    /// Makes an edit as one undo step, and tells whether it changed anything.
    pub(super) fn write(&mut self, mut edit: Edit) -> bool {
        edit.retain(|&(cell, content)| self.get(cell) != content);
        if edit.is_empty() {
            return false;
        }
        self.swap(&mut edit);
        self.undo.push(edit);
        self.redo.clear();
        self.redo_pages = 0;
        true
    }

    /// Returns what the cells held until now.
    pub(super) fn undo(&mut self) -> Option<Edit> {
        let mut edit = self.undo.pop()?;
        self.swap(&mut edit);
        self.redo.push(edit.clone());
        Some(edit)
    }

    /// Returns what the cells held until now.
    pub(super) fn redo(&mut self) -> Option<Edit> {
        let mut edit = self.redo.pop()?;
        self.swap(&mut edit);
        self.undo.push(edit.clone());
        Some(edit)
    }

    /// Carries out an edit, and turns it into its own inverse.
    fn swap(&mut self, edit: &mut Edit) {
        for (cell, content) in edit {
            mem::swap(&mut self.cells[self.variant.number_of(*cell)], content);
        }
    }
}
