//! All that is stored about players.

mod batches;
mod changes;
mod dailies;
mod deletion;
mod expiry;
mod feed;
mod game_row;
mod games;
mod ids;
mod listing;
mod log;
mod merging;
mod pages;
mod receipt_codes;
mod receipts;
mod recent;
mod record;
mod results;
mod seen;
mod spans;
mod stats;

pub use self::changes::Changes;
pub use self::dailies::PlayedDaily;
pub use self::expiry::Expiring;
pub use self::feed::LostCursor;
pub use self::games::{GameKind, StoredGame};
pub use self::ids::{GameId, InvalidName, PlayerId, RequestId};
pub use self::listing::{DamagedGame, GameCursor, Listing};
pub use self::log::{Event, LogEntry};
pub use self::receipts::{Fingerprint, Method, Receipt, Reply};
pub(crate) use self::recent::RecentGames;
pub use self::results::{GameResult, ResultCursor};
pub use self::seen::Seen;
pub use self::stats::{ShelfStats, Streaks};
