//! Whatever `Game::load` accepts can be played on, and saved again.
#![no_main]

use std::sync::LazyLock;

use ninefold_core::{Game, Move};
use ninefold_fuzz::{forged, games};

static SAVES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| games().iter().map(Game::save).collect());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    drop(Game::load(input));
    let [choice, edits @ ..] = input else { return };
    let save = forged(&SAVES[usize::from(*choice) % SAVES.len()], edits);
    let Ok(mut game) = Game::load(&save) else { return };
    let hinted = game.take_one_step_hint().map(|hint| hint.moves).unwrap_or_default();
    let others = [Move::Undo, Move::Undo, Move::Redo, Move::Check, Move::FillNotes, Move::Restart];
    game.play(&[&hinted[..], &others].concat()).expect("a hint's moves are valid");
    let _ = (game.grant_life(), game.grant_hint());
    Game::load(&game.save()).expect("play keeps a game valid");
});
