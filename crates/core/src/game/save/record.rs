//! A snapshot as a protobuf message. Saves and databases depend on every number here.

use std::num::NonZeroU32;
use std::time::Duration;

use prost::Message;

use super::{Packing, edits};
use crate::game::{Help, Paid, Sheet, Snapshot};
use crate::variants::{CellSet, Variant};
use crate::{Checking, GameOptions, GameState, Limit, NotesMode, Timer};

/// By their stored numbers.
const PAID: [Paid; 3] = [Paid::Nothing, Paid::Check, Paid::Hint];

/// All of a game but its puzzle and state. The first database format had the first eleven fields.
///
/// A save has the whole history. The store keeps only its latest part here, and the rest in pages.
#[derive(Message)]
pub struct Record {
    #[prost(uint32, optional, tag = "1")]
    lives: Option<u32>,
    #[prost(uint32, optional, tag = "2")]
    hints: Option<u32>,
    #[prost(bool, tag = "3")]
    possibilities: bool,
    #[prost(bool, tag = "4")]
    tidy_notes: bool,
    #[prost(uint32, repeated, tag = "5")]
    cells: Vec<u32>,
    /// The undo steps, the latest last.
    #[prost(bytes, tag = "6")]
    pub undo: Vec<u8>,
    /// The redo steps, the next last.
    #[prost(bytes, tag = "7")]
    pub redo: Vec<u8>,
    #[prost(uint32, tag = "8")]
    moves: u32,
    #[prost(uint32, tag = "9")]
    mistakes: u32,
    #[prost(uint32, tag = "10")]
    lives_granted: u32,
    /// The cells that were right at each hint.
    #[prost(bytes, tag = "11")]
    pub hinted: Vec<u8>,
    /// The store's pages of the log.
    #[prost(uint32, tag = "12")]
    pub log_pages: u32,
    /// The store's pages beneath `undo`.
    #[prost(uint32, tag = "13")]
    pub undo_pages: u32,
    /// The store's pages beneath `redo`.
    #[prost(uint32, tag = "14")]
    pub redo_pages: u32,
    /// The store's pages beneath `hinted`.
    #[prost(uint32, tag = "15")]
    pub hint_pages: u32,
    #[prost(int64, optional, tag = "16")]
    play_milliseconds: Option<i64>,
    #[prost(bool, tag = "17")]
    is_paused: bool,
    #[prost(bool, tag = "18")]
    is_timed_by_device: bool,
    #[prost(bool, tag = "19")]
    checking_off: bool,
    #[prost(uint32, tag = "20")]
    other_hints: u32,
    #[prost(uint32, tag = "21")]
    hints_granted: u32,
    #[prost(bytes, tag = "22")]
    revealed: Vec<u8>,
    #[prost(bytes, tag = "23")]
    shown_wrong: Vec<u8>,
    #[prost(uint32, tag = "24")]
    paid: u32,
}

impl Record {
    /// Leaves out the undo steps, the redo steps and where hints were taken.
    pub fn without_history(snapshot: &Snapshot) -> Self {
        let Snapshot { options, sheet, moves, mistakes, lives_granted, help, timer, .. } = snapshot;
        let packing = Packing(sheet.variant);
        let set = |cells: CellSet| if cells.is_empty() { Vec::new() } else { packing.set(cells) };
        Self {
            lives: options.lives.count().map(NonZeroU32::get),
            hints: options.hints.count(),
            possibilities: options.notes_mode == NotesMode::Possibilities,
            tidy_notes: options.tidy_notes,
            cells: sheet.cells.iter().map(|&content| packing.content(content)).collect(),
            moves: *moves,
            mistakes: *mistakes,
            lives_granted: *lives_granted,
            play_milliseconds: Some(timer.played.as_millis().try_into().unwrap_or(i64::MAX)),
            is_paused: timer.is_paused,
            is_timed_by_device: timer.is_from_device,
            checking_off: options.checking == Checking::Off,
            other_hints: help.others,
            hints_granted: help.granted,
            revealed: set(help.revealed),
            shown_wrong: set(help.shown_wrong),
            paid: PAID.iter().take_while(|&&paid| paid != help.paid).count() as u32,
            ..Self::default()
        }
    }

    pub(super) fn with_history(snapshot: &Snapshot) -> Self {
        let (mut record, packing) =
            (Self::without_history(snapshot), Packing(snapshot.sheet.variant));
        edits::pack(packing, &snapshot.sheet.undo, &mut record.undo);
        edits::pack(packing, &snapshot.sheet.redo, &mut record.redo);
        record.hinted = snapshot.help.hinted.iter().flat_map(|&cells| packing.set(cells)).collect();
        record
    }

    /// The snapshot with no history. `elapsed` is the time played, if the record does not say.
    pub fn present(
        &self,
        variant: Variant,
        state: GameState,
        elapsed: Duration,
    ) -> Option<Snapshot> {
        let options = GameOptions {
            lives: self.lives.and_then(NonZeroU32::new).map_or(Limit::Unlimited, Limit::AtMost),
            hints: self.hints.map_or(Limit::Unlimited, Limit::AtMost),
            notes_mode: match self.possibilities {
                true => NotesMode::Possibilities,
                false => NotesMode::PencilMarks,
            },
            tidy_notes: self.tidy_notes,
            checking: if self.checking_off { Checking::Off } else { Checking::On },
        };
        let played = self.play_milliseconds.map(|time| Duration::from_millis(time.unsigned_abs()));
        let timer = Timer {
            played: played.unwrap_or(elapsed),
            is_paused: self.is_paused,
            is_from_device: self.is_timed_by_device,
        };
        let packing = Packing(variant);
        let help = Help {
            others: self.other_hints,
            granted: self.hints_granted,
            revealed: packing.set_of(&self.revealed),
            shown_wrong: packing.set_of(&self.shown_wrong),
            paid: *PAID.get(self.paid as usize)?,
            ..Help::default()
        };
        let cells: Option<Vec<_>> =
            self.cells.iter().map(|&cell| packing.content_of(cell)).collect();
        let cells = cells.filter(|cells| cells.len() == packing.cells())?;
        let sheet =
            Sheet { variant, cells, undo: Vec::new(), redo: Vec::new(), has_more_redo: false };
        let Self { moves, mistakes, lives_granted, .. } = *self;
        Some(Snapshot { options, state, sheet, moves, mistakes, lives_granted, help, timer })
    }

    /// The snapshot with its history, none of which may be in pages.
    pub(super) fn whole(&self, variant: Variant, state: GameState) -> Option<Snapshot> {
        let (mut snapshot, packing) =
            (self.present(variant, state, Duration::ZERO)?, Packing(variant));
        snapshot.sheet.undo = edits::unpack(packing, &self.undo)?;
        snapshot.sheet.redo = edits::unpack(packing, &self.redo)?;
        snapshot.help.hinted = packing.sets_of(&self.hinted);
        let pages = [self.log_pages, self.undo_pages, self.redo_pages, self.hint_pages];
        (pages == [0; 4] && self.hinted.len().is_multiple_of(packing.set_bytes()))
            .then_some(snapshot)
    }
}
