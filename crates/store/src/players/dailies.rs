//! Which dailies a player has had a game of. These records outlive their games.

use ninefold_core::PuzzleId;

use super::{GameId, PlayerId};
use crate::sql::{Row, sql};
use crate::{Error, Store};

/// The record that a player has had a game of a daily.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedDaily {
    /// The daily.
    pub puzzle: PuzzleId,
    /// The latest game, which may have expired.
    pub game: GameId,
    /// How many there have been.
    pub attempts: u32,
}

impl PlayedDaily {
    fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self { puzzle: row.parse()?, game: row.parse()?, attempts: row.int()? })
    }
}

impl Store {
    /// The games that a player has had of a daily.
    pub async fn daily_game(
        &self,
        player: &PlayerId,
        puzzle: PuzzleId,
    ) -> Result<Option<PlayedDaily>, Error> {
        let select = sql!(
            "SELECT puzzle, game, attempts FROM daily_games WHERE player = ?1 AND puzzle = ?2",
            player,
            puzzle.to_string()
        );
        Ok(self.database.read(select, PlayedDaily::decode).await?.pop())
    }

    /// The dailies that a player has had games of, in the order of their ids.
    pub async fn played_dailies(
        &self,
        player: &PlayerId,
        after: &str,
        limit: u32,
    ) -> Result<Vec<PlayedDaily>, Error> {
        let select = sql!(
            "SELECT puzzle, game, attempts FROM daily_games WHERE player = ?1 AND puzzle > ?2
             ORDER BY puzzle LIMIT ?3",
            player,
            after,
            limit
        );
        self.database.read(select, PlayedDaily::decode).await
    }
}
