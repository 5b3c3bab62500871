//! Builds the messages of replies.

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::variants::{
    Cage, Candidate, Cell, CellSet, DigitSet, Grid, House, HouseKind, Layout, Move, MoveResult,
    TimedMove,
};
use ninefold_core::{GameOptions, Grade, Limit};
use ninefold_proto::v1;
use ninefold_proto::v1::game_options::{HintLimit, LifeLimit};
use ninefold_proto::v1::logged_move::Event as Logged;
use ninefold_proto::v1::r#move::Action;
use ninefold_store::{Entry, Event, LogEntry, ShelfId, StoredGame};

use super::enums::Numbered;
use crate::error::Result;

pub(crate) fn count(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

pub(crate) fn time(time: Timestamp) -> prost_types::Timestamp {
    prost_types::Timestamp { seconds: time.as_second(), nanos: time.subsec_nanosecond() }
}

pub(crate) fn duration(time: Duration) -> Option<prost_types::Duration> {
    time.try_into().ok()
}

pub(crate) fn puzzle(entry: &Entry, include_solution: bool) -> Result<v1::Puzzle> {
    if include_solution {
        let solved = entry.puzzle()?;
        Ok(puzzle_with(entry, solved.layout(), Some(solved.solution())))
    } else {
        Ok(puzzle_with(entry, &entry.layout()?, None))
    }
}

fn puzzle_with(entry: &Entry, layout: &Layout, solution: Option<&Grid>) -> v1::Puzzle {
    let variant = layout.variant();
    let (box_height, box_width) = if variant.has_regions() { (0, 0) } else { variant.box_shape() };
    let extras = layout
        .houses()
        .filter(|(house, _)| matches!(house.kind(), HouseKind::Diagonal | HouseKind::Window));
    v1::Puzzle {
        id: entry.id.to_string(),
        givens: entry.givens(),
        grade: Some(grade(&entry.grade)),
        solution: solution.map(Grid::to_string).unwrap_or_default(),
        variant: variant.number(),
        size: variant.size().into(),
        box_height: box_height.into(),
        box_width: box_width.into(),
        regions: layout.regions().unwrap_or_default(),
        cages: layout.cages().map(cage).collect(),
        extra_houses: extras.map(|(_, members)| v1::ExtraHouse { cells: cells(members) }).collect(),
    }
}

pub(super) fn cage(cage: Cage) -> v1::Cage {
    v1::Cage { sum: count(cage.sum), cells: cells(cage.cells) }
}

pub(crate) fn grade(grade: &Grade) -> v1::Grade {
    v1::Grade {
        level: grade.level.number(),
        techniques: grade.techniques.iter().map(Numbered::number).collect(),
        expected_seconds: grade.expected_seconds.map(count),
        se_rating: grade.se_rating.map(f64::from),
        version: count(grade.version),
        beyond: grade.beyond.map_or(0, Numbered::number),
    }
}

pub(crate) fn daily(shelf: ShelfId, date: Date) -> v1::Daily {
    // So that it equals the `Daily` that a program which knows no variants asked for.
    let variant = if shelf.is_classic() { 0 } else { shelf.variant.number() };
    v1::Daily { date: date.to_string(), level: shelf.level.number(), variant }
}

pub(crate) fn cells(cells: CellSet) -> Vec<v1::Cell> {
    cells.iter().map(cell).collect()
}

pub(super) fn cell(cell: Cell) -> v1::Cell {
    v1::Cell { row: cell.row().into(), column: cell.column().into() }
}

pub(super) fn candidate(candidate: Candidate) -> v1::Candidate {
    let v1::Cell { row, column } = cell(candidate.cell);
    v1::Candidate { row, column, digit: candidate.digit.get().into() }
}

pub(super) fn house(house: House) -> v1::House {
    v1::House { kind: house.kind().number(), number: house.number().into() }
}

pub(crate) fn etag(stored: &StoredGame) -> String {
    stored.version.to_string()
}

pub(crate) fn game(stored: &StoredGame) -> v1::Game {
    let game = &stored.game;
    let noted = game.layout().variant().cells().filter(|&cell| !game.notes(cell).is_empty());
    let (lasted, timer) =
        (stored.ended_at.map(|end| end.duration_since(stored.created_at)), game.timer());
    v1::Game {
        id: stored.id.to_string(),
        puzzle: Some(puzzle_with(&stored.entry, game.layout(), game.solution())),
        board: game.board().to_string(),
        notes: noted.map(|cell| notes(cell, game.notes(cell))).collect(),
        wrong_cells: cells(game.wrong_cells()),
        lives_left: game.lives_left().count().map(count),
        mistakes: count(game.mistakes()),
        hints_taken: count(game.hints_taken()),
        state: game.state().number(),
        etag: etag(stored),
        options: Some(game_options(game.options())),
        lives_granted: count(game.lives_granted()),
        can_undo: game.can_undo(),
        can_redo: game.can_redo(),
        daily: stored.date().map(|date| daily(stored.entry.shelf(), date)),
        create_time: Some(time(stored.created_at)),
        update_time: Some(time(stored.updated_at)),
        end_time: stored.ended_at.map(time),
        duration: lasted.and_then(|lasted| duration(lasted.unsigned_abs())),
        play_time: duration(timer.played),
        paused: timer.is_paused,
        timed_by_device: timer.is_from_device,
        hints_left: game.hints_left().count().map(count),
        hints_granted: count(game.hints_granted()),
        revealed_cells: cells(game.revealed_cells()),
        attempt: count(stored.attempt()),
        own_puzzle: stored.is_own_puzzle,
    }
}

pub(super) fn digits(digits: DigitSet) -> Vec<i32> {
    digits.iter().map(|digit| digit.get().into()).collect()
}

fn notes(at: Cell, noted: DigitSet) -> v1::Notes {
    let v1::Cell { row, column } = cell(at);
    v1::Notes { row, column, digits: digits(noted) }
}

fn game_options(options: GameOptions) -> v1::GameOptions {
    v1::GameOptions {
        life_limit: Some(match options.lives {
            Limit::AtMost(lives) => LifeLimit::Lives(count(lives.get())),
            Limit::Unlimited => LifeLimit::UnlimitedLives(true),
        }),
        hint_limit: Some(match options.hints {
            Limit::AtMost(hints) => HintLimit::MaxHints(count(hints)),
            Limit::Unlimited => HintLimit::UnlimitedHints(true),
        }),
        notes_mode: options.notes_mode.number(),
        tidy_notes: options.tidy_notes,
        checking: options.checking.number(),
    }
}

pub(crate) fn move_result(result: &MoveResult) -> v1::MoveResult {
    v1::MoveResult { outcome: result.outcome.number(), conflicts: cells(result.conflicts) }
}

pub(crate) fn logged_move(entry: &LogEntry) -> v1::LoggedMove {
    let (event, outcome) = match entry.event {
        Event::Move(made, outcome) => (Logged::Move(one_move(made)), outcome.number()),
        Event::Hint => (Logged::HintTaken(v1::HintTaken {}), 0),
        Event::HintGranted => (Logged::HintGranted(v1::HintGranted {}), 0),
        Event::Life => (Logged::LifeGranted(v1::LifeGranted {}), 0),
    };
    let (number, time) = (count(entry.number), Some(time(entry.time)));
    v1::LoggedMove { number, time, event: Some(event), outcome }
}

pub(super) fn one_move(made: TimedMove) -> v1::Move {
    let action = match made.action {
        Move::Place(entry) => Some(Action::Place(candidate(entry))),
        Move::Erase(at) => Some(Action::Erase(cell(at))),
        Move::SetNotes(at, digits) => Some(Action::SetNotes(notes(at, digits))),
        Move::Strike(entry) => Some(Action::Strike(candidate(entry))),
        Move::FillNotes => Some(Action::FillNotes(v1::FillNotes {})),
        Move::Undo => Some(Action::Undo(v1::Undo {})),
        Move::Redo => Some(Action::Redo(v1::Redo {})),
        Move::Resign => Some(Action::Resign(v1::Resign {})),
        Move::Reveal(at) => Some(Action::Reveal(cell(at))),
        Move::Check => Some(Action::Check(v1::Check {})),
        Move::Restart => Some(Action::Restart(v1::Restart {})),
        Move::Pause => Some(Action::Pause(v1::Pause {})),
        Move::Resume => Some(Action::Resume(v1::Resume {})),
        Move::TakeHint => Some(Action::TakeHint(v1::HintTaken {})),
        _ => None,
    };
    v1::Move { action, play_time: made.play_time.and_then(duration) }
}
