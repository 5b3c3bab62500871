//! Hints that teach: one step at a time, with reasons, in every language.

use std::collections::BTreeSet;

use ninefold_core::language::{Catalogue, Languages, Wording};
use ninefold_core::{
    Candidate, Cell, CellSet, Digit, DigitSet, Game, GameOptions, Hint, HintDetail, Level, Move,
    NotesMode, Puzzle, Step, Technique, Variant, inspect,
};
use ninefold_generator::{Cancel, Recipe};
use ninefold_tests::soundness::{is_right, next_step};
use ninefold_tests::teaching::{apply_hints, check_step};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::variants::{make, shelves};

const MODES: [NotesMode; 2] = [NotesMode::PencilMarks, NotesMode::Possibilities];

fn with(variant: Variant, technique: Technique) -> Puzzle {
    let recipe =
        Recipe::new(technique.level(), 1).with_variant(variant).unwrap().with_technique(technique);
    recipe.unwrap().puzzle(0, &Cancel::new()).unwrap().puzzle
}

fn classic(givens: &str) -> Puzzle {
    Puzzle::new(givens.parse().unwrap()).unwrap()
}

fn game(puzzle: &Puzzle, mode: NotesMode) -> Game {
    let mut options = GameOptions::default();
    options.notes_mode = mode;
    Game::new(puzzle.clone(), options)
}

#[test]
fn applying_hints_wins_every_shelf_in_both_modes_and_shows_no_removal_twice() {
    let languages = Languages::default();
    shelves().into_par_iter().for_each(|(variant, level)| {
        for (seed, mode) in (0..).zip(MODES) {
            let puzzle = make(variant, level, seed);
            let tidy = (seed + level as u64).is_multiple_of(2);
            for step in apply_hints(&puzzle, mode, tidy).unwrap() {
                assert!(is_right(&puzzle, &step) && step.technique.level() <= level);
                check_step(puzzle.layout(), &step, &languages).unwrap();
            }
        }
    });
}

/// Every step that each technique finds, wherever the solving path needs more than a routine one.
fn steps_along(puzzle: &Puzzle) -> Vec<Step> {
    let (mut position, mut steps) = (inspect::start(puzzle), Vec::new());
    while let Some(next) = next_step(puzzle, &*position).map(|(_, step)| step.explain()) {
        let techniques = puzzle.layout().variant().techniques().iter();
        let tried = techniques.filter(|_| next.technique.level() > Level::Medium);
        steps.extend(tried.flat_map(|one| position.find(one, 3)).map(|step| step.explain()));
        position.apply_first(next.technique);
        steps.push(next);
    }
    steps
}

#[test]
fn every_technique_gives_its_reasons_and_every_message_is_used() {
    let (languages, mut puzzles) = (Languages::default(), Vec::new());
    puzzles.extend(Variant::Classic.techniques().iter().map(|one| with(Variant::Classic, one)));
    for variant in [Variant::X, Variant::Windoku, Variant::Jigsaw, Variant::Killer] {
        puzzles.extend((0..4).map(|seed| make(variant, Level::Master, seed)));
    }
    puzzles.push(make(Variant::Size16, Level::Expert, 1));
    let said = puzzles.par_iter().flat_map_iter(|puzzle| {
        let steps = steps_along(puzzle);
        steps.iter().try_for_each(|step| check_step(puzzle.layout(), step, &languages)).unwrap();
        steps.into_iter().flat_map(|step| step.sentences).map(|sentence| sentence.key)
    });
    let said: BTreeSet<_> = said.collect();

    let of_steps = Catalogue::ENGLISH.split("## Conclusions").nth(1).unwrap();
    let lines = of_steps.split("## Lists").next().unwrap().lines();
    let keys: BTreeSet<_> = lines.filter_map(|line| Some(line.split_once(" =")?.0)).collect();
    assert_eq!(said.symmetric_difference(&keys).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn a_subset_names_the_second_house_that_it_clears() {
    let puzzle = classic(
        "........25.23.74.6..62.19.5629...3..13.869.248.4.32.699.357.2..2.84.3..77...2...3",
    );
    let hint = puzzle.hint(puzzle.givens()).unwrap();
    let step = &hint.steps()[0];
    assert_eq!(
        step.cover_houses.iter().map(|house| house.to_string()).collect::<Vec<_>>(),
        ["column 4"]
    );
    assert_eq!(
        step.to_string(),
        "In box 5, r4c4 and r6c4 can hold only 1 and 7, so they use those digits up. Through \
         column 4, r9c4 sees r4c4 and r6c4. So remove 1 from r4c5 and r9c4."
    );
    let marks = Languages::default().get("en").text(&step.sentences, Wording::Marks);
    assert_eq!(
        marks,
        "In the shaded box, the marked cells can hold only 1 and 7, so they use those digits up. \
         Through the shaded column, the circled cell sees the marked cells. So remove 1 from \
         the circled cells."
    );
}

#[test]
fn the_named_chains_and_wings_are_told_as_themselves() {
    for (technique, words) in [
        (Technique::Skyscraper, "The skyscraper's feet"),
        (Technique::TwoStringKite, "The kite's strings meet in box"),
        (Technique::TurbotFish, "The two pairs meet in"),
        (Technique::EmptyRectangle, "lies on the cross of row"),
        (Technique::WWing, "cannot both be"),
        (Technique::XyWing, "The wing in"),
    ] {
        let steps = with(Variant::Classic, technique).explain().steps;
        let text = steps.iter().find(|step| step.technique == technique).unwrap().to_string();
        assert!(text.contains(words) && !text.contains("Suppose"), "{text}");
    }
}

#[test]
fn the_digits_on_the_board_rule_out_all_else_for_a_single() {
    let puzzle = make(Variant::Windoku, Level::Easy, 1);
    let mut board = *puzzle.givens();
    for step in puzzle.explain().steps {
        let entry = step.placements[0];
        let ruled_out = step.cross_hatching.iter().map(|link| link.effect);
        if matches!(step.technique, Technique::NakedSingle | Technique::FullHouse) {
            let digits: DigitSet = ruled_out.map(|node| node.digit).collect();
            assert_eq!(digits.with(entry.digit), Variant::Windoku.digits().collect());
        } else {
            let house = puzzle.layout().houses().find(|(one, _)| step.houses.contains(*one));
            let cells: CellSet = ruled_out.flat_map(|node| node.cells.iter()).collect();
            assert_eq!(cells | CellSet::from_iter([entry.cell]), house.unwrap().1 - board.filled());
        }
        board.set(entry.cell, Some(entry.digit));
    }
}

#[test]
fn wrong_digits_come_first_and_then_a_struck_one() {
    let puzzle = make(Variant::Classic, Level::Easy, 1);
    let mut open =
        puzzle.solution().entries().filter(|one| puzzle.givens().get(one.cell).is_none());
    let (struck, Candidate { cell, digit }) = (open.next().unwrap(), open.next().unwrap());
    let wrong = Candidate { cell, digit: Digit::new(digit.get() % 9 + 1).unwrap() };
    let mut game = game(&puzzle, NotesMode::Possibilities);
    game.play(&[Move::Strike(struck), Move::Place(wrong)]).unwrap();

    let first = game.take_one_step_hint().unwrap();
    assert_eq!(first.hint, Hint::Mistakes(CellSet::from_iter([cell])));
    game.play(&first.moves).unwrap();
    assert!(matches!(game.take_hint().unwrap(), Hint::Steps { .. }));
    let second = game.take_one_step_hint().unwrap();
    let text = format!("The right digit for {} has been struck out.", struck.cell);
    assert_eq!(second.hint.text(HintDetail::Location), text);
    game.play(&second.moves).unwrap();
    assert!(game.notes(struck.cell).contains(struck.digit));
    assert_eq!(game.take_one_step_hint().unwrap().hint.steps().len(), 1);
    assert_eq!(game.hints_taken(), 1);
}

#[test]
fn notes_at_random_only_skip_steps_and_never_keep_hints_from_winning() {
    (0..12).into_par_iter().for_each(|seed| {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let puzzle = make(Variant::Classic, Level::Master, seed);
        let mut game = game(&puzzle, MODES[seed as usize % 2]);
        let open: Vec<Cell> =
            (puzzle.solution().filled() - puzzle.givens().filled()).iter().collect();
        for &cell in &open {
            let notes = Variant::Classic.digits().filter(|_| rng.random_bool(0.3)).collect();
            game.play(&[Move::SetNotes(cell, notes)]).unwrap();
        }
        // Each hint enters a digit, restores a cell, or takes a candidate out of the notes for good.
        for _ in 0..open.len() * 11 {
            let Ok(one) = game.take_one_step_hint() else { break };
            let run = puzzle.hint(&game.board()).unwrap();
            for step in one.hint.steps() {
                assert!(is_right(&puzzle, step));
                assert!(run.steps().iter().any(|whole| whole.cells == step.cells));
            }
            game.play(&one.moves).unwrap();
        }
        assert_eq!((game.solution(), game.mistakes()), (Some(puzzle.solution()), 0));
    });
}
