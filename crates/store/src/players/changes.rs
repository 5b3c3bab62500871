//! What one call writes. A change to a game is guarded by that game's row, and any other by the
//! player's. Ending or reopening a game takes both.

use jiff::Timestamp;

use super::game_row::GameRow;
use super::{PlayerId, Receipt, Seen};
use crate::clock::ExactTime;
use crate::sql::{Commit, Found, Row, Statement, Step, step};
use crate::{Error, Store};

/// A player's own row, as it was read.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlayerRow {
    version: i64,
    is_being_deleted: bool,
}

impl PlayerRow {
    fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self { version: row.int()?, is_being_deleted: row.flag()? })
    }

    /// Fails if the player's row has changed since it was read, or found missing.
    pub(super) fn guard(row: Option<Self>, player: &PlayerId) -> Step {
        match row {
            None => step!(NEW_PLAYER, player, Self::first_version()),
            Some(row) => step!(PLAYER_CHANGED, player, row.version + 1, row.version),
        }
    }

    /// Random, so that a player who is deleted and comes back has another.
    pub(super) fn first_version() -> i64 {
        rand::random_range(0..1 << 62)
    }
}

/// Changes to one player's rows, to be committed as a whole.
#[derive(Debug)]
#[must_use]
pub struct Changes<'a> {
    pub(super) player: &'a PlayerId,
    pub(super) now: ExactTime,
    pub(super) commit: Commit,
    /// Whether the guard is worth writing for its own sake.
    pub(super) must_write_guard: bool,
    /// The row of a game, to keep in memory once it is committed.
    pub(super) game: Option<GameRow>,
}

impl Changes<'_> {
    /// When they happen.
    pub fn now(&self) -> Timestamp {
        self.now.truncated()
    }

    /// Records a request. It is a conflict if its id has been recorded meanwhile.
    pub fn record(&mut self, receipt: Receipt) {
        self.commit.rows.push(receipt.into_step(self.player));
    }
}

/// Players' rows are taken in the order of their names, as in every batch, so that no two writers
/// wait for each other.
pub(super) fn statements_of(mut all: Vec<Changes<'_>>) -> Vec<Statement> {
    all.sort_by_key(|changes| changes.player);
    all.into_iter().flat_map(|changes| changes.commit.into_statements()).collect()
}

impl Store {
    /// The player's row, and what the steps find after it, so that any later change to those rows
    /// fails the row's guard. A deletion that has begun is finished first.
    pub(super) async fn look_up_player(
        &self,
        player: &PlayerId,
        steps: impl Fn() -> Vec<Step>,
    ) -> Result<(Option<PlayerRow>, Found), Error> {
        loop {
            let steps = [step!(PLAYER, player)].into_iter().chain(steps()).collect();
            let mut found = self.database.look_up(player.as_str(), steps).await?;
            match found.next(PlayerRow::decode)? {
                Some(row) if row.is_being_deleted => Box::pin(self.finish_deletion(player)).await?,
                row => return Ok((row, found)),
            }
        }
    }

    /// Stores what the player has now seen, if that has grown. Other changes may join it. It is a
    /// conflict if the player's row has changed since the read, or if the database lacks anything
    /// that the cached pool has had since then.
    pub fn save_seen<'a>(&self, player: &'a PlayerId, seen: &Seen) -> Result<Changes<'a>, Error> {
        let revision = {
            let pool = self.pool();
            pool.revision.filter(|_| pool.loads == seen.pool_loads).ok_or(Error::Conflict)?
        };
        let guards = vec![
            step!(KNOWN_REVISION, revision.number, revision.stamp),
            PlayerRow::guard(seen.player, player),
        ];
        let commit = Commit { guards, rows: seen.steps(player)? };
        Ok(Changes { player, now: self.clock.now(), commit, must_write_guard: false, game: None })
    }

    /// Has the changes on disk, unless a row that they rest on has changed since it was read:
    /// that is an [`Error::Conflict`], and changes nothing.
    pub async fn commit(&self, changes: Changes<'_>) -> Result<(), Error> {
        if !changes.must_write_guard && changes.commit.rows.is_empty() {
            return Ok(());
        }
        self.database.commit(changes.player.as_str(), changes.commit).await?;
        if let Some(row) = changes.game {
            self.keep_recent_game(row);
        }
        Ok(())
    }

    /// As [`Self::commit`], for the changes of several players: all of them are made, or none.
    pub async fn commit_all(&self, all: Vec<Changes<'_>>) -> Result<(), Error> {
        match <[_; 1]>::try_from(all) {
            Ok([only]) => self.commit(only).await,
            Err(all) => self.database.write(statements_of(all)).await,
        }
    }
}
