//! What the player has written, with its undo history. It knows nothing of right and wrong.

use std::mem;

use crate::variants::{Cell, Digit, DigitSet, Grid, Variant};

/// What one cell holds. Notes stay under a digit, so that erasing it brings them back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Content {
    /// The digit, given or entered.
    pub digit: Option<Digit>,
    /// The notes.
    pub notes: DigitSet,
}

/// One undo step: what to write in some cells, the cell that the move was aimed at first.
pub type Edit = Vec<(Cell, Content)>;

/// The cells, and the edits that lead back and forth from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// What gives it its size.
    pub variant: Variant,
    /// Row by row.
    pub cells: Vec<Content>,
    /// The latest last.
    pub undo: Vec<Edit>,
    /// The next last.
    pub redo: Vec<Edit>,
    /// Storage may leave out the edits that a call cannot reach. This tells it whether those that
    /// it left out of `redo` still stand.
    pub has_more_redo: bool,
}

impl Sheet {
    pub(super) fn new(variant: Variant, givens: &Grid, notes: DigitSet) -> Self {
        let cells =
            variant.cells().map(|cell| Content { digit: givens.get(cell), notes }).collect();
        Self { variant, cells, undo: Vec::new(), redo: Vec::new(), has_more_redo: false }
    }

    pub(super) const fn get(&self, cell: Cell) -> Content {
        self.cells.as_slice()[self.variant.number_of(cell)]
    }

    pub(super) fn board(&self) -> Grid {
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
        self.has_more_redo = false;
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
