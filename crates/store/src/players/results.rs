//! One small row for each ending of a game, committed with the move that ended it.

use std::time::Duration;
use std::{fmt, str::FromStr};

use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::{GameOptions, GameState, PuzzleId};

use super::{GameId, PlayerId};
use crate::codes::{state_name, state_named};
use crate::sql::{Row, Step, sql, step};
use crate::{Error, ShelfId, Store};

/// The columns that [`GameResult::decode`] reads after `position`.
macro_rules! result_columns {
    () => {
        "game, number, replaces, player, puzzle, level, own, day, attempt, state, play_time,
         by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at,
         finished_at, paused_time, options, first_win, solution_seen, ranked, in_streak"
    };
}
pub(super) use result_columns;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the others are as in the game")]
pub struct GameResult {
    pub(super) position: i64,
    pub game: GameId,
    /// Tells it from the game's other endings, those that the database has lost included.
    pub number: i64,
    /// The number of the game's ending before this one.
    pub replaces: Option<i64>,
    pub player: PlayerId,
    pub puzzle: PuzzleId,
    pub shelf: ShelfId,
    pub is_own_puzzle: bool,
    /// The date, if it was a game of a daily.
    pub date: Option<Date>,
    pub attempt: u32,
    pub state: GameState,
    pub play_time: Duration,
    pub is_timed_by_device: bool,
    pub mistakes: u32,
    pub hints_taken: u32,
    pub reveals: u32,
    pub lives_granted: u32,
    pub hints_granted: u32,
    pub ended_at: Timestamp,
    /// By the device's clock, if the last move had it.
    pub finished_at: Timestamp,
    /// This and the options are unknown for a result that was migrated.
    pub paused_time: Option<Duration>,
    pub options: Option<GameOptions>,
    /// Whether it is the player's first win of the puzzle.
    pub is_first_win: bool,
    /// Whether the player had won or resigned a game of the puzzle before.
    pub is_solution_seen: bool,
    /// Whether it is a win whose time counts.
    pub is_ranked: bool,
    /// Whether it is a win that counts toward a streak.
    pub(super) is_in_streak: bool,
}

/// Names a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ResultId {
    /// Its game.
    pub game: GameId,
    /// As in [`GameResult`].
    pub number: i64,
}

/// A place in the order of results. The default is before the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ResultCursor {
    pub(super) position: i64,
    pub(super) game: Option<GameId>,
    pub(super) number: i64,
}

impl GameResult {
    /// A win at the first attempt, with no mistake, no hint and the solution unseen. `totals.rs` has the
    /// same rule in SQL.
    pub fn is_flawless(&self) -> bool {
        let is_clean = self.mistakes == 0 && self.hints_taken == 0;
        self.state == GameState::Won && self.attempt == 1 && is_clean && !self.is_solution_seen
    }

    /// The place just after it.
    pub const fn cursor(&self) -> ResultCursor {
        ResultCursor { position: self.position, game: Some(self.game), number: self.number }
    }

    /// Its row, and the mark that it has yet to enter the feed.
    pub(super) fn insert(&self) -> [Step; 2] {
        let Self { ref player, position, game, number, .. } = *self;
        let row = step!(
            NEW_RESULT,
            player,
            position,
            game,
            number,
            self.replaces,
            self.puzzle.to_string(),
            self.shelf.to_string(),
            u8::from(self.is_own_puzzle),
            self.date.map(|date| date.to_string()),
            self.attempt,
            state_name(self.state),
            self.play_time,
            u8::from(self.is_timed_by_device),
            self.mistakes,
            self.hints_taken,
            self.reveals,
            self.lives_granted,
            self.hints_granted,
            self.ended_at,
            self.finished_at,
            self.paused_time,
            self.options.map(GameOptions::record),
            u8::from(self.is_first_win),
            u8::from(self.is_solution_seen),
            u8::from(self.is_ranked),
            u8::from(self.is_in_streak)
        );
        [row, step!(PENDING_RESULT, player, position, game, number)]
    }

    pub(super) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self {
            position: row.int()?,
            game: row.parse()?,
            number: row.int()?,
            replaces: row.optional(Row::int)?,
            player: row.parse()?,
            puzzle: row.parse()?,
            shelf: row.parse()?,
            is_own_puzzle: row.flag()?,
            date: row.optional(Row::parse)?,
            attempt: row.int()?,
            state: state_named(row.text()?)?,
            play_time: row.duration()?,
            is_timed_by_device: row.flag()?,
            mistakes: row.int()?,
            hints_taken: row.int()?,
            reveals: row.int()?,
            lives_granted: row.int()?,
            hints_granted: row.int()?,
            ended_at: row.time()?,
            finished_at: row.time()?,
            paused_time: row.optional(Row::duration)?,
            options: row
                .optional(|row| GameOptions::from_record(row.blob()?).map_err(Error::damaged))?,
            is_first_win: row.flag()?,
            is_solution_seen: row.flag()?,
            is_ranked: row.flag()?,
            is_in_streak: row.flag()?,
        })
    }
}

impl Store {
    /// A player's results after a place, oldest first.
    pub async fn results(
        &self,
        player: &PlayerId,
        after: &ResultCursor,
        limit: u32,
    ) -> Result<Vec<GameResult>, Error> {
        let select = sql!(
            concat!(
                "SELECT position, ",
                result_columns!(),
                " FROM results WHERE player = ?1 AND (position, game, number) > (?2, coalesce(?3, ''), ?4)
                 ORDER BY position, game, number LIMIT ?5"
            ),
            player,
            after.position,
            after.game,
            after.number,
            limit
        );
        self.database.read(select, GameResult::decode).await
    }
}

impl fmt::Display for ResultId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.game, self.number)
    }
}

impl FromStr for ResultId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let id = text.split_once('.').and_then(|(game, number)| {
            Some(Self { game: game.parse().ok()?, number: number.parse().ok()? })
        });
        id.ok_or("it is not the id of a result")
    }
}

impl fmt::Display for ResultCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game.map(|game| game.to_string()).unwrap_or_default();
        write!(f, "{}/{game}/{}", self.position, self.number)
    }
}

impl FromStr for ResultCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let [position, game, number] = text.split('/').collect::<Vec<_>>()[..] else {
            return Err(());
        };
        Ok(Self {
            position: position.parse().map_err(drop)?,
            game: game.parse().ok(),
            number: number.parse().map_err(drop)?,
        })
    }
}
