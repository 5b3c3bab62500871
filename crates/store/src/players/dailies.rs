//! Which dailies a player has had a game of. These records outlive their games.

use ninefold_core::PuzzleId;

use super::{GameId, PlayerId};
use crate::sql::{Action, Shape, sql};
use crate::{Error, Store};

pub(super) static PLAYED_DAILY: Shape =
    Shape::new("daily_games", &["player", "puzzle", "game"], Action::Insert);

/// The record that a player has had a game of a daily.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedDaily {
    /// The daily.
    pub puzzle: PuzzleId,
    /// The game, which may have expired.
    pub game: GameId,
}

impl Store {
    /// The game that a player has had of a daily.
    pub async fn daily_game(
        &self,
        player: &PlayerId,
        puzzle: PuzzleId,
    ) -> Result<Option<GameId>, Error> {
        let select = sql!(
            "SELECT game FROM daily_games WHERE player = ?1 AND puzzle = ?2",
            player,
            puzzle.to_string()
        );
        Ok(self.database.read(select, |row| row.parse()).await?.pop())
    }

    /// The dailies that a player has had games of, in the order of their ids.
    pub async fn played_dailies(
        &self,
        player: &PlayerId,
        after: &str,
        limit: u32,
    ) -> Result<Vec<PlayedDaily>, Error> {
        let select = sql!(
            "SELECT puzzle, game FROM daily_games WHERE player = ?1 AND puzzle > ?2
             ORDER BY puzzle LIMIT ?3",
            player,
            after,
            limit
        );
        self.database
            .read(select, |row| Ok(PlayedDaily { puzzle: row.parse()?, game: row.parse()? }))
            .await
    }
}
