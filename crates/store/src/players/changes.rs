//! What one call writes. A change to a game is guarded by that game's row, and any other by the
//! player's.

use futures_util::future::join_all;
use jiff::Timestamp;

use super::{PlayerId, Receipt, Seen};
use crate::sql::{Action, Change, Commit, Row, RowWrite, Statement, change, sql};
use crate::{Error, Store};

static NEW_PLAYER: RowWrite =
    RowWrite::new("players", &["name", "number", "version"], Action::Insert);
/// A player who was deleted and came back has another number.
static NEXT_VERSION: RowWrite = RowWrite::new(
    "players",
    &["name", "version"],
    Action::Swap { expected: &["number", "version"], indexed: None },
);

/// A player's own row, as it was read.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlayerRow {
    number: i64,
    version: i64,
    pub(super) is_being_deleted: bool,
}

impl PlayerRow {
    pub(super) fn decode(row: &mut Row<'_>) -> Result<Option<Self>, Error> {
        row.group(3, |row| {
            Ok(Self { number: row.int()?, version: row.int()?, is_being_deleted: row.flag()? })
        })
    }
}

/// Changes to one player's rows, to be committed as a whole.
#[derive(Debug)]
#[must_use]
pub struct Changes<'a> {
    pub(super) player: &'a PlayerId,
    /// `None` for a player who has rows of format 1, and none in `players` yet.
    pub(super) number: Option<i64>,
    pub(super) now: Timestamp,
    pub(super) commit: Commit,
    /// Whether the guard is worth writing for its own sake.
    pub(super) must_write_guard: bool,
    pub(super) receipt: Option<Receipt>,
}

impl Changes<'_> {
    /// When they happen.
    pub const fn now(&self) -> Timestamp {
        self.now
    }

    /// Records a request. It is a conflict if its id has been recorded meanwhile.
    pub fn record(&mut self, receipt: Receipt) {
        self.receipt = Some(receipt);
    }

    pub(super) fn push(&mut self, row: Change) {
        self.commit.rows.push(row);
    }
}

impl Store {
    /// Stores what the player has now seen, if that has grown. Other changes may join it. It is a
    /// conflict if the player has drawn a puzzle, started a game or been deleted since the read.
    pub fn save_seen<'a>(&self, player: &'a PlayerId, seen: &Seen) -> Result<Changes<'a>, Error> {
        let number = seen.player.map_or_else(rand::random, |row| row.number);
        let guard = match seen.player {
            None => change!(NEW_PLAYER, player, number, 0_i64),
            Some(row) => change!(NEXT_VERSION, player, row.version + 1, number, row.version),
        };
        Ok(Changes {
            player,
            number: (seen.player.is_some() || seen.was_empty()).then_some(number),
            now: self.now(),
            commit: Commit { guard, rows: seen.changes(player)? },
            must_write_guard: false,
            receipt: None,
        })
    }

    /// Has the changes on disk, unless a row that they rest on has changed since it was read:
    /// that is an [`Error::Conflict`], and changes nothing.
    pub async fn commit(&self, changes: Changes<'_>) -> Result<(), Error> {
        if changes.receipt.is_none() && !changes.must_write_guard && changes.commit.rows.is_empty()
        {
            return Ok(());
        }
        self.database.commit(self.with_receipt(changes).await?).await
    }

    /// As [`Self::commit`], for the changes of several players: all of them are made, or none.
    pub async fn commit_all(&self, all: Vec<Changes<'_>>) -> Result<(), Error> {
        match <[_; 1]>::try_from(all) {
            Ok([only]) => self.commit(only).await,
            Err(all) => self.database.write(self.statements_of(all).await?).await,
        }
    }

    /// Players' rows are taken in the order of their names, as in every batch, so that no two writers
    /// wait for each other.
    pub(super) async fn statements_of(
        &self,
        mut all: Vec<Changes<'_>>,
    ) -> Result<Vec<Statement>, Error> {
        all.sort_by_key(|changes| changes.player.as_str());
        let commits = join_all(all.into_iter().map(|changes| self.with_receipt(changes))).await;
        let commits: Vec<_> = commits.into_iter().collect::<Result<_, _>>()?;
        Ok(commits.into_iter().flat_map(Commit::into_statements).collect())
    }

    async fn with_receipt(&self, mut changes: Changes<'_>) -> Result<Commit, Error> {
        let Some(number) = changes.number else {
            self.enrol(changes.player).await?;
            // The caller must read again, to learn the player's new number.
            return Err(Error::Conflict);
        };
        changes.commit.rows.extend(changes.receipt.map(|receipt| receipt.into_change(number)));
        Ok(changes.commit)
    }

    /// Gives a player of format 1 a row, unless a deletion came first. Doing this on demand lets a
    /// migration take no time, however many players there are.
    async fn enrol(&self, player: &PlayerId) -> Result<(), Error> {
        let insert = sql!(
            "INSERT INTO players (name, number, version) SELECT ?1, ?2, 0
             WHERE EXISTS (SELECT 1 FROM seen WHERE player = ?1)
                OR EXISTS (SELECT 1 FROM games WHERE player = ?1)
             ON CONFLICT DO NOTHING",
            player,
            rand::random::<i64>()
        );
        self.database.write(vec![insert]).await
    }
}
