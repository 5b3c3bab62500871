//! How a player has done at each daily of a month.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::time::Duration;

use futures_util::future::{try_join, try_join_all};
use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::{GameState, PuzzleId};

use super::results::result_columns;
use super::{GameId, GameResult, PlayerId, StoredGame};
use crate::clock::ExactTime;
use crate::sql::sql;
use crate::{Error, ShelfId, Store, dates_lasting};

/// A player's win of one daily, or else the active game of it, or else its latest result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the others are as in the game")]
pub struct CalendarEntry {
    pub date: Date,
    pub shelf: ShelfId,
    pub game: GameId,
    pub state: GameState,
    pub attempt: u32,
    pub play_time: Duration,
    pub ended_at: Option<Timestamp>,
    /// Whether it was won after its date had ended everywhere.
    pub is_late: bool,
}

/// Which of a daily's games and results the calendar shows: the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    /// By position.
    Won(i64),
    /// By the last move.
    Active(Reverse<ExactTime>),
    /// By position and number.
    Ended(Reverse<(i64, i64)>),
}

fn of_result(result: &GameResult) -> Option<(CalendarEntry, Precedence)> {
    let GameResult { shelf, game, state, attempt, play_time, position, number, .. } = *result;
    let (date, ended_at, is_won) = (result.date?, Some(result.ended_at), state == GameState::Won);
    let is_late =
        is_won && !result.is_in_streak && date < *dates_lasting(result.finished_at).start();
    let precedence = match is_won {
        true => Precedence::Won(position),
        false => Precedence::Ended(Reverse((position, number))),
    };
    Some((
        CalendarEntry { date, shelf, game, state, attempt, play_time, ended_at, is_late },
        precedence,
    ))
}

fn of_active(stored: &StoredGame) -> Option<(CalendarEntry, Precedence)> {
    let entry = CalendarEntry {
        date: stored.date()?,
        shelf: stored.entry.shelf(),
        game: stored.id,
        state: Some(stored.game.state()).filter(|&state| state == GameState::Active)?,
        attempt: stored.attempt,
        play_time: stored.game.timer().played,
        ended_at: None,
        is_late: false,
    };
    Some((entry, Precedence::Active(Reverse(stored.updated))))
}

impl Store {
    pub(super) async fn calendar(
        &self,
        player: &PlayerId,
        dates: &RangeInclusive<Date>,
    ) -> Result<Vec<CalendarEntry>, Error> {
        let select = sql!(
            concat!(
                "SELECT position, ",
                result_columns!(),
                " FROM results WHERE player = ?1 AND day >= ?2 AND day <= ?3 AND voided = 0"
            ),
            player,
            dates.start().to_string(),
            dates.end().to_string()
        );
        let results = self.database.read(select, GameResult::decode);
        let (results, games) = try_join(results, self.active_dailies(player, dates)).await?;
        let results = results.iter().filter_map(of_result);
        let mut all = Vec::from_iter(results.chain(games.iter().filter_map(of_active)));
        all.sort_by_key(|&(entry, precedence)| (entry.date, entry.shelf, precedence));
        all.dedup_by_key(|(entry, _)| (entry.date, entry.shelf));
        Ok(all.into_iter().map(|(entry, _)| entry).collect())
    }

    /// The latest active game of each of these dates' dailies.
    async fn active_dailies(
        &self,
        player: &PlayerId,
        dates: &RangeInclusive<Date>,
    ) -> Result<Vec<StoredGame>, Error> {
        let select = sql!(
            "SELECT puzzle, updated_at, microsecond, id FROM games
             WHERE player = ?1 AND ended_at IS NULL AND kind IN ('daily', 'separate_daily')",
            player
        );
        let mut found: Vec<(PuzzleId, ExactTime, GameId)> = self
            .database
            .read(select, |row| Ok((row.parse()?, ExactTime::decode(row)?, row.parse()?)))
            .await?;
        found.sort_by_key(|&(puzzle, updated, _)| (puzzle.to_bytes(), Reverse(updated)));
        found.dedup_by_key(|&mut (puzzle, ..)| puzzle);
        let mut reads = Vec::new();
        for (puzzle, _, id) in found {
            let date = self.find(puzzle).await?.and_then(|entry| entry.date);
            if date.is_some_and(|date| dates.contains(&date)) {
                reads.push(self.game_unless_damaged(player, id));
            }
        }
        Ok(try_join_all(reads).await?.into_iter().flatten().collect())
    }
}
