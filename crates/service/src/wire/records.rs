//! Builds the messages about players' records.

use ninefold_proto::v1;
use ninefold_store::{GameResult, ShelfStats};
use ninefold_wire::Numbered;

use super::write::{count, daily, duration, time};

pub(crate) fn result(result: &GameResult) -> v1::GameResult {
    let id = |number| format!("{}.{number}", result.game);
    v1::GameResult {
        id: id(result.number),
        player_id: result.player.as_str().to_owned(),
        game_id: result.game.to_string(),
        state: result.state.number(),
        replaces: result.replaces.map(id).unwrap_or_default(),
        puzzle_id: result.puzzle.to_string(),
        variant: result.shelf.variant.number(),
        level: result.shelf.level.number(),
        own_puzzle: result.is_own_puzzle,
        daily: result.date.map(|date| daily(result.shelf, date)),
        attempt: count(result.attempt),
        play_time: duration(result.play_time),
        timed_by_device: result.is_timed_by_device,
        mistakes: count(result.mistakes),
        hints_taken: count(result.hints_taken),
        reveals: count(result.reveals),
        lives_granted: count(result.lives_granted),
        hints_granted: count(result.hints_granted),
        end_time: Some(time(result.ended_at)),
    }
}

pub(crate) fn level_stats(stats: &ShelfStats) -> v1::LevelStats {
    v1::LevelStats {
        variant: stats.shelf.variant.number(),
        level: stats.shelf.level.number(),
        played: count(stats.played),
        won: count(stats.won),
        flawless: count(stats.flawless),
        best_time: stats.times.and_then(|[best, _]| duration(best)),
        mean_time: stats.times.and_then(|[_, mean]| duration(mean)),
    }
}

pub(crate) fn calendar_entry(of: &GameResult) -> v1::CalendarEntry {
    let v1::GameResult { daily, state, attempt, play_time, end_time, .. } = result(of);
    v1::CalendarEntry { daily, state, attempt, play_time, end_time }
}
