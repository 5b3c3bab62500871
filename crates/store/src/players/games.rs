//! Games, each stored as a snapshot and committed by compare-and-swap.

use jiff::Timestamp;
use ninefold_core::variants::Game;
use ninefold_core::{GameOptions, GameState, PuzzleId};

use super::dailies::PLAYED_DAILY;
use super::history::History;
use super::receipts::{receipt_columns, receipt_joins};
use super::{Changes, Event, GameId, PlayerId, Receipt, RequestId, log, snapshot};
use crate::codes::{state_name, state_named};
use crate::sql::{Action, Commit, Row, Shape, change, sql};
use crate::{Entry, Error, Home, Store};

#[rustfmt::skip]
static NEW_GAME: Shape = Shape::new(
    "games",
    &["id", "player", "puzzle", "state", "version", "created_at", "updated_at", "ended_at", "snapshot", "log"],
    Action::Insert,
);
static NEXT_VERSION: Shape = Shape::new(
    "games",
    &["id", "state", "version", "updated_at", "ended_at", "snapshot", "log"],
    Action::Swap { expected: &["version"], indexed: Some("ended_at") },
);
/// For a call that changed nothing, and has a request id to record.
static SAME_VERSION: Shape =
    Shape::new("games", &["id", "version"], Action::Swap { expected: &["version"], indexed: None });

/// The columns that [`GameRow::decode`] reads, from the game `g` and its player `p`.
macro_rules! game_columns {
    () => {
        "g.id, g.puzzle, p.number, g.version, g.created_at, g.updated_at, g.ended_at, g.state,
         g.snapshot, g.log"
    };
}

/// A game, and what the store knows of it besides.
#[derive(Clone, Debug)]
pub struct StoredGame {
    /// Its name.
    pub id: GameId,
    /// Its puzzle.
    pub entry: Entry,
    /// The play. It has too little of its history for moves or a hint until
    /// [`Store::prepare_moves`] or [`Store::prepare_hint`] is called.
    pub game: Game,
    /// The number of entries in its log.
    pub version: u32,
    /// When it began.
    pub created_at: Timestamp,
    /// When it last changed.
    pub updated_at: Timestamp,
    /// When it stopped being active.
    pub ended_at: Option<Timestamp>,
    pub(super) history: History,
    player_number: Option<i64>,
}

impl StoredGame {
    fn advance(&mut self, events: &[Event], now: Timestamp) -> Result<Commit, Error> {
        // A game's times must not run backward, whatever the clock does.
        let (before, now) = (self.version, self.updated_at.max(now));
        log::append(
            self.history.packing,
            &mut self.history.log.top,
            now.duration_since(self.updated_at),
            events,
        );
        (self.version, self.updated_at) = (before + events.len() as u32, now);
        let is_over = self.game.state() != GameState::Active;
        self.ended_at = is_over.then(|| self.ended_at.unwrap_or(now));

        let pages = self.history.take_back(self.game.snapshot_mut());
        let guard = change!(
            NEXT_VERSION,
            self.id,
            state_name(self.game.state()),
            self.version,
            self.updated_at,
            self.ended_at,
            snapshot::encode(self.game.snapshot(), &self.history),
            self.history.log.top.clone(),
            before
        );
        self.history.lend_least(self.game.snapshot_mut())?;
        Ok(Commit {
            guard,
            rows: pages.into_iter().map(|page| page.into_change(self.id)).collect(),
        })
    }
}

impl Changes<'_> {
    /// Starts a game. It is a conflict if the puzzle is a daily of which the player has had one.
    pub fn create_game(&mut self, entry: Entry, options: GameOptions) -> Result<StoredGame, Error> {
        let (id, now) = (GameId::generate(self.now), self.now);
        let (game, history) =
            (Game::new(entry.puzzle()?, options), History::new(entry.shelf().variant));
        let ended_at = (game.state() != GameState::Active).then_some(now);
        if let Home::Daily(_) = entry.home {
            self.push(change!(PLAYED_DAILY, self.player, entry.id.to_string(), id));
        }
        self.push(change!(
            NEW_GAME,
            id,
            self.player,
            entry.id.to_string(),
            state_name(game.state()),
            0_u32,
            now,
            now,
            ended_at,
            snapshot::encode(game.snapshot(), &history),
            Vec::new()
        ));
        let (created_at, updated_at, player_number) = (now, now, self.number);
        Ok(StoredGame {
            id,
            entry,
            game,
            version: 0,
            created_at,
            updated_at,
            ended_at,
            history,
            player_number,
        })
    }
}

impl Store {
    /// Stores a game that these events have changed, logs them, and updates its version and times.
    /// It is a conflict if the game has changed since it was read.
    pub fn save_game<'a>(
        &self,
        player: &'a PlayerId,
        stored: &mut StoredGame,
        events: &[Event],
    ) -> Result<Changes<'a>, Error> {
        let (number, now, changes_guard) = (stored.player_number, self.now(), !events.is_empty());
        let commit = if changes_guard {
            stored.advance(events, now)?
        } else {
            let guard = change!(SAME_VERSION, stored.id, stored.version, stored.version);
            Commit { guard, rows: Vec::new() }
        };
        Ok(Changes { player, number, now, commit, changes_guard, receipt: None })
    }

    /// A player's game and the record of a request id, as of one moment.
    pub async fn game(
        &self,
        player: &PlayerId,
        id: GameId,
        request: Option<&RequestId>,
    ) -> Result<Option<(StoredGame, Option<Receipt>)>, Error> {
        let select = sql!(
            concat!(
                "SELECT ",
                game_columns!(),
                ", ",
                receipt_columns!(),
                " FROM games g ",
                receipt_joins!(),
                " WHERE g.id = ?4 AND g.player = ?1"
            ),
            player,
            request,
            request.map(RequestId::digest),
            id
        );
        let decode = |row: &mut Row<'_>| Ok((GameRow::decode(row)?, Receipt::decode(row)?));
        match self.database.look_up(select, decode).await? {
            Some((row, receipt)) => Ok(Some((self.restore(row).await?, receipt))),
            None => Ok(None),
        }
    }

    /// A player's games, newest first.
    pub async fn games(
        &self,
        player: &PlayerId,
        state: Option<GameState>,
        before: Option<GameId>,
        limit: u32,
    ) -> Result<Vec<StoredGame>, Error> {
        let select = sql!(
            concat!(
                "SELECT ",
                game_columns!(),
                " FROM games g LEFT JOIN players p ON p.name = ?1
                 WHERE player = ?1 AND id < coalesce(?2, '~') AND state = coalesce(?3, state)
                 ORDER BY id DESC LIMIT ?4"
            ),
            player,
            before,
            state.and_then(state_name),
            limit
        );
        let mut games = Vec::new();
        for row in self.database.read(select, GameRow::decode).await? {
            games.push(self.restore(row).await?);
        }
        Ok(games)
    }

    async fn restore(&self, row: GameRow) -> Result<StoredGame, Error> {
        let GameRow { id, player_number, version, created_at, updated_at, ended_at, .. } = row;
        let missing = || Error::damaged(format!("the puzzle of game {id} is missing"));
        let entry = self.find(row.puzzle).await?.ok_or_else(missing)?;
        let (snapshot, history) =
            snapshot::decode(entry.shelf().variant, row.state, &row.snapshot, &row.log)?;
        let game = Game::restore(entry.puzzle()?, snapshot);
        Ok(StoredGame {
            id,
            entry,
            game,
            version,
            created_at,
            updated_at,
            ended_at,
            history,
            player_number,
        })
    }
}

/// A game before it has met its puzzle.
struct GameRow {
    id: GameId,
    puzzle: PuzzleId,
    player_number: Option<i64>,
    version: u32,
    created_at: Timestamp,
    updated_at: Timestamp,
    ended_at: Option<Timestamp>,
    state: GameState,
    snapshot: Vec<u8>,
    log: Vec<u8>,
}

impl GameRow {
    fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        let (id, puzzle, player_number) = (row.parse()?, row.parse()?, row.optional(Row::int)?);
        let (version, created_at, updated_at) = (row.int()?, row.time()?, row.time()?);
        let ended_at = row.optional(Row::time)?;
        let (state, snapshot, log) =
            (state_named(row.text()?)?, row.blob()?.to_vec(), row.blob()?.to_vec());
        Ok(Self {
            id,
            puzzle,
            player_number,
            version,
            created_at,
            updated_at,
            ended_at,
            state,
            snapshot,
            log,
        })
    }
}
