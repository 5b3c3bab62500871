//! All that is stored about players.

mod deletion;
mod expiry;
mod games;
mod ids;
mod log;
mod pile;
mod receipts;
mod seen;
mod snapshot;

use jiff::Timestamp;

pub use self::expiry::Expiring;
pub use self::games::{PlayedDaily, StoredGame};
pub use self::ids::{GameId, InvalidName, PlayerId, RequestId};
pub use self::log::{Event, LogEntry};
pub use self::receipts::Receipt;
pub use self::seen::Seen;
use crate::sql::Statement;
use crate::{Error, Store};

/// How many rows one write deletes. A game can take a hundred kilobytes.
const GAMES_AT_ONCE: u32 = 25;
const RECEIPTS_AT_ONCE: u32 = 500;

/// Changes to one player's rows, to be committed as a whole.
#[derive(Debug)]
#[must_use]
pub struct Changes<'a> {
    player: &'a PlayerId,
    now: Timestamp,
    statements: Vec<Statement>,
}

impl Changes<'_> {
    /// When they happen.
    pub const fn now(&self) -> Timestamp {
        self.now
    }
}

impl Store {
    /// No changes yet. Those to come happen now.
    pub fn changes<'a>(&self, player: &'a PlayerId) -> Changes<'a> {
        Changes { player, now: self.now(), statements: Vec::new() }
    }

    /// Has the changes on disk, unless a row that they rest on has changed since it was read:
    /// that is an [`Error::Conflict`], and changes nothing.
    pub async fn commit(&self, changes: Changes<'_>) -> Result<(), Error> {
        self.database.write(changes.statements).await
    }
}
