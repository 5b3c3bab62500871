//! One small row for each ending of a game, committed with the move that ended it.

use std::time::Duration;
use std::{fmt, str::FromStr};

use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::{GameState, PuzzleId};

use super::{GameId, PlayerId, StoredGame};
use crate::codes::{state_name, state_named};
use crate::sql::{Row, Step, sql, step};
use crate::{Error, ShelfId, Store};

/// The columns that [`GameResult::decode`] reads after `position`.
macro_rules! result_columns {
    () => {
        "game, number, replaces, player, puzzle, level, own, day, attempt, state, play_time,
         by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at"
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
}

/// A place in the order of results. The default is before the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ResultCursor {
    pub(super) position: i64,
    pub(super) game: Option<GameId>,
    pub(super) number: i64,
}

impl GameResult {
    /// The place just after it.
    pub const fn cursor(&self) -> ResultCursor {
        ResultCursor { position: self.position, game: Some(self.game), number: self.number }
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
        })
    }
}

impl StoredGame {
    /// The rows for the game as it stands, as its next ending.
    pub(super) fn next_result(&mut self, player: &PlayerId) -> [Step; 2] {
        // A count would come again after a restore, and the time does not.
        let (replaces, time) = (self.last_result, self.updated_at.as_millisecond());
        self.last_result = time.max(replaces + 1);
        let position = self.updated_at.as_microsecond();
        let (game, timer) = (&self.game, self.game.timer());
        let result = step!(
            NEW_RESULT,
            player,
            position,
            self.id,
            self.last_result,
            (replaces > 0).then_some(replaces),
            self.entry.id.to_string(),
            self.entry.shelf().to_string(),
            u8::from(self.is_own_puzzle),
            self.date().map(|date| date.to_string()),
            self.attempt(),
            state_name(game.state()),
            timer.played,
            u8::from(timer.is_from_device),
            game.mistakes(),
            game.hints_taken(),
            game.revealed_cells().len() as u32,
            game.lives_granted(),
            game.hints_granted(),
            self.updated_at
        );
        [result, step!(PENDING_RESULT, player, position, self.id, self.last_result)]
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
