//! A program as a user of release 1 would write it. It leans on what a comparison of signatures
//! cannot see: type inference, glob imports, constants, auto traits and behaviour.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use ninefold_core::*;
use ninefold_formats::*;
use ninefold_generator::*;
use ninefold_proto::v1;
use prost::Message;

type Checked = Result<(), Box<dyn Error + Send + Sync>>;

const GIVENS: &str =
    ".6.51.7...1.......34.89....8.2....4.9..7...6.......5....4.6.9.3..3...8.17.......4";
const CORNER: Cell = Cell::new(1, 1).unwrap();
const EIGHT: Digit = Digit::new(8).unwrap();
const MIDDLE_BOX: House = House::new(HouseKind::Box, 5).unwrap();

const fn is_plain_data<T: Copy + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
const fn is_shareable<T: Clone + std::fmt::Debug + Send + Sync + 'static>() {}
const _: () = {
    is_plain_data::<(Grid, Puzzle, Solution, Grade, Move, MoveResult, GameOptions, Generated)>();
    is_plain_data::<(CellSet, DigitSet, HouseSet, CandidateSet, TechniqueSet, PuzzleId)>();
    is_shareable::<(Game, Hint, Step, Explanation, Entry, Recipe, Cancel)>();
};

#[test]
fn boards() -> Checked {
    let grid: Grid = GIVENS.parse()?;
    let ascii: [u8; 81] = grid.to_ascii();
    assert_eq!((&ascii[..], grid.to_string().as_str()), (GIVENS.as_bytes(), GIVENS));
    assert_eq!((Cell::all().count(), House::all().count(), Digit::all().count()), (81, 27, 9));
    assert!(Cell::new(10, 1).is_none() && Digit::new(10).is_none());
    assert!("1234".parse::<Grid>().is_err());

    let [block, row, column] = CORNER.houses();
    assert_eq!(format!("{CORNER} {row} {column} {block}"), "r1c1 row 1 column 1 box 1");
    assert_eq!((row.cells() | column.cells() | block.cells()).without(CORNER), CORNER.peers());
    assert_eq!((MIDDLE_BOX.cells().len(), (!grid.filled()).len()), (9, 56));
    let clashes = grid.conflicts(Candidate { cell: CORNER, digit: EIGHT });
    assert_eq!(clashes.iter().map(Cell::index).collect::<Vec<usize>>(), [27]);
    assert_eq!(CandidateSet::product(DigitSet::ALL, CellSet::ALL).len(), 729);
    assert_eq!(grid.entries().collect::<HashSet<_>>().len(), 25);
    Ok(())
}

#[test]
fn solving_grading_and_hints() -> Checked {
    let puzzle = Puzzle::new(GIVENS.parse()?)?;
    // With no wildcard: this enum is complete.
    match solve(puzzle.givens()) {
        Solutions::Unique(solution) => assert_eq!(&solution, puzzle.solution()),
        Solutions::None | Solutions::Multiple => panic!("it is unique"),
    }
    assert_eq!(Puzzle::new(Grid::EMPTY), Err(PuzzleError::MultipleSolutions));
    assert_eq!(puzzle.id().to_string().parse::<PuzzleId>()?, PuzzleId::of(puzzle.givens()));

    let Grade { level, techniques, se_rating, expected_seconds, .. } = puzzle.grade();
    assert!(level == Level::Easy && techniques.is_subset(TechniqueSet::up_to(level)));
    assert!(se_rating.map(f64::from) == Some(2.0) && expected_seconds.is_some());
    assert_eq!(Level::ALL.iter().collect::<BTreeSet<_>>().last(), Some(&&Level::Extreme));
    assert_eq!("x-wing".parse::<Technique>()?.level(), Level::Expert);

    let mut board = *puzzle.givens();
    while let Hint::Steps(steps) = puzzle.hint(&board)? {
        let &Candidate { cell, digit } = steps.last().unwrap().placements().first().unwrap();
        assert!(puzzle.check_move(&board, Candidate { cell, digit })?.correct);
        board.set(cell, Some(digit));
    }
    assert!(puzzle.check_board(&board)?.solved && puzzle.explain().steps.len() == 56);
    Ok(())
}

#[test]
fn games() -> Checked {
    use ninefold_core::Move::*;

    let (undo, mut options) = (Move::Undo, GameOptions::default());
    assert_eq!(undo.cell(), None);
    options.hints = Limit::AtMost(0);
    let mut game = Game::new(Puzzle::new(GIVENS.parse()?)?, options);
    let wrong = Place(Candidate { cell: CORNER, digit: EIGHT });
    let results = game.play(&[FillNotes, wrong, Undo, Redo, Erase(CORNER), wrong, Undo, wrong])?;
    assert_eq!(results.iter().filter(|result| result.outcome == Outcome::Mistake).count(), 3);
    assert_eq!((game.state(), game.lives_left()), (GameState::Lost, Limit::AtMost(0)));
    assert!(game.grant_life()? && game.solution().is_none());
    assert_eq!(game.take_hint(), Err(GameError::NoHintsLeft(0)));
    assert_eq!(game.play(&[Resign])?[0].outcome, Outcome::Applied);
    Ok(())
}

#[test]
fn generating_writing_and_reading() -> Checked {
    let recipe = Recipe::new(Level::Expert, 7).with_symmetry(Symmetry::Diagonal);
    let recipe = recipe.with_technique(Technique::XyWing)?;
    let cancel = Cancel::new().with_time_limit(Duration::from_secs(600));
    let made: Vec<Generated> = Generator::new(2.try_into()?)?.generate(&recipe, 0..3, &cancel);
    assert_eq!(recipe.puzzle(2, &cancel), Some(made[2]));
    assert!(made.iter().all(|one| one.grade.techniques.contains(Technique::XyWing)));

    for format in [Format::Line, Format::Grid, Format::Csv, Format::Jsonl] {
        let mut file = Vec::new();
        let mut writer = Writer::new(&mut file, format, Fields::All);
        for Generated { puzzle, grade, .. } in &made {
            let mut entry = Entry::new(*puzzle.givens());
            (entry.solution, entry.grade) = (Some(*puzzle.solution()), Some(*grade));
            writer.write(&entry)?;
        }
        let records: Vec<Record> = Reader::new(&file[..]).collect::<Result<_, ReadError>>()?;
        assert!(records.iter().map(|one| &one.grid).eq(made.iter().map(|one| one.puzzle.givens())));
    }
    assert_eq!(Reader::new(&b"4.3E+78\n"[..]).next().unwrap().unwrap_err().line(), 1);
    Ok(())
}

#[test]
fn messages() -> Checked {
    let place = v1::Candidate { row: 1, digit: 8, ..Default::default() };
    let mut one = v1::Move::default();
    one.action.replace(v1::r#move::Action::Place(place));
    let request =
        v1::MakeMovesRequest { player_id: "p".to_owned(), moves: vec![one], ..Default::default() };
    assert_eq!(v1::MakeMovesRequest::decode(&request.encode_to_vec()[..])?, request);
    let fetch = v1::FetchPuzzlesRequest { level: v1::Level::Hard.into(), ..Default::default() };
    assert_eq!(fetch.level().as_str_name(), "LEVEL_HARD");
    is_shareable::<
        v1::game_service_client::GameServiceClient<ninefold_proto::tonic::transport::Channel>,
    >();
    Ok(())
}
