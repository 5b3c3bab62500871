//! The puzzles that need chains with other techniques inside.

use std::collections::BTreeSet;

use ninefold_core::language::Languages;
use ninefold_core::{
    GraderLimit, Hint, Level, NotesMode, Puzzle, Technique, TechniqueSet, Variant, inspect,
};
use ninefold_formats::Reader;
use ninefold_generator::Recipe;
use ninefold_tests::arguments::check_path;
use ninefold_tests::soundness::{follow_hints, is_right, next_step};
use ninefold_tests::teaching::{apply_hints, check_step};
use ninefold_wire::HintRenderer;
use prost::Message;
use rayon::prelude::*;

use crate::variants::make;

/// Arto Inkala's of 2012, the Easter Monster, and mith's Loki,
/// which needs inner chains of several cases.
const FAMOUS: [&str; 3] = [
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
    "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..",
];

/// The sentences that only an inner argument has.
pub(crate) const INNER_KEYS: [&str; 5] =
    ["inner-removes", "inner-suppose", "no-digit-left", "no-place-left", "no-way"];

fn famous(index: usize) -> Puzzle {
    Puzzle::new(FAMOUS[index].parse().unwrap()).unwrap()
}

fn variants() -> Vec<Puzzle> {
    let records = Reader::new(&include_bytes!("../../data/impractical.jsonl")[..])
        .with_variant(Variant::Classic)
        .map(Result::unwrap);
    records.map(|record| Puzzle::with_layout(record.layout, record.grid).unwrap()).collect()
}

#[test]
fn the_famous_ones_are_rated_but_are_no_puzzles_for_a_shelf() {
    // Sudoku Explainer's ratings, in tenths.
    for (index, published) in [(0, 107), (2, 119)] {
        let (puzzle, grade) = (famous(index), famous(index).grade());
        assert!(grade.se_rating.unwrap().tenths().abs_diff(published) <= 2, "{grade:?}");
        assert_eq!((grade.level, grade.beyond), (Level::Extreme, None));
        assert!(grade.techniques.contains(Technique::NestedForcingChain));
        assert!(!grade.is_practical() && !puzzle.is_practical());
        assert_eq!((puzzle.practical_grade(), puzzle.grade_if(Level::Extreme, None)), (None, None));
    }
    for technique in TechniqueSet::IMPRACTICAL.iter() {
        let refusal = Recipe::new(Level::Extreme, 1).with_technique(technique).unwrap_err();
        assert!(refusal.to_string().contains("no player could finish"), "{refusal}");
    }
    for variant in [Variant::Classic, Variant::X] {
        let puzzle = make(variant, Level::Extreme, 1);
        assert!(puzzle.is_practical() && puzzle.practical_grade() == Some(puzzle.grade()));
    }
}

#[test]
fn every_sentence_of_their_paths_follows_from_those_before_it() {
    let (languages, mut puzzles) = (Languages::default(), variants());
    puzzles.pop();
    puzzles.extend((0..FAMOUS.len()).map(famous));
    let inner_keys = puzzles.par_iter().flat_map_iter(|puzzle| {
        let steps = puzzle.explain().steps;
        let is_whole = check_path(puzzle, &steps).unwrap();
        assert_eq!(is_whole, puzzle.grade().beyond.is_none());
        assert_eq!(
            TechniqueSet::from_iter(steps.iter().map(|step| step.technique)),
            puzzle.grade().techniques
        );
        steps.iter().try_for_each(|step| check_step(puzzle.layout(), step, &languages)).unwrap();
        let sentences = steps.into_iter().flat_map(|step| step.sentences);
        sentences.filter(|sentence| sentence.inner > 0).map(|sentence| sentence.key)
    });
    let inner_keys: BTreeSet<_> = inner_keys.collect();
    let patterns = ["locked", "naked-subset", "hidden-subset", "fish", "cases-agree", "cage-rest"];
    assert!(
        INNER_KEYS.iter().chain(&patterns).all(|key| inner_keys.contains(key)),
        "{inner_keys:?}"
    );
}

#[test]
fn a_chain_that_lacks_one_of_its_inner_arguments_is_caught() {
    let (puzzle, mut steps) = (famous(0), famous(0).explain().steps);
    let at = steps.iter().position(|step| step.technique == Technique::NestedForcingChain).unwrap();
    let whole = steps[at].sentences.clone();
    for inner in 1..=3 {
        steps[at].sentences = whole.iter().filter(|one| one.inner != inner).cloned().collect();
        assert!(check_path(&puzzle, &steps).unwrap_err().contains("does not follow"));
    }
}

#[test]
fn hints_win_them() {
    [famous(0), variants().swap_remove(0), variants().swap_remove(3)].par_iter().for_each(
        |puzzle| {
            let steps = apply_hints(puzzle, NotesMode::PencilMarks, true).unwrap();
            assert!(check_path(puzzle, &steps).unwrap());
            follow_hints(puzzle, 1).unwrap();
        },
    );
}

#[test]
fn the_two_techniques_are_sound_in_positions_that_do_not_need_them() {
    [Variant::Classic, Variant::Jigsaw, Variant::Killer].into_par_iter().for_each(|variant| {
        let puzzle = make(variant, Level::Master, 2);
        let (mut position, mut found) = (inspect::start(&puzzle), 0);
        while let Some(next) = next_step(&puzzle, &*position).map(|(technique, _)| technique) {
            for step in TechniqueSet::IMPRACTICAL.iter().flat_map(|one| position.find(one, 1)) {
                assert!(is_right(&puzzle, &step.explain()), "{step:?}");
                found += 1;
            }
            (0..8).for_each(|_| _ = position.apply_first(next));
        }
        assert!(found > 4, "{variant}");
    });
}

#[test]
fn what_is_beyond_the_grader_ends_with_the_reason() {
    let limits = [GraderLimit::Techniques, GraderLimit::WorkBudget];
    variants()[4..].par_iter().zip(limits).for_each(|(puzzle, limit)| {
        let (grade, path) = (puzzle.grade(), puzzle.explain());
        assert_eq!(
            (grade.beyond, grade.expected_seconds, path.beyond),
            (Some(limit), None, Some(limit))
        );
        let mut board = *puzzle.givens();
        let entries = path.steps.iter().flat_map(|step| &step.placements);
        entries.for_each(|entry| board.set(entry.cell, Some(entry.digit)));
        assert!(matches!(puzzle.hint(&board).unwrap(), Hint::Beyond(_)));
    });
}

#[test]
fn a_run_of_any_length_fits_a_reply_and_names_every_removal() {
    let renderer = HintRenderer::read(&Languages::default(), 0, "ja", 0).unwrap();
    let mut hint = famous(0).hint(famous(0).givens()).unwrap();
    let whole = renderer.hint(&hint).steps;
    let Hint::Steps { steps, .. } = &mut hint else { panic!("{hint:?}") };
    *steps = Vec::from_iter(steps.iter().cycle().take(10 * whole.len()).cloned());

    let long = renderer.hint(&hint);
    assert!((2 << 20..3 << 20).contains(&long.encoded_len()), "{}", long.encoded_len());
    assert_eq!(long.steps[..whole.len()], whole);
    for (step, whole) in long.steps.iter().zip(whole.iter().cycle()) {
        let sentences = || step.sentences.iter().filter(|one| one.inner == 0);
        let told = Vec::from_iter(sentences().flat_map(|one| &one.eliminations));
        assert!(whole.eliminations.iter().all(|one| told.contains(&one)), "{}", step.text);
        assert!(sentences().flat_map(|one| &one.links).all(|&at| step.links.len() > at as usize));
        assert_eq!(step.placements, whole.placements);
        assert!(whole.text.ends_with(&step.text) && !step.text.is_empty(), "{}", step.text);
    }
}
