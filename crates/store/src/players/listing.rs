//! Reading games.

use std::{fmt, iter, str::FromStr};

use jiff::Timestamp;
use ninefold_core::{GameState, PuzzleId};

use super::game_row::GameRow;
use super::{GameId, PlayerId, Receipt, RequestId, StoredGame};
use crate::clock::ExactTime;
use crate::codes::state_name;
use crate::sql::{Row, sql, step};
use crate::{Error, Store};

/// Which of a player's games to list, and in which order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listing {
    /// Only those in this state.
    pub state: Option<GameState>,
    /// Only those of this puzzle.
    pub puzzle: Option<PuzzleId>,
    /// Only those that were started as a daily.
    pub dailies_only: bool,
    /// The one that changed last comes first, and not the newest.
    pub by_last_play: bool,
    /// Only those that come after this.
    pub after: Option<GameCursor>,
}

/// A place in a list of games.
#[derive(Clone, Copy, Debug)]
pub struct GameCursor {
    id: GameId,
    /// In a list by last play.
    updated: Option<ExactTime>,
}

/// A game of a list that cannot be read. The log has the cause.
#[derive(Clone, Copy, Debug)]
pub struct DamagedGame {
    /// Its name.
    pub id: GameId,
    updated: ExactTime,
}

impl DamagedGame {
    fn report(id: GameId, updated: ExactTime, cause: &str) -> Self {
        tracing::error!(game = %id, cause, "a game is damaged");
        Self { id, updated }
    }
}

impl Listing {
    /// The place just after a game.
    pub fn cursor(&self, game: &Result<StoredGame, DamagedGame>) -> GameCursor {
        let (id, updated) = match game {
            Ok(game) => (game.id, game.updated),
            Err(game) => (game.id, game.updated),
        };
        GameCursor { id, updated: self.by_last_play.then_some(updated) }
    }
}

impl Store {
    /// A player's game and the record of a request id. The game has that request's effect if, and
    /// only if, the record is there.
    pub async fn game(
        &self,
        player: &PlayerId,
        id: GameId,
        request: Option<&RequestId>,
    ) -> Result<Option<(StoredGame, Option<Receipt>)>, Error> {
        let (game, name) = (|| step!(GAME, player, id), player.as_str());
        let request = request.map(|request| step!(REQUEST, player, request.pack()));
        let mut found =
            self.database.look_up(name, iter::once(game()).chain(request).collect()).await?;
        let decode =
            |row: &mut Row<'_>| GameRow::decode(row.parse()?, ExactTime::decode(row)?, row);
        let (mut row, receipt) =
            (found.next(decode)?, self.next_receipt(player, &mut found).await?);
        if receipt.is_some() {
            // The first try may have committed between the two steps.
            row = self.database.look_up(name, vec![game()]).await?.next(decode)?;
        }
        match row {
            Some(row) => Ok(Some((self.restore_game(row).await?, receipt))),
            None => Ok(None),
        }
    }

    /// For work that must go on without a game that cannot be read.
    pub async fn game_unless_damaged(
        &self,
        player: &PlayerId,
        id: GameId,
    ) -> Result<Option<StoredGame>, Error> {
        match self.game(player, id, None).await {
            Err(Error::Damaged(_)) => Ok(None),
            found => Ok(found?.map(|(game, _)| game)),
        }
    }

    /// Some of a player's games. One that is damaged does not hide the others.
    pub async fn games(
        &self,
        player: &PlayerId,
        listing: Listing,
        limit: u32,
    ) -> Result<Vec<Result<StoredGame, DamagedGame>>, Error> {
        let Listing { state, puzzle, dailies_only, by_last_play, after } = listing;
        macro_rules! select {
            ($rest:literal $(, $time:expr)*) => {
                sql!(
                    concat!(
                        "SELECT id, updated_at, microsecond, puzzle, version, created_at, ended_at, kind,
                                attempt, last_result, expected_time, own_puzzle, state, snapshot, log FROM games
                         WHERE player = ?1 AND state = coalesce(?3, state)
                         AND puzzle = coalesce(?5, puzzle) AND (kind IN ('daily', 'separate_daily') OR ?6 = 0) AND ", $rest, " LIMIT ?4"
                    ),
                    player, after.map(|after| after.id), state.and_then(state_name), limit,
                    puzzle.map(|id| id.to_string()), u8::from(dailies_only) $(, $time)*
                )
            };
        }
        // No index has `updated_at`, which would cost every move. A player's games are few to sort.
        let select = if by_last_play {
            let time = after.and_then(|after| after.updated).unwrap_or(ExactTime(Timestamp::MAX));
            select!(
                "(updated_at, microsecond, id) < (?7, ?8, coalesce(?2, '~'))
                 ORDER BY updated_at DESC, microsecond DESC, id DESC",
                time.truncated(),
                time.microsecond()
            )
        } else {
            select!("id < coalesce(?2, '~') ORDER BY id DESC")
        };
        let decode = |row: &mut Row<'_>| {
            let (id, updated) = (row.parse()?, ExactTime::decode(row)?);
            Ok((id, updated, GameRow::decode(id, updated, row)))
        };
        let mut games = Vec::new();
        for (id, updated, row) in self.database.read(select, decode).await? {
            games.push(match async { self.restore_game(row?).await }.await {
                Err(Error::Damaged(cause)) => Err(DamagedGame::report(id, updated, &cause)),
                game => Ok(game?),
            });
        }
        Ok(games)
    }
}

impl fmt::Display for GameCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.id)?;
        self.updated.map_or(Ok(()), |ExactTime(time)| write!(f, "/{time}"))
    }
}

impl FromStr for GameCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (id, time) = text.split_once('/').map_or((text, None), |(id, time)| (id, Some(time)));
        Ok(Self {
            id: id.parse().map_err(drop)?,
            updated: time.map(str::parse).transpose().map_err(drop)?.map(ExactTime),
        })
    }
}
