//! A game's snapshot in its row: the core's record, with the tops of the history's stacks.

use std::time::Duration;

use ninefold_core::GameState;
use ninefold_core::internal::{Packing, Record, Snapshot};
use ninefold_core::variants::Variant;
use prost::Message;

use super::history::{History, Stack};
use crate::Error;

/// The history must have taken back all that it lent. The top of its log has a column of its own.
pub(super) fn encode(snapshot: &Snapshot, history: &History) -> Vec<u8> {
    let mut record = Record::without_history(snapshot);
    let parts = |stack: &Stack| (stack.pages, stack.top.clone());
    record.log_pages = history.log.pages;
    (record.undo_pages, record.undo) = parts(&history.undo);
    (record.redo_pages, record.redo) = parts(&history.redo);
    (record.hint_pages, record.hinted) = parts(&history.hints);
    record.encode_to_vec()
}

/// `elapsed` is the time played, if the snapshot does not say.
pub(super) fn decode(
    variant: Variant,
    state: GameState,
    elapsed: Duration,
    bytes: &[u8],
    log: &[u8],
) -> Result<(Snapshot, History), Error> {
    let damaged = || Error::damaged("a game's snapshot cannot be read");
    let record = Record::decode(bytes).map_err(|_| damaged())?;
    let mut snapshot = record.present(variant, state, elapsed).ok_or_else(damaged)?;
    let mut history = History {
        packing: Packing(variant),
        log: Stack { pages: record.log_pages, top: log.to_vec() },
        undo: Stack { pages: record.undo_pages, top: record.undo },
        redo: Stack { pages: record.redo_pages, top: record.redo },
        hints: Stack { pages: record.hint_pages, top: record.hinted },
    };
    history.lend_least(&mut snapshot)?;
    Ok((snapshot, history))
}

#[cfg(test)]
mod tests {
    use ninefold_core::variants::{Candidate, Game, Move};
    use ninefold_core::{Checking, GameOptions, Level, Limit, NotesMode};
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
                assert_eq!(Game::load(&game.save()).as_ref(), Ok(&game));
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
