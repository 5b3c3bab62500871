//! Ninefold's pool and games, on SQLite or PostgreSQL. This crate is internal: its API may change
//! in any release.
//!
//! A database reads the rows of one statement, applies a list of statements as a whole, and makes
//! the commits of play in batches. All logic is written once above that, as "read, decide, write
//! unless something changed meanwhile", so processes share a database with no leader and no long
//! locks.
//!
//! `pool` knows no players. `players` builds on it, and `drawing` and `learning` on both.

mod clock;
mod codes;
mod dates;
mod drawing;
mod error;
mod ids;
mod learning;
mod location;
mod players;
mod pool;
mod retry;
mod settings;
mod sql;
mod time_model;
mod transfer;
mod uptime;

use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::{Mutex, RwLock};
use prometheus_client::registry::Registry;

pub use dates::{dates_lasting, latest_date_begun};
pub use drawing::{Draw, Drawn};
pub use error::Error;
pub use ids::{GameId, InvalidName, PlayerId, RequestId};
pub use learning::{PuzzleStats, WinTimes};
pub use location::{DatabaseOptions, Location};
pub use players::{
    Adjustment, Beginning, CalendarEntry, CannotAdjust, CannotReopen, Changes, Copied, DamagedGame,
    Event, Expiring, Fingerprint, GameCursor, GameKind, GameResult, KeptAdjustment, Listing,
    LogEntry, LostCursor, Method, NewAdjustment, NewGame, PlayerStats, Progress, ProgressAndState,
    Receipt, Reply, ResultCursor, ResultId, Seen, ShelfStats, StatsQuery, StoredGame, Streaks,
};
pub use pool::{
    Added, ChosenDaily, Collected, CollectionEdit, CollectionName, Dailies, Demand, Filter,
    FilterKey, NewPuzzle, Placement, Plan, PoolCache, PoolPuzzle, PoolRefusal, Seconds, Shelf,
    ShelfId, Variants,
};
pub use retry::retry_conflicts;
pub use settings::{Settings, format_period};
pub use sql::Citus;
pub use time_model::Pace;

/// What [`Store::open`] did to a database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// It was missing or empty, and has its tables now.
    Created,
    /// It was of an earlier release.
    Migrated {
        /// The format that it had.
        from: usize,
        /// The one that it has now.
        to: usize,
    },
    /// Nothing.
    Unchanged,
}

/// An open database, with a copy of its pool in memory. Clones share both.
#[derive(Clone)]
pub struct Store {
    database: Arc<sql::Database>,
    clock: Arc<clock::Clock>,
    pool: Arc<RwLock<PoolCache>>,
    ready: Arc<RwLock<pool::ReadyPuzzles>>,
    recent: Arc<Mutex<players::RecentGames>>,
    raised: Arc<Mutex<pool::RecentDemands>>,
    /// Held while changes to the pool are loaded, so that they are loaded once.
    loading: Arc<tokio::sync::Mutex<()>>,
}

impl Store {
    /// Opens the database, creates or migrates its tables, and loads the pool.
    pub async fn open(options: &DatabaseOptions) -> Result<Self, Error> {
        Self::load(sql::Database::open(options, sql::Access::Write).await?).await
    }

    async fn load(database: sql::Database) -> Result<Self, Error> {
        let store = Self {
            database: Arc::new(database),
            clock: Arc::default(),
            pool: Arc::default(),
            ready: Arc::default(),
            recent: Arc::default(),
            raised: Arc::default(),
            loading: Arc::default(),
        };
        store.refresh().await?;
        Ok(store)
    }

    /// What opening it did to the database.
    pub fn opening(&self) -> Opening {
        match self.database.found_format {
            0 => Opening::Created,
            sql::FORMAT => Opening::Unchanged,
            from => Opening::Migrated { from, to: sql::FORMAT },
        }
    }

    /// What the database had to do with Citus when it was opened.
    pub fn citus(&self) -> Citus {
        self.database.citus()
    }

    /// The time by the database's clock, as of the last [`Self::refresh`] and counted on from there.
    pub fn now(&self) -> Timestamp {
        self.clock.now().truncated()
    }

    /// Adds the metrics of the database and the pool.
    pub fn register(&self, registry: &mut Registry) {
        self.database.register(registry);
        let help = "Jumps of the database's clock, and departures of this machine's from it";
        registry.register("clock_faults", help, self.clock.faults.clone());
        let (pool, clock) = (Arc::clone(&self.pool), Arc::clone(&self.clock));
        registry.register_collector(Box::new(pool::PoolMetrics { pool, clock }));
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Store").finish_non_exhaustive()
    }
}
