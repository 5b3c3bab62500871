use std::time::Duration;

use super::*;
use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet};
use crate::game::{Content, GameOptions, HelpCharged, Limit, Move, NotesMode, Snapshot};

fn at(row: u8, column: u8) -> Cell {
    Cell::new(row, column).unwrap()
}

/// r1c2 is right, and r1c4 is wrong.
fn game() -> Game {
    let givens = Grid::parse(Variant::Size4, "1.3..4.2.1.34.2.").unwrap();
    let puzzle = Puzzle::with_layout(Layout::new(Variant::Size4).unwrap(), givens).unwrap();
    let (hints, notes_mode) = (Limit::AtMost(2), NotesMode::Possibilities);
    let mut game = Game::new(puzzle, GameOptions { hints, notes_mode, ..GameOptions::default() });
    let two = |cell| Move::Place(Candidate { cell, digit: Digit::new(2).unwrap() });
    game.play(&[two(at(1, 2)), two(at(1, 4)), Move::TakeHint, Move::FillNotes, Move::Undo])
        .unwrap();
    game.pass_time(Duration::from_millis(61_005));
    game
}

#[test]
fn a_save_of_format_1_loads() {
    let bytes = include_bytes!("format1.save");
    assert_eq!(Game::load(bytes), Ok(game()));
}

#[test]
fn any_changed_or_missing_byte_is_an_error() {
    let bytes = game().save();
    assert_eq!(Game::load(&bytes), Ok(game()));
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        assert!(Game::load(&changed).is_err() && Game::load(&bytes[..index]).is_err(), "{index}");
    }
    assert_eq!(Game::load(b"{}"), Err(LoadError::NotASave));
    let newer = Envelope { version: 2, ..ENVELOPE }.seal(&game().saved());
    assert_eq!(Game::load(&newer), Err(LoadError::Newer(2)));
}

#[test]
fn an_edited_puzzle_is_refused_though_its_checksum_matches() {
    let cases: [(fn(&mut Saved), _); 5] = [
        (|saved| saved.givens = "1...............".into(), "more than one solution"),
        (|saved| saved.solution = "1234123412341234".into(), "its solution is not"),
        (|saved| saved.variant = "5x5".into(), "5x5"),
        (|saved| saved.state = 4, "its state is unknown"),
        (|saved| saved.record.undo = vec![9], "its play cannot be read"),
    ];
    for (edit, cause) in cases {
        let mut saved = game().saved();
        edit(&mut saved);
        let error = Game::load(&ENVELOPE.seal(&saved)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn edited_play_is_refused_though_its_checksum_matches() {
    const BLANK: Content = Content { digit: None, notes: DigitSet::only(Digit::new(1).unwrap()) };
    fn solving() -> Vec<(Cell, Content)> {
        let Game { puzzle, .. } = game();
        let open =
            puzzle.solution().entries().filter(|one| puzzle.givens().get(one.cell).is_none());
        open.map(|one| (one.cell, Content { digit: Some(one.digit), ..BLANK })).collect()
    }
    let cases: [(fn(&mut Snapshot), _); 16] = [
        (|now| now.board.cells[0] = BLANK, "a given is altered"),
        (|now| now.board.cells[4].notes = DigitSet::EMPTY, "a cell has no possibility"),
        (|now| now.state = GameState::Won, "its state is not its board's"),
        (|now| now.mistakes = 0, "a mistake is not counted"),
        (|now| now.board.undo[0] = vec![(at(1, 1), BLANK)], "its history alters a given"),
        (|now| now.board.undo[0].clear(), "its history has a false step"),
        (|now| now.board.redo[0] = solving(), "its history leads to the solution"),
        (|now| now.moves = u32::MAX, "it has too many moves"),
        (|now| now.moves = 2, "it has too few moves"),
        (|now| now.lives_granted = 2, "its lives do not agree with its mistakes"),
        (|now| now.mistakes = 3, "its lives do not agree with its mistakes"),
        (|now| now.state = GameState::Lost, "its lives do not agree with its mistakes"),
        (|now| now.help.others = 2, "its hints do not add up"),
        (|now| now.help.revealed.insert(at(1, 2)), "its hints do not add up"),
        (|now| now.help.charged = HelpCharged::Hint, "its hints do not fit its board"),
        (|now| now.help.hinted[0] = CellSet::EMPTY, "its hints do not fit its board"),
    ];
    for (edit, cause) in cases {
        let mut game = game();
        edit(&mut game.now);
        assert_eq!(Game::load(&game.save()), Err(damaged(cause)));
    }
}
