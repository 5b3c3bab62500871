//! One small row for each ending of a game, committed with the move that ended it.

use std::time::Duration;
use std::{fmt, str::FromStr};

use jiff::Timestamp;
use jiff::civil::Date;
use ninefold_core::{GameState, PuzzleId};

use super::{GameId, PlayerId, StoredGame};
use crate::codes::{state_name, state_named};
use crate::sql::{Action, Change, Row, RowWrite, change, sql};
use crate::{Error, ShelfId, Store};

#[rustfmt::skip]
static RESULT: RowWrite = RowWrite::new(
    "results",
    &["game", "number", "player", "puzzle", "level", "own", "day", "attempt", "state", "play_time",
      "by_device", "mistakes", "hints", "reveals", "lives_granted", "hints_granted", "ended_at"],
    Action::Insert,
);

/// The columns that [`GameResult::decode`] reads.
macro_rules! result_columns {
    () => {
        "position, game, number, player, puzzle, level, own, day, attempt, state, play_time,
         by_device, mistakes, hints, reveals, lives_granted, hints_granted, ended_at"
    };
}
pub(super) use result_columns;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the others are as in the game")]
pub struct GameResult {
    position: i64,
    pub game: GameId,
    /// Which of the game's endings it is, from 1. It replaces the one before.
    pub number: u32,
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
    position: i64,
    game: Option<GameId>,
    number: u32,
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
    /// The row for the game as it stands, as its next ending.
    pub(super) fn next_result(&mut self, player: &PlayerId) -> Change {
        self.endings += 1;
        let (game, timer) = (&self.game, self.game.timer());
        change!(
            RESULT,
            self.id,
            self.endings,
            player,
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
        )
    }
}

impl Store {
    /// Results after a place, oldest first: one player's, or else everyone's.
    ///
    /// Everyone's stop short of any that a transaction under way might yet get in front of, so a
    /// reader who keeps the last cursor misses none.
    pub async fn results(
        &self,
        player: Option<&PlayerId>,
        after: &ResultCursor,
        limit: u32,
    ) -> Result<Vec<GameResult>, Error> {
        macro_rules! select {
            ($condition:literal, $order:literal $(, $player:expr)?) => {
                sql!(
                    concat!(
                        "SELECT ", result_columns!(), " FROM results WHERE ", $condition,
                        " AND (position, game, number) > (?1, coalesce(?2, ''), ?3)
                         ORDER BY ", $order, ", game, number LIMIT ?4"
                    ),
                    after.position, after.game, after.number, limit $(, $player)?
                )
            };
        }
        let select = match player {
            // Given `player = ?5`, PostgreSQL may look for a keen player's results among everyone's.
            Some(player) => {
                select!(
                    "(player, position) >= (?5, ?1) AND player <= ?5",
                    "player, position",
                    player
                )
            }
            None => select!(
                "position >= ?1 AND position < (SELECT horizon FROM ninefold_feed)",
                "position"
            ),
        };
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
