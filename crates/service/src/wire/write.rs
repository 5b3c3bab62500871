//! Builds the messages of replies, where the store's types are needed.

use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::{Grid, Layout};
use ninefold_proto::v1;
use ninefold_proto::v1::logged_move::Event as Logged;
use ninefold_store::{Event, LogEntry, PoolPuzzle, ShelfId, StoredGame};
use ninefold_wire::Numbered;
pub(crate) use ninefold_wire::write::*;

use crate::error::Result;

pub(crate) fn time(time: Timestamp) -> prost_types::Timestamp {
    prost_types::Timestamp { seconds: time.as_second(), nanos: time.subsec_nanosecond() }
}

pub(crate) fn puzzle(entry: &PoolPuzzle, include_solution: bool) -> Result<v1::Puzzle> {
    if include_solution {
        let solved = entry.puzzle()?;
        Ok(puzzle_with(entry, solved.layout(), Some(solved.solution())))
    } else {
        Ok(puzzle_with(entry, &entry.layout()?, None))
    }
}

fn puzzle_with(entry: &PoolPuzzle, layout: &Layout, solution: Option<&Grid>) -> v1::Puzzle {
    let (id, grade) = (entry.id.to_string(), Some(grade(&entry.grade)));
    v1::Puzzle { id, givens: entry.givens(), grade, ..drawn(layout, solution) }
}

pub(crate) fn daily(shelf: ShelfId, date: Date) -> v1::Daily {
    // So that it equals the `Daily` that a program which knows no variants asked for.
    let variant = if shelf.is_classic() { 0 } else { shelf.variant.number() };
    v1::Daily { date: date.to_string(), level: shelf.level.number(), variant }
}

pub(crate) fn game(stored: &StoredGame) -> v1::Game {
    let game = &stored.game;
    let lasted = stored.ended_at.map(|end| end.duration_since(stored.created_at));
    v1::Game {
        id: stored.id.to_string(),
        puzzle: Some(puzzle_with(&stored.entry, game.layout(), game.solution())),
        etag: etag(stored.version),
        daily: stored.date().map(|date| daily(stored.entry.shelf(), date)),
        create_time: Some(time(stored.created_at)),
        update_time: Some(time(stored.updated_at())),
        end_time: stored.ended_at.map(time),
        duration: lasted.and_then(|lasted| duration(lasted.unsigned_abs())),
        attempt: count(stored.attempt),
        own_puzzle: stored.is_own_puzzle(),
        expected_time: stored.expected_time.and_then(duration),
        ..play(game)
    }
}

pub(crate) fn logged_move(entry: &LogEntry) -> v1::LoggedMove {
    let (event, outcome) = match entry.event {
        Event::Move(made, outcome) => (Logged::Move(one_move(made)), outcome.number()),
        Event::HintTaken => (Logged::HintTaken(v1::HintTaken {}), 0),
        Event::HintGranted => (Logged::HintGranted(v1::HintGranted {}), 0),
        Event::LifeGranted => (Logged::LifeGranted(v1::LifeGranted {}), 0),
    };
    let (number, time) = (count(entry.number), Some(time(entry.time)));
    v1::LoggedMove { number, time, event: Some(event), outcome }
}
