//! All that is stored about players.

mod games;
mod ids;
mod log;
mod receipts;
mod seen;
mod snapshot;
mod upkeep;

use jiff::Timestamp;

pub use self::games::{PlayedDaily, StoredGame};
pub use self::ids::{GameId, InvalidName, PlayerId, RequestId};
pub use self::log::{Event, LogEntry};
pub use self::receipts::Receipt;
pub use self::seen::Seen;
pub use self::upkeep::Retention;
use crate::sql::Statement;
use crate::{Error, Store};

/// Changes to one player's rows, to be committed as a whole.
#[derive(Debug)]
#[must_use]
pub struct Changes<'a> {
    player: &'a PlayerId,
    now: Timestamp,
    statements: Vec<Statement>,
}

impl<'a> Changes<'a> {
    /// No changes yet. Those to come happen at this time.
    pub fn new(player: &'a PlayerId, now: Timestamp) -> Self {
        // Rounded as it will be stored, so that a reply and a later read agree.
        let now = Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now);
        Self { player, now, statements: Vec::new() }
    }
}

impl Store {
    /// Has the changes on disk, unless a row that they rest on has changed since it was read:
    /// that is an [`Error::Conflict`], and changes nothing.
    pub async fn commit(&self, changes: Changes<'_>) -> Result<(), Error> {
        self.database.write(changes.statements).await
    }
}
