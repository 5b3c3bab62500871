//! One small row for each player and puzzle, which outlives the games. It changes when a game starts,
//! ends or reopens, and only under the guard of the player's row.

use std::ops::RangeInclusive;

use ninefold_core::{GameState, PuzzleId};

use super::{GameId, GameKind, PlayerId, StoredGame};
use crate::codes::state_named;
use crate::sql::{Row, Step, sql, step};
use crate::{CollectionName, Error, Store};

/// How far a player has got with a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The puzzle.
    pub puzzle: PuzzleId,
    /// How many games of it have been started.
    pub attempts: u32,
    /// The current game, which may have expired.
    pub game: GameId,
    /// Whether that is a game of a daily. The puzzle may have been played before it became one.
    pub is_daily: bool,
    /// Whether any game was won.
    pub is_won: bool,
    /// Whether any game was won or resigned.
    pub is_solution_seen: bool,
    /// The game that first won it as a daily.
    pub daily_win: Option<GameId>,
}

/// Why a lost game of a daily stays lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CannotReopen {
    /// Another game has won the daily.
    #[error("the player has won this daily in another game")]
    Won,
    /// Another game is the current one.
    #[error("another game of this daily has taken this one's place")]
    Replaced,
}

/// Progress with the state of its current game, unless that has expired.
pub type ProgressAndState = (Progress, Option<GameState>);

/// Selects a [`ProgressAndState`] of the player ?1.
macro_rules! select_with_state {
    ($from:literal, $rest:literal) => {
        concat!(
            "SELECT progress.puzzle, attempts, game, daily, won, solution_seen, daily_win, state FROM ",
            $from,
            " LEFT JOIN games ON games.player = progress.player AND games.id = progress.game
              WHERE progress.player = ?1 AND ",
            $rest
        )
    };
}

impl Progress {
    pub(super) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self {
            puzzle: row.parse()?,
            attempts: row.int()?,
            game: row.parse()?,
            is_daily: row.flag()?,
            is_won: row.flag()?,
            is_solution_seen: row.flag()?,
            daily_win: row.optional(Row::parse)?,
        })
    }

    fn decode_with_state(row: &mut Row<'_>) -> Result<ProgressAndState, Error> {
        // A damaged game must not hide the progress.
        Ok((Self::decode(row)?, row.optional(Row::text)?.and_then(|name| state_named(name).ok())))
    }

    pub(super) const fn first(puzzle: PuzzleId, game: GameId, is_daily: bool) -> Self {
        let (is_won, is_solution_seen) = (false, false);
        Self { puzzle, attempts: 1, game, is_daily, is_won, is_solution_seen, daily_win: None }
    }

    /// Only a game of the daily takes the place of one.
    pub(super) fn after_start(self, game: GameId, is_daily: bool, is_separate: bool) -> Self {
        let is_current = if is_daily == self.is_daily { !is_separate } else { is_daily };
        Self {
            attempts: self.attempts.saturating_add(1),
            game: if is_current { game } else { self.game },
            is_daily: self.is_daily || is_daily,
            ..self
        }
    }

    pub(super) fn after_ending(self, ended: &StoredGame) -> Self {
        let state = ended.game.state();
        let is_won = state == GameState::Won;
        Self {
            is_won: self.is_won || is_won,
            is_solution_seen: self.is_solution_seen || is_won || state == GameState::Resigned,
            daily_win: self.daily_win.or((is_won && ended.kind.is_daily()).then_some(ended.id)),
            ..self
        }
    }

    pub(super) fn check_reopening(self, lost: &StoredGame) -> Result<(), CannotReopen> {
        match lost.kind {
            kind if kind.is_daily() && self.daily_win.is_some() => Err(CannotReopen::Won),
            GameKind::Daily if self.game != lost.id => Err(CannotReopen::Replaced),
            _ => Ok(()),
        }
    }

    /// What two players have done between them. The current game is a daily's win, or else this one's.
    pub(super) fn merged_with(self, other: Self) -> Self {
        let daily_win = self.daily_win.or(other.daily_win);
        Self {
            game: daily_win.unwrap_or(self.game),
            attempts: self.attempts.saturating_add(other.attempts),
            is_won: self.is_won || other.is_won,
            is_solution_seen: self.is_solution_seen || other.is_solution_seen,
            daily_win,
            ..self
        }
    }

    /// It is a conflict if the player has a row for the puzzle.
    pub(super) fn insert(self, player: &PlayerId) -> Step {
        let (puzzle, daily) = (self.puzzle.to_string(), u8::from(self.is_daily));
        step!(NEW_PROGRESS, player, puzzle, self.attempts, self.game, daily)
    }

    pub(super) fn update(self, player: &PlayerId) -> Step {
        step!(
            PROGRESS_CHANGED,
            player,
            self.puzzle.to_string(),
            self.attempts,
            self.game,
            u8::from(self.is_daily),
            u8::from(self.is_won),
            u8::from(self.is_solution_seen),
            self.daily_win
        )
    }
}

impl Store {
    /// `None` if the player has started no game of the puzzle.
    pub async fn progress(
        &self,
        player: &PlayerId,
        puzzle: PuzzleId,
    ) -> Result<Option<Progress>, Error> {
        let steps = vec![step!(PROGRESS, player, puzzle.to_string())];
        self.database.look_up(player.as_str(), steps).await?.next(Progress::decode)
    }

    /// The puzzles that a player has started, in the order of their ids.
    pub async fn progress_after(
        &self,
        player: &PlayerId,
        after: &str,
        limit: u32,
    ) -> Result<Vec<ProgressAndState>, Error> {
        let text = select_with_state!(
            "progress",
            "progress.puzzle > ?2 ORDER BY progress.puzzle LIMIT ?3"
        );
        self.database.read(sql!(text, player, after, limit), Progress::decode_with_state).await
    }

    /// Those that a player has started among these positions of a collection, in no order.
    pub async fn progress_in(
        &self,
        player: &PlayerId,
        collection: &CollectionName,
        positions: RangeInclusive<u32>,
    ) -> Result<Vec<ProgressAndState>, Error> {
        let text = select_with_state!(
            "collections CROSS JOIN progress",
            "progress.puzzle = collections.puzzle AND name = ?2 AND position >= ?3 AND position <= ?4"
        );
        let select = sql!(text, player, collection, *positions.start(), *positions.end());
        self.database.read(select, Progress::decode_with_state).await
    }
}
