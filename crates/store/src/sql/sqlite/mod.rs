//! SQLite, on threads of its own: one that writes, and a few that read.

mod checkpoints;
pub(crate) mod files;
mod migrate;
mod open;
mod reader;
mod scratch;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use rusqlite::ffi::SQLITE_CONSTRAINT_PRIMARYKEY;
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, ErrorCode, ToSql, params_from_iter};
use tokio::sync::oneshot;

use self::reader::Read;
pub(crate) use self::scratch::Scratch;
use self::writer::Write;
use super::{Access, Decode, Field, Record, Row, Statement, Step, Value, sql};
use crate::Error;

const READERS: usize = 2;
/// The most reads, and the most writes, that may wait.
const QUEUE: usize = 8192;

pub(crate) struct Sqlite {
    path: PathBuf,
    // Dropped in this order. Closing a queue ends its threads, and the log is folded into the file
    // only if one connection closes after all the others.
    reads: mpsc::SyncSender<Read>,
    _readers: Threads,
    writes: mpsc::SyncSender<Write>,
    _writer: Threads,
}

impl Sqlite {
    /// Returns the format that the file had too.
    pub(super) async fn open(path: &Path, access: Access) -> Result<(Self, usize), Error> {
        let path = path.to_owned();
        tokio::task::spawn_blocking(move || Self::start(&path, access))
            .await
            .map_err(|_| stopped())?
    }

    fn start(path: &Path, access: Access) -> Result<(Self, usize), Error> {
        // Declared first, so that an early return closes the queues before it waits.
        let (mut writer, mut readers) = (Threads(Vec::new()), Threads(Vec::new()));
        let (writes, write_queue) = mpsc::sync_channel(QUEUE);
        let (reads, read_queue) = mpsc::sync_channel::<Read>(QUEUE);
        let read_queue = Arc::new(Mutex::new(read_queue));

        let (connection, format) = match access {
            Access::Read => open::for_queries_only(path)?,
            Access::Write => open::for_writing(path)?,
        };
        writer.spawn("sqlite-writer", move || writer::run(connection, &write_queue))?;
        for _ in 0..READERS {
            let (connection, queue) = (open::for_reading(path)?, Arc::clone(&read_queue));
            readers.spawn("sqlite-reader", move || reader::run(&connection, &queue))?;
        }
        Ok((
            Self { path: path.to_owned(), reads, _readers: readers, writes, _writer: writer },
            format,
        ))
    }

    pub(super) async fn read<T: Send + 'static>(
        &self,
        statement: Statement,
        decode: Decode<T>,
    ) -> Result<Vec<T>, Error> {
        self.with_reader(move |connection| query(connection, &statement, decode)).await
    }

    pub(super) async fn look_up(&self, steps: Vec<Step>) -> Result<Vec<Option<Record>>, Error> {
        self.with_reader(move |connection| {
            let find = |step: Step| query(connection, &step.into_statement(), |row| row.values());
            steps.into_iter().map(|step| Ok(find(step)?.pop().map(Record))).collect()
        })
        .await
    }

    pub(super) async fn write(&self, statements: Vec<Statement>) -> Result<u64, Error> {
        let (write, result) = Write::new(statements);
        enqueue(&self.writes, write)?;
        result.await.map_err(|_| stopped())?
    }

    /// Copies the log into the file, and cuts it to nothing. If a long read or another process is
    /// in the way, that happens within seconds of its end.
    pub(super) async fn empty_log(&self) -> Result<(), Error> {
        let (write, result) = Write::new(Vec::new());
        enqueue(&self.writes, write.then_empty_log())?;
        result.await.map_err(|_| stopped())?.map(drop)
    }

    /// Every table, each after any that it refers to.
    pub(crate) async fn tables(&self) -> Result<Vec<String>, Error> {
        let select = sql!(
            "SELECT name FROM sqlite_schema
             WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY rowid"
        );
        self.read(select, |row| row.parse()).await
    }

    /// Sends every row of these tables as of one moment, and `None` after each table.
    pub(crate) async fn scan(
        &self,
        tables: Vec<String>,
        to: tokio::sync::mpsc::Sender<Option<Vec<Value>>>,
    ) -> Result<(), Error> {
        self.with_own_connection(move |connection| {
            let send = |row| to.blocking_send(row).map_err(|_| stopped());
            let snapshot = connection.unchecked_transaction()?;
            for table in tables {
                let mut prepared = snapshot.prepare(&format!("SELECT * FROM {table}"))?;
                let width = prepared.column_count();
                let mut rows = prepared.query([])?;
                while let Some(row) = rows.next()? {
                    send(Some(Row::new(width, &|index| field(row, index)).values()?))?;
                }
                send(None)?;
            }
            Ok(())
        })
        .await
    }

    /// For long work, which would hold reads up.
    async fn with_own_connection(
        &self,
        work: impl FnOnce(&Connection) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let path = self.path.clone();
        let task = tokio::task::spawn_blocking(move || work(&open::for_reading(&path)?));
        task.await.map_err(|_| stopped())?
    }

    async fn with_reader<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (reply, result) = oneshot::channel();
        enqueue(&self.reads, Box::new(move |connection| drop(reply.send(work(connection)))))?;
        result.await.map_err(|_| stopped())?
    }
}

/// Waits for its threads when dropped.
struct Threads(Vec<JoinHandle<()>>);

impl Threads {
    fn spawn(&mut self, name: &str, run: impl FnOnce() + Send + 'static) -> Result<(), Error> {
        let thread = thread::Builder::new().name(name.to_owned()).spawn(run);
        self.0.push(thread.map_err(|error| Error::Failed(format!("no thread for it: {error}")))?);
        Ok(())
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            drop(thread.join());
        }
    }
}

fn query<T>(
    connection: &Connection,
    statement: &Statement,
    decode: Decode<T>,
) -> Result<Vec<T>, Error> {
    let mut prepared = connection.prepare_cached(statement.text)?;
    let width = prepared.column_count();
    let mut rows = prepared.query(params_from_iter(&statement.parameters))?;
    let mut decoded = Vec::new();
    while let Some(row) = rows.next()? {
        decoded.push(decode(&mut Row::new(width, &|index| field(row, index)))?);
    }
    Ok(decoded)
}

fn enqueue<T>(queue: &mpsc::SyncSender<T>, work: T) -> Result<(), Error> {
    queue.try_send(work).map_err(|error| match error {
        mpsc::TrySendError::Full(_) => Error::Busy,
        mpsc::TrySendError::Disconnected(_) => stopped(),
    })
}

fn stopped() -> Error {
    Error::Unavailable("work on it has stopped".to_owned())
}

fn field<'a>(row: &'a rusqlite::Row<'_>, index: usize) -> Result<Field<'a>, Error> {
    Ok(match row.get_ref(index)? {
        ValueRef::Null => Field::Null,
        ValueRef::Integer(number) => Field::Int(number),
        ValueRef::Text(text) => Field::Text(str::from_utf8(text).map_err(Error::damaged)?),
        ValueRef::Blob(bytes) => Field::Blob(bytes),
        ValueRef::Real(_) => return Err(Error::damaged("a column holds a fraction")),
    })
}

impl ToSql for Value {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        let value = match self {
            Self::Null(_) => ValueRef::Null,
            Self::Int(number) => ValueRef::Integer(*number),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
            Self::Blob(bytes) => ValueRef::Blob(bytes),
        };
        value.to_sql(target)
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        let is_key_taken = error.sqlite_extended_error_code() == Some(SQLITE_CONSTRAINT_PRIMARYKEY);
        match error.sqlite_error_code() {
            _ if is_key_taken => Self::Conflict,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::SystemIoFailure) => Self::Unavailable(error.to_string()),
            Some(ErrorCode::DatabaseCorrupt) => Self::damaged(error),
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly) => {
                Self::Failed(format!("{error}; this user must be able to write it and its folder"))
            }
            _ => Self::Failed(error.to_string()),
        }
    }
}
