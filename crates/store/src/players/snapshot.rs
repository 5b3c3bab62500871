//! A game's snapshot as bytes. It is a protobuf message, so that a later format can add to it.

use std::num::NonZeroU32;

use ninefold_core::internal::{Content, Sheet, Snapshot};
use ninefold_core::{Cell, CellSet, Digit, GameOptions, GameState, Limit, NotesMode};
use prost::Message;

use super::pile::Pile;
use crate::Error;
use crate::codes::{digit_bits, digits_of};

/// A content is `notes << 4 | digit`. `undo` and `redo` are piles.
#[derive(Message)]
struct Stored {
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
    #[prost(bytes, tag = "6")]
    undo: Vec<u8>,
    #[prost(bytes, tag = "7")]
    redo: Vec<u8>,
    #[prost(uint32, tag = "8")]
    moves: u32,
    #[prost(uint32, tag = "9")]
    mistakes: u32,
    #[prost(uint32, tag = "10")]
    lives_granted: u32,
    /// A set for each hint, as 11 little-endian bytes with a bit for each cell.
    #[prost(bytes, tag = "11")]
    hinted: Vec<u8>,
}

const SET_BYTES: usize = 11;

/// The edits that lie beneath those of a game's sheet.
#[derive(Clone, Debug, Default)]
pub(super) struct Packed {
    undo: Pile,
    redo: Pile,
}

impl Packed {
    /// Gives the sheet this many edits each way, as far as there are any.
    pub(super) fn unpack(&mut self, sheet: &mut Sheet, depth: usize) -> Result<(), Error> {
        for (pile, edits) in [(&mut self.undo, &mut sheet.undo), (&mut self.redo, &mut sheet.redo)]
        {
            edits.splice(..0, pile.pop(depth.saturating_sub(edits.len()))?);
        }
        sheet.has_more_redo = !self.redo.is_empty();
        Ok(())
    }
}

pub(super) fn encode(snapshot: &Snapshot, packed: &Packed) -> Vec<u8> {
    let Snapshot { options, sheet, moves, mistakes, lives_granted, hinted, state: _ } = snapshot;
    let mut undo = packed.undo.clone();
    let mut redo = if sheet.has_more_redo { packed.redo.clone() } else { Pile::default() };
    undo.push(&sheet.undo);
    redo.push(&sheet.redo);
    let set_bytes = |set: &CellSet| {
        let bits: u128 = set.iter().map(|cell| 1 << cell.index()).sum();
        bits.to_le_bytes().into_iter().take(SET_BYTES)
    };
    Stored {
        lives: options.lives.count().map(NonZeroU32::get),
        hints: options.hints.count(),
        possibilities: options.notes_mode == NotesMode::Possibilities,
        tidy_notes: options.tidy_notes,
        cells: sheet.cells.map(pack_content).to_vec(),
        undo: undo.0,
        redo: redo.0,
        moves: *moves,
        mistakes: *mistakes,
        lives_granted: *lives_granted,
        hinted: hinted.iter().flat_map(set_bytes).collect(),
    }
    .encode_to_vec()
}

/// The sheet gets one edit each way, which is enough to tell whether there is any.
pub(super) fn decode(state: GameState, bytes: &[u8]) -> Result<(Snapshot, Packed), Error> {
    let decoded = Stored::decode(bytes).ok().and_then(|stored| unpack(state, stored));
    let (mut snapshot, mut packed) =
        decoded.ok_or_else(|| Error::damaged("a game's snapshot cannot be read"))?;
    packed.unpack(&mut snapshot.sheet, 1)?;
    Ok((snapshot, packed))
}

fn unpack(state: GameState, stored: Stored) -> Option<(Snapshot, Packed)> {
    let mut options = GameOptions::default();
    options.lives = stored.lives.and_then(NonZeroU32::new).map_or(Limit::Unlimited, Limit::AtMost);
    options.hints = stored.hints.map_or(Limit::Unlimited, Limit::AtMost);
    options.tidy_notes = stored.tidy_notes;
    if stored.possibilities {
        options.notes_mode = NotesMode::Possibilities;
    }
    let sheet = Sheet {
        cells: <[u32; 81]>::try_from(stored.cells).ok()?.map(unpack_content),
        undo: Vec::new(),
        redo: Vec::new(),
        has_more_redo: false,
    };
    let set = |bytes: &[u8]| {
        Cell::all().filter(|cell| bytes[cell.index() / 8] >> (cell.index() % 8) & 1 != 0).collect()
    };
    let hinted = stored.hinted.chunks_exact(SET_BYTES).map(set).collect();
    let Stored { moves, mistakes, lives_granted, .. } = stored;
    let packed = Packed { undo: Pile(stored.undo), redo: Pile(stored.redo) };
    Some((Snapshot { options, state, sheet, moves, mistakes, lives_granted, hinted }, packed))
}

pub(super) fn pack_content(content: Content) -> u32 {
    digit_bits(content.notes) << 4 | u32::from(content.digit.map_or(0, Digit::get))
}

pub(super) fn unpack_content(packed: u32) -> Content {
    Content { digit: Digit::new(packed as u8 & 0xf), notes: digits_of(packed >> 4) }
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Candidate, Game, Move, Puzzle};
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::{IndexedRandom, IteratorRandom};
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn random_games_come_back_the_same_and_damage_never_panics() {
        let givens =
            ".6.51.7...1.......34.89....8.2....4.9..7...6.......5....4.6.9.3..3...8.17.......4";
        let puzzle = Puzzle::new(givens.parse().unwrap()).unwrap();
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..40 {
            let mut options = GameOptions::default();
            options.lives = *[Limit::Unlimited, options.lives].choose(rng).unwrap();
            options.hints =
                *[Limit::Unlimited, Limit::AtMost(0), Limit::AtMost(5)].choose(rng).unwrap();
            options.notes_mode =
                *[NotesMode::PencilMarks, NotesMode::Possibilities].choose(rng).unwrap();
            options.tidy_notes = rng.random();
            let mut game = Game::new(puzzle, options);
            for _ in 0..60 {
                let cell = (!puzzle.givens().filled()).iter().choose(rng).unwrap();
                let digit = Digit::all().choose(rng).unwrap();
                let moves = [
                    Move::Place(Candidate { cell, digit }),
                    Move::SetNotes(cell, digits_of(rng.random())),
                    Move::FillNotes,
                    Move::Undo,
                ];
                game.play(&[*moves.choose(rng).unwrap()]).unwrap();
                if rng.random_ratio(1, 8) {
                    drop((game.grant_life(), game.take_hint()));
                }
                let mut bytes = encode(game.snapshot(), &Packed::default());
                let (mut found, mut packed) = decode(game.state(), &bytes).unwrap();
                assert!(found.sheet.undo.len() <= 1 && found.sheet.redo.len() <= 1);
                assert_eq!(encode(&found, &packed), bytes);
                packed.unpack(&mut found.sheet, usize::MAX).unwrap();
                assert_eq!(&found, game.snapshot());

                let index = rng.random_range(0..bytes.len());
                bytes[index] = rng.random();
                drop(decode(game.state(), &bytes));
            }
        }
    }
}
