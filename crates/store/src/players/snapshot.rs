//! A game's snapshot as bytes. It is a protobuf message, so that a later format can add to it.

use std::num::NonZeroU32;
use std::time::Duration;

use ninefold_core::internal::{Help, Paid, Sheet, Snapshot};
use ninefold_core::variants::{CellSet, Variant};
use ninefold_core::{Checking, GameOptions, GameState, Limit, NotesMode, Timer};
use prost::Message;

use super::history::{History, Stack};
use super::packing::Packing;
use crate::Error;
use crate::codes::milliseconds;

/// By their stored numbers.
const PAID: [Paid; 3] = [Paid::Nothing, Paid::Check, Paid::Hint];

/// packing.rs gives the form of `cells`. `undo`, `redo` and `hints_taken` are the tops of stacks,
/// which history.rs explains. Format 1 had the first eleven fields.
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
    #[prost(bytes, tag = "11")]
    hints_taken: Vec<u8>,
    #[prost(uint32, tag = "12")]
    log_pages: u32,
    #[prost(uint32, tag = "13")]
    undo_pages: u32,
    #[prost(uint32, tag = "14")]
    redo_pages: u32,
    #[prost(uint32, tag = "15")]
    hint_pages: u32,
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

/// The history must have taken back all that it lent. The top of its log has a column of its own.
pub(super) fn encode(snapshot: &Snapshot, history: &History) -> Vec<u8> {
    let Snapshot { options, sheet, moves, mistakes, lives_granted, help, timer, .. } = snapshot;
    let set =
        |cells: CellSet| if cells.is_empty() { Vec::new() } else { history.packing.set(cells) };
    Stored {
        lives: options.lives.count().map(NonZeroU32::get),
        hints: options.hints.count(),
        possibilities: options.notes_mode == NotesMode::Possibilities,
        tidy_notes: options.tidy_notes,
        cells: sheet.cells.iter().map(|&content| history.packing.content(content)).collect(),
        undo: history.undo.top.clone(),
        redo: history.redo.top.clone(),
        moves: *moves,
        mistakes: *mistakes,
        lives_granted: *lives_granted,
        hints_taken: history.hints.top.clone(),
        log_pages: history.log.pages,
        undo_pages: history.undo.pages,
        redo_pages: history.redo.pages,
        hint_pages: history.hints.pages,
        play_milliseconds: Some(milliseconds(timer.played)),
        is_paused: timer.is_paused,
        is_timed_by_device: timer.is_from_device,
        checking_off: options.checking == Checking::Off,
        other_hints: help.others,
        hints_granted: help.granted,
        revealed: set(help.revealed),
        shown_wrong: set(help.shown_wrong),
        paid: PAID.iter().position(|&paid| paid == help.paid).unwrap_or(0) as u32,
    }
    .encode_to_vec()
}

/// `elapsed` is the time played, if the snapshot does not say.
pub(super) fn decode(
    variant: Variant,
    state: GameState,
    elapsed: Duration,
    bytes: &[u8],
    log: &[u8],
) -> Result<(Snapshot, History), Error> {
    let decoded =
        Stored::decode(bytes).ok().and_then(|stored| unpack(variant, state, elapsed, stored, log));
    let (mut snapshot, mut history) =
        decoded.ok_or_else(|| Error::damaged("a game's snapshot cannot be read"))?;
    history.lend_least(&mut snapshot)?;
    Ok((snapshot, history))
}

fn unpack(
    variant: Variant,
    state: GameState,
    elapsed: Duration,
    stored: Stored,
    log: &[u8],
) -> Option<(Snapshot, History)> {
    let mut options = GameOptions::default();
    options.lives = stored.lives.and_then(NonZeroU32::new).map_or(Limit::Unlimited, Limit::AtMost);
    options.hints = stored.hints.map_or(Limit::Unlimited, Limit::AtMost);
    options.tidy_notes = stored.tidy_notes;
    if stored.possibilities {
        options.notes_mode = NotesMode::Possibilities;
    }
    if stored.checking_off {
        options.checking = Checking::Off;
    }
    let mut timer = Timer::default();
    timer.played =
        stored.play_milliseconds.map_or(elapsed, |time| Duration::from_millis(time.unsigned_abs()));
    (timer.is_paused, timer.is_from_device) = (stored.is_paused, stored.is_timed_by_device);
    let packing = Packing(variant);
    let help = Help {
        others: stored.other_hints,
        granted: stored.hints_granted,
        revealed: packing.set_of(&stored.revealed),
        shown_wrong: packing.set_of(&stored.shown_wrong),
        paid: *PAID.get(stored.paid as usize)?,
        ..Help::default()
    };
    let cells: Option<Vec<_>> = stored.cells.iter().map(|&cell| packing.content_of(cell)).collect();
    let sheet = Sheet {
        variant,
        cells: cells.filter(|cells| cells.len() == packing.cells())?,
        undo: Vec::new(),
        redo: Vec::new(),
        has_more_redo: false,
    };
    let history = History {
        packing,
        log: Stack { pages: stored.log_pages, top: log.to_vec() },
        undo: Stack { pages: stored.undo_pages, top: stored.undo },
        redo: Stack { pages: stored.redo_pages, top: stored.redo },
        hints: Stack { pages: stored.hint_pages, top: stored.hints_taken },
    };
    let Stored { moves, mistakes, lives_granted, .. } = stored;
    Some((Snapshot { options, state, sheet, moves, mistakes, lives_granted, help, timer }, history))
}

#[cfg(test)]
mod tests {
    use ninefold_core::Level;
    use ninefold_core::variants::{Candidate, Game, Move};
    use ninefold_generator::Cancel;
    use ninefold_generator::variants::Recipe;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::{IndexedRandom, IteratorRandom};
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn random_games_come_back_the_same_and_damage_never_panics() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for &variant in Variant::ALL.iter().cycle().take(40) {
            let recipe = Recipe::new(variant, Level::Beginner, rng.random()).unwrap();
            let puzzle = recipe.puzzle(0, &Cancel::new()).unwrap().puzzle;
            let mut options = GameOptions::default();
            options.lives = *[Limit::Unlimited, options.lives].choose(rng).unwrap();
            options.hints =
                *[Limit::Unlimited, Limit::AtMost(0), Limit::AtMost(5)].choose(rng).unwrap();
            options.notes_mode =
                *[NotesMode::PencilMarks, NotesMode::Possibilities].choose(rng).unwrap();
            options.tidy_notes = rng.random();
            options.checking = *[Checking::On, Checking::Off].choose(rng).unwrap();
            let mut game = Game::new(puzzle.clone(), options);
            for _ in 0..60 {
                let cell = variant
                    .cells()
                    .filter(|&cell| puzzle.givens().get(cell).is_none())
                    .choose(rng)
                    .unwrap();
                let digit = variant.digits().choose(rng).unwrap();
                let moves = [
                    Move::Place(Candidate { cell, digit }),
                    Move::SetNotes(cell, variant.digits().filter(|_| rng.random()).collect()),
                    Move::FillNotes,
                    Move::Undo,
                    Move::Reveal(cell),
                    Move::Check,
                    Move::Pause,
                ];
                game.play(&[*moves.choose(rng).unwrap()]).unwrap();
                if rng.random_ratio(1, 8) {
                    drop((game.grant_life(), game.grant_hint(), game.take_hint()));
                    game.pass_time(Duration::from_millis(rng.random_range(0..9000)));
                }
                let (mut history, mut now) = (History::new(variant), game.snapshot().clone());
                history.take_back(&mut now);
                let mut bytes = encode(&now, &history);
                history.lend_least(&mut now).unwrap();
                assert!(now.sheet.undo.len() <= 1 && now.sheet.redo.len() <= 1);
                assert_eq!(
                    decode(variant, game.state(), Duration::ZERO, &bytes, &[]),
                    Ok((now, history))
                );

                let index = rng.random_range(0..bytes.len());
                bytes[index] = rng.random();
                drop(decode(variant, game.state(), Duration::ZERO, &bytes, &[]));
            }
        }
    }
}
