//! The two databases behind one interface. Statements are in the SQL that both speak, with
//! parameters written `?1`, `?2`.

mod keyed;
mod migrations;
pub(crate) mod play;
mod postgres;
pub(crate) mod sqlite;
mod value;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use tracing::{Span, info_span};

pub(crate) use self::keyed::{Commit, Step, step};
pub use self::postgres::Citus;
pub(crate) use self::postgres::{Postgres, describe_url};
pub(crate) use self::sqlite::Sqlite;
pub(crate) use self::value::{Field, Kind, Parameter, Record, Row, Value};
use crate::{DatabaseOptions, Error, Location};

/// The format that this release writes, which is the number of each database's migrations.
pub(crate) const FORMAT: usize = 3;

/// Makes a [`Statement`] from its text and its parameters.
macro_rules! sql {
    ($text:expr $(, $parameter:expr)* $(,)?) => {
        $crate::sql::Statement {
            text: $text,
            parameters: vec![$($crate::sql::Value::from($parameter)),*],
            must_change: false,
        }
    };
}
pub(crate) use sql;

#[derive(Debug)]
pub(crate) struct Statement {
    /// Static, so that no user's text can be part of it.
    pub(crate) text: &'static str,
    pub(crate) parameters: Vec<Value>,
    pub(crate) must_change: bool,
}

impl Statement {
    /// If this changes or finds no row, the whole write is an [`Error::Conflict`].
    pub(crate) fn or_conflict(self) -> Self {
        Self { must_change: true, ..self }
    }

    /// Its parameters are players' data, and stay out of the log.
    fn trace(&self) {
        tracing::trace!(statement = self.text);
    }

    /// Takes the number of rows that it changed.
    const fn check(&self, changed: u64) -> Result<u64, Error> {
        if changed == 0 && self.must_change { Err(Error::Conflict) } else { Ok(changed) }
    }
}

/// Turns one row into a value.
pub(crate) type Decode<T> = fn(&mut Row<'_>) -> Result<T, Error>;

/// What [`Database::look_up`] found.
pub(crate) struct Found(std::vec::IntoIter<Option<Record>>);

impl Found {
    /// Decodes the row of the next step, if there is a step and it found one.
    pub(crate) fn next<T>(&mut self, decode: Decode<T>) -> Result<Option<T>, Error> {
        self.0.next().flatten().map(|record| record.decode(decode)).transpose()
    }
}

/// What opening a database may do to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// Nothing. It must exist, and keeps its format.
    Read,
    /// Create it, or bring it to this release's format.
    Write,
}

pub(crate) struct Database {
    pub(crate) engine: Engine,
    /// The format that it had before it was opened, or 0 if it was empty.
    pub(crate) found_format: usize,
    /// As last seen.
    format: AtomicUsize,
    reads: Histogram,
    writes: Histogram,
}

pub(crate) enum Engine {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

impl Database {
    pub(crate) async fn open(options: &DatabaseOptions, access: Access) -> Result<Self, Error> {
        let (engine, found_format) = match &options.database {
            Location::File(path) => {
                let (sqlite, format) = Sqlite::open(path, access).await?;
                (Engine::Sqlite(sqlite), format)
            }
            Location::Url(url) => {
                let (postgres, format) =
                    Postgres::open(url, options.database_connections, access).await?;
                (Engine::Postgres(postgres), format)
            }
        };
        let latency = || Histogram::new(exponential_buckets(0.000_125, 2.0, 16));
        Ok(Self {
            engine,
            found_format,
            format: FORMAT.into(),
            reads: latency(),
            writes: latency(),
        })
    }

    /// The rows of one statement, which sees every write acknowledged before it began.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        statement: Statement,
        decode: Decode<T>,
    ) -> Result<Vec<T>, Error> {
        statement.trace();
        timed(&self.reads, "read", async {
            match &self.engine {
                Engine::Sqlite(sqlite) => sqlite.read(statement, decode).await,
                Engine::Postgres(postgres) => postgres.read(statement, decode).await,
            }
        })
        .await
    }

    /// The row that each of a player's steps finds. The player's are read in order, and each sees every
    /// write acknowledged before the call. Concurrent calls share a transaction.
    pub(crate) async fn look_up(&self, player: &str, steps: Vec<Step>) -> Result<Found, Error> {
        steps.iter().for_each(trace);
        let records = timed(&self.reads, "read", async {
            match &self.engine {
                Engine::Sqlite(sqlite) => sqlite.look_up(steps).await,
                Engine::Postgres(postgres) => postgres.look_up(player, steps).await,
            }
        });
        Ok(Found(records.await?.into_iter()))
    }

    /// Makes all of a player's commit durably, or none, even if the future is dropped. Concurrent ones
    /// share a transaction.
    pub(crate) async fn commit(&self, player: &str, commit: Commit) -> Result<(), Error> {
        require_known(self.format.load(Ordering::Relaxed))?;
        commit.steps().for_each(trace);
        timed(&self.writes, "write", async {
            match &self.engine {
                Engine::Sqlite(sqlite) => sqlite.write(commit.into_statements()).await.map(drop),
                Engine::Postgres(postgres) => postgres.commit(player, commit).await,
            }
        })
        .await
    }

    /// The row of a statement that always has exactly one.
    pub(crate) async fn read_one<T: Send + 'static>(
        &self,
        statement: Statement,
        decode: Decode<T>,
    ) -> Result<T, Error> {
        self.read(statement, decode).await?.pop().ok_or_else(|| Error::damaged("a row is missing"))
    }

    /// Applies all of the statements durably, or none, even if the future is dropped.
    pub(crate) async fn write(&self, statements: Vec<Statement>) -> Result<(), Error> {
        timed(&self.writes, "write", self.write_unmeasured(statements)).await.map(drop)
    }

    /// As [`Self::write`], for upkeep, whose times would blur those of calls. Returns the number of
    /// rows changed.
    pub(crate) async fn write_unmeasured(&self, statements: Vec<Statement>) -> Result<u64, Error> {
        require_known(self.format.load(Ordering::Relaxed))?;
        statements.iter().for_each(Statement::trace);
        match &self.engine {
            Engine::Sqlite(sqlite) => sqlite.write(statements).await,
            Engine::Postgres(postgres) => postgres.write(statements).await,
        }
    }

    /// Waits until the synchronous standbys have what has been read of a player. A commit whose wait
    /// for them was cancelled can be read already, so this waits again with a write of its own.
    pub(crate) async fn await_standbys(&self, player: &str) -> Result<(), Error> {
        let write = sql!("UPDATE players SET version = version WHERE player = ?1", player);
        match &self.engine {
            Engine::Sqlite(_) => Ok(()),
            Engine::Postgres(_) => self.write(vec![write]).await,
        }
    }

    pub(crate) const fn citus(&self) -> Citus {
        match &self.engine {
            Engine::Sqlite(_) => Citus::Absent,
            Engine::Postgres(postgres) => postgres.citus,
        }
    }

    /// Removes the copies of deleted rows from SQLite's files. PostgreSQL's files are its own.
    pub(crate) async fn erase_deleted(&self) -> Result<(), Error> {
        match &self.engine {
            Engine::Sqlite(sqlite) => sqlite.empty_log().await,
            Engine::Postgres(_) => Ok(()),
        }
    }

    /// Stops writing if a later release has migrated the database: a write from this one would drop
    /// what it does not know.
    pub(crate) fn note_format(&self, format: usize) -> Result<(), Error> {
        self.format.store(format, Ordering::Relaxed);
        require_known(format)
    }

    pub(crate) fn register(&self, registry: &mut Registry) {
        for (name, help, histogram) in [
            ("store_read", "Time to read from the database, waiting included", &self.reads),
            ("store_write", "Time to commit to the database, waiting included", &self.writes),
        ] {
            registry.register_with_unit(name, help, Unit::Seconds, histogram.clone());
        }
    }
}

fn trace(step: &Step) {
    tracing::trace!(statement = step.keyed.text());
}

/// Only a call has a span, and only while traces are exported.
async fn timed<T>(histogram: &Histogram, name: &str, work: impl Future<Output = T>) -> T {
    let is_traced = !Span::current().is_none();
    let _span = is_traced.then(
        || info_span!(target: "traces", "database", otel.name = %format_args!("database {name}")),
    );
    let start = Instant::now();
    let result = work.await;
    histogram.observe(start.elapsed().as_secs_f64());
    result
}

const fn require_known(found: usize) -> Result<(), Error> {
    if found > FORMAT { Err(Error::Newer { found, supported: FORMAT }) } else { Ok(()) }
}

/// For a database that is only to be read.
const fn require_readable(format: usize) -> Result<(), Error> {
    if format == 0 { Err(Error::Empty) } else { require_known(format) }
}
