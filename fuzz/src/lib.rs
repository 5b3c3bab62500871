//! Random bytes never pass a checksum, so an input is a list of edits to something valid.

use ninefold_core::{Checking, Game, GameOptions, Level, Limit, NotesMode, Variant};
use ninefold_generator::{Cancel, Recipe};
use sha2::{Digest, Sha256};

/// A game of each variant, a few hints in.
pub fn games() -> Vec<Game> {
    let game = |(number, &variant): (usize, &Variant)| {
        let level = variant.levels().iter().copied().rfind(|&level| level <= Level::Hard)?;
        let made = Recipe::new(level, 1).with_variant(variant).ok()?.puzzle(0, &Cancel::new())?;
        let mut options = GameOptions::default();
        options.hints = Limit::AtMost(9);
        options.notes_mode = [NotesMode::PencilMarks, NotesMode::Possibilities][number % 2];
        options.checking = [Checking::On, Checking::Off][number / 2 % 2];
        let mut game = Game::new(made.puzzle, options);
        for _ in 0..3 {
            let moves = game.take_one_step_hint().ok()?.moves;
            game.play(&moves).ok()?;
        }
        Some(game)
    };
    Variant::ALL
        .iter()
        .enumerate()
        .map(|one| game(one).expect("every variant can be played"))
        .collect()
}

/// Each four bytes of `edits` replace, insert or remove a byte.
pub fn edited(bytes: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for &[high, low, kind, byte] in edits.as_chunks().0 {
        let at = usize::from(u16::from_be_bytes([high, low])) % (bytes.len() + 1);
        let (removed, inserted) = [(1, 1), (1, 1), (0, 1), (1, 0)][usize::from(kind % 4)];
        bytes.splice(at..bytes.len().min(at + removed), [byte][..inserted].iter().copied());
    }
    bytes
}

/// The edited save, with a checksum that matches.
pub fn forged(save: &[u8], edits: &[u8]) -> Vec<u8> {
    let body = edited(&save[..save.len() - 8], edits);
    [&body[..], &Sha256::digest(&body)[..8]].concat()
}
