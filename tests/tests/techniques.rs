//! Each technique finds what it should in a case of its own, and nothing false in a seeded sample.
#![allow(clippy::unwrap_used)]

use ninefold_core::{Candidate, CandidateSet, Cell, Digit, Puzzle, Step, Technique};
use ninefold_generator::{Cancel, Recipe};
use ninefold_tests::soundness::{steps_of, try_along_path, try_while_thinning};
use rayon::prelude::*;

/// `352` is the digit 2 in row 3, column 5.
fn candidates(list: &str) -> CandidateSet {
    let one = |text: &str| {
        let [row, column, digit] = [0, 1, 2].map(|index| text.as_bytes()[index] - b'0');
        Candidate { cell: Cell::new(row, column).unwrap(), digit: Digit::new(digit).unwrap() }
    };
    list.split_whitespace().map(one).collect()
}

fn conclusions(step: &Step) -> impl Iterator<Item = Candidate> {
    step.placements().iter().copied().chain(step.eliminations().iter())
}

#[test]
fn each_technique_has_a_case_and_finds_exactly_its_conclusions() {
    let mut covered = Vec::new();
    for line in include_str!("../data/techniques.tsv").lines().skip(1) {
        let [technique, board, struck, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let puzzle = Puzzle::new(board.parse().unwrap()).unwrap();
        let mut position = puzzle.start();
        position.eliminate(&candidates(struck).iter().map(Into::into).collect());
        let steps: Vec<Step> =
            steps_of(technique.parse().unwrap(), &position).into_iter().map(Step::from).collect();
        for step in &steps {
            assert!(
                conclusions(step)
                    .all(|one| puzzle.solution().has(one) == step.placements().contains(&one))
            );
        }
        let found: CandidateSet = steps.iter().flat_map(conclusions).collect();
        assert_eq!(found, candidates(expected), "{technique}");
        covered.push(steps[0].technique());
    }
    assert_eq!(covered, Technique::ALL);
}

#[test]
fn no_step_is_unsound_in_a_seeded_sample_that_uses_every_technique() {
    const PUZZLES_EACH: u64 = 5;
    let orders =
        Technique::ALL.iter().flat_map(|&one| (0..PUZZLES_EACH).map(move |index| (one, index)));
    let checked: Vec<Technique> = orders
        .collect::<Vec<_>>()
        .into_par_iter()
        .flat_map_iter(|(technique, index)| {
            let recipe = Recipe::new(technique.level(), technique as u64);
            let made = recipe.with_technique(technique).unwrap().puzzle(index, &Cancel::new());
            let puzzle = made.unwrap().puzzle.into();
            [try_along_path(&puzzle).unwrap(), try_while_thinning(&puzzle, index).unwrap()].concat()
        })
        .collect();
    for technique in Technique::ALL {
        let count = checked.iter().filter(|&one| one == technique).count();
        assert!(count >= PUZZLES_EACH as usize, "{technique} had only {count} steps");
    }
}
