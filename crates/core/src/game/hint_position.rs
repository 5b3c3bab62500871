//! What a hint depends on, in few bytes, so that it can be given again after the game has moved on.

use prost::Message;

use super::save::{Packing, damaged};
use super::{Game, LoadError, OneStepHint};
use crate::board::{Candidate, CellSet, DigitSet, Grid};
use crate::hint::Hint;

#[derive(Message)]
struct Position {
    /// The cells with a wrong digit if there are any, or else those with a right one.
    #[prost(bytes, tag = "1")]
    cells: Vec<u8>,
    #[prost(bool, tag = "2")]
    are_wrong: bool,
    #[prost(uint32, tag = "3")]
    skipped: u32,
    /// Each is a cell packed with its notes.
    #[prost(uint64, repeated, tag = "4")]
    notes: Vec<u64>,
}

impl Game {
    /// The position of the hint that has just been taken. Pass that hint if it was of one step.
    pub fn hint_position(&self, one_step: Option<&OneStepHint>) -> Vec<u8> {
        let (packing, board) = (Packing(self.layout().variant()), self.board());
        let wrong = self.puzzle.wrong_cells(&board);
        let (skipped, noted) = one_step.map_or((0, CellSet::EMPTY), |one| (one.skipped, one.noted));
        let pack = |cell| packing.with_cell(self.notes(cell).bits().into(), Some(cell));
        Position {
            cells: packing.set(if wrong.is_empty() { board.filled() } else { wrong }),
            are_wrong: !wrong.is_empty(),
            skipped,
            notes: noted.iter().filter(|&cell| !self.notes(cell).is_empty()).map(pack).collect(),
        }
        .encode_to_vec()
    }

    /// What [`Self::take_hint`] gave in an earlier [`Self::hint_position`]. It does not count.
    pub fn hint_at(&self, position: &[u8]) -> Result<Hint, LoadError> {
        let position = Position::decode(position).map_err(damaged)?;
        Ok(self.puzzle.hint_for_checked(&self.board_at(&position)))
    }

    /// The same for [`Self::take_one_step_hint`].
    pub fn one_step_hint_at(&self, position: &[u8]) -> Result<OneStepHint, LoadError> {
        let position = Position::decode(position).map_err(damaged)?;
        let packing = Packing(self.layout().variant());
        let noted =
            Vec::from_iter(position.notes.iter().filter_map(|&one| packing.split_cell(one)));
        let notes = |cell| {
            let bits = noted.iter().find(|one| one.1 == cell).map(|one| one.0);
            bits.and_then(|bits| packing.digits_of(bits)).unwrap_or(DigitSet::EMPTY)
        };
        let (board, mode) = (self.board_at(&position), self.options().notes_mode);
        Ok(self.puzzle.one_step_for_checked(&board, mode, &notes, position.skipped))
    }

    /// A hint does not depend on which wrong digit a cell holds.
    fn board_at(&self, position: &Position) -> Grid {
        let (variant, mut board) = (self.layout().variant(), *self.givens());
        let cells = Packing(variant).set_of(&position.cells) - board.filled();
        for Candidate { cell, digit } in self.puzzle.solution().keeping(cells).entries() {
            board.set(cell, variant.digits().find(|&other| (other != digit) == position.are_wrong));
        }
        board
    }
}
