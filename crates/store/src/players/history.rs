//! The parts of a game that grow: its log, its undo and redo steps, and the cells
//! that were right at each hint.
//!
//! Each is a stack of bytes. The game's row holds only the top, and what lies beneath is in numbered
//! pages, which are read only by a call that reaches them. So a late move costs
//! what an early one does. A game of format 1 has no pages, and gets them with its next move.

use ninefold_core::internal::{Edit, Packing, Snapshot, edits};
use ninefold_core::variants::Variant;

use crate::Error;

/// A top that is longer than this is moved to pages.
const PAGE_BYTES: usize = 160;
const HINTS_PER_PAGE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Log,
    Undo,
    Redo,
    Hints,
}

impl Kind {
    /// As it is stored.
    pub(super) const fn name(self) -> &'static str {
        ["log", "undo", "redo", "hints"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stack {
    /// The pages that count. Any with a higher number are left over, and will be overwritten.
    pub(super) pages: u32,
    pub(super) top: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct Page {
    pub(super) kind: Kind,
    pub(super) number: u32,
    pub(super) bytes: Vec<u8>,
}

/// All that lies beneath what the game itself has been lent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct History {
    pub(super) packing: Packing,
    pub(super) log: Stack,
    pub(super) undo: Stack,
    pub(super) redo: Stack,
    pub(super) hints: Stack,
}

impl Stack {
    /// Lends `edits` more from the top, until it has `depth`. Returns how many it still lacks that
    /// the pages might have.
    pub(super) fn lend(
        &mut self,
        packing: Packing,
        edits: &mut Vec<Edit>,
        depth: usize,
    ) -> Result<usize, Error> {
        let starts = edits::starts(&self.top);
        let kept = starts.len().saturating_sub(depth.saturating_sub(edits.len()));
        let lent = self.top.split_off(starts.get(kept).copied().unwrap_or(self.top.len()));
        let damaged = || Error::damaged("a game's undo history cannot be read");
        edits.splice(..0, edits::unpack(packing, &lent).ok_or_else(damaged)?);
        Ok(if self.pages > 0 { depth.saturating_sub(edits.len()) } else { 0 })
    }

    /// Makes the last page the top, which must be empty.
    pub(super) fn reopen(&mut self, page: Vec<u8>) {
        *self = Self { pages: self.pages - 1, top: page };
    }

    /// Moves the top to pages that end at these offsets.
    fn spill(&mut self, kind: Kind, ends: impl IntoIterator<Item = usize>, to: &mut Vec<Page>) {
        let mut start = 0;
        for end in ends {
            to.push(Page { kind, number: self.pages, bytes: self.top[start..end].to_vec() });
            (self.pages, start) = (self.pages + 1, end);
        }
        self.top.drain(..start);
    }

    /// Pages hold whole edits, and the last edit stays, so that the row tells whether there is any.
    fn spill_edits(&mut self, kind: Kind, to: &mut Vec<Page>) {
        let mut ends: Vec<usize> = Vec::new();
        for start in edits::starts(&self.top) {
            if start - ends.last().unwrap_or(&0) >= PAGE_BYTES {
                ends.push(start);
            }
        }
        self.spill(kind, ends, to);
    }
}

impl History {
    pub(super) fn new(variant: Variant) -> Self {
        Self { packing: Packing(variant), ..Self::default() }
    }

    pub(super) fn hint_count(&self) -> u32 {
        let paged = self.hints.pages.saturating_mul(HINTS_PER_PAGE as u32);
        paged.saturating_add((self.hints.top.len() / self.packing.set_bytes()) as u32)
    }

    /// Lends the game one edit each way, which tells it whether it can undo and redo.
    pub(super) fn lend_least(&mut self, game: &mut Snapshot) -> Result<(), Error> {
        self.undo.lend(self.packing, &mut game.sheet.undo, 1)?;
        self.redo.lend(self.packing, &mut game.sheet.redo, 1)?;
        game.sheet.has_more_redo = !game.sheet.redo.is_empty();
        (game.help.hinted, game.help.hints_left_out) = (Vec::new(), self.hint_count());
        Ok(())
    }

    /// Lends the game every hint. `paged` is the bytes of all their pages.
    pub(super) fn lend_hints(&self, game: &mut Snapshot, paged: &[u8]) {
        game.help.hinted = self.packing.sets_of(&[paged, &self.hints.top].concat());
        game.help.hints_left_out = 0;
    }

    /// Takes back what was lent, with what play has added. Returns the pages to write.
    pub(super) fn take_back(&mut self, game: &mut Snapshot) -> Vec<Page> {
        if !game.sheet.has_more_redo {
            self.redo = Stack::default();
        }
        edits::pack(self.packing, &std::mem::take(&mut game.sheet.undo), &mut self.undo.top);
        edits::pack(self.packing, &std::mem::take(&mut game.sheet.redo), &mut self.redo.top);
        let known = (self.hint_count() - game.help.hints_left_out) as usize;
        self.hints
            .top
            .extend(game.help.hinted[known..].iter().flat_map(|&cells| self.packing.set(cells)));

        let mut pages = Vec::new();
        self.undo.spill_edits(Kind::Undo, &mut pages);
        self.redo.spill_edits(Kind::Redo, &mut pages);
        let (log, hints) = (self.log.top.len(), HINTS_PER_PAGE * self.packing.set_bytes());
        self.log.spill(Kind::Log, (log > PAGE_BYTES).then_some(log), &mut pages);
        self.hints.spill(Kind::Hints, (hints..=self.hints.top.len()).step_by(hints), &mut pages);
        pages
    }
}
