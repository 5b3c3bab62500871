//! Opening a file: checking that it is ours, and bringing its tables up to date.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::Error;
use crate::sql::{FORMAT, pending};

/// A file's `user_version` counts those that it has run. Released ones never change.
const MIGRATIONS: &[&str; FORMAT] = &[include_str!("format1.sql"), include_str!("format2.sql")];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Nine");
/// How long to wait for another process's write.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

pub(super) fn for_writing(path: &Path) -> Result<Connection, Error> {
    check_path(path)?;
    create_privately(path);
    let mut connection = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;

    // Closing would fold a log into a file that may be refused.
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    let keep_log = DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
    connection.set_db_config(keep_log, PathBuf::from(log).exists())?;
    let is_current = pending(MIGRATIONS, format(&connection)?)?.next().is_none();
    connection.set_db_config(keep_log, false)?;

    switch_to_wal(&connection)?;
    connection.execute_batch(
        "PRAGMA synchronous = FULL;
         PRAGMA foreign_keys = ON;
         PRAGMA temp_store = MEMORY;
         PRAGMA cache_size = -24000;
         PRAGMA journal_size_limit = 67108864;",
    )?;
    if !is_current {
        migrate(&mut connection)?;
    }
    Ok(connection)
}

/// Fails if the file is open elsewhere. In WAL mode every connection holds a shared lock.
pub(crate) fn require_unused(path: &Path) -> Result<(), Error> {
    let connection = for_writing(path)?;
    connection.busy_timeout(Duration::ZERO)?;
    let locked = connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
    locked.map_err(|error| match error.into() {
        Error::Busy => {
            Error::Refused("it is in use; stop its servers and daemons first".to_owned())
        }
        other => other,
    })
}

pub(super) fn for_reading(path: &Path) -> Result<Connection, Error> {
    connect(path, OpenFlags::empty())
}

fn check_path(path: &Path) -> Result<(), Error> {
    let refuse = |cause: &str| Err(Error::Refused(cause.to_owned()));
    if path.as_os_str().is_empty() || path == ":memory:" {
        return refuse("the database must be a file, so that it outlives the process");
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => refuse("it is not a file"),
        // SQLite takes a file of one byte for an empty one.
        Ok(found) if found.len() == 1 => Err(Error::Foreign),
        Err(_) if folder.is_some_and(|folder| !folder.is_dir()) => {
            refuse("its folder does not exist")
        }
        _ => Ok(()),
    }
}

/// SQLite would let every user read a new file. Its logs take the file's mode.
fn create_privately(path: &Path) {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Mostly it exists already. Of any other failure, SQLite will tell.
    drop(options.write(true).create_new(true).open(path));
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, Error> {
    // Joined to `.`, a name that starts with `file:` is not read as a URI.
    let connection = Connection::open_with_flags(
        Path::new(".").join(path),
        flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

/// The file's format, or 0 if it is empty. One statement reads it all, because another process
/// may be creating the tables.
fn format(connection: &Connection) -> Result<usize, Error> {
    let found: (i32, i64, i64) = connection.query_one(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    match found {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, format @ 1.., _) => usize::try_from(format).map_err(Error::damaged),
        _ => Err(Error::Foreign),
    }
}

/// Two processes that switch at once get "database is locked" despite the busy timeout.
fn switch_to_wal(connection: &Connection) -> Result<(), Error> {
    let start = Instant::now();
    loop {
        let mode =
            connection.query_one("PRAGMA journal_mode = WAL", [], |row| row.get::<_, String>(0));
        match mode.map_err(Error::from) {
            Ok(mode) if mode == "wal" => return Ok(()),
            Ok(_) => return Err(Error::Refused("its file system does not support WAL".to_owned())),
            Err(Error::Busy) if start.elapsed() < PATIENCE => {
                thread::sleep(Duration::from_millis(rand::random_range(1..20)));
            }
            Err(error) => return Err(error),
        }
    }
}

fn migrate(connection: &mut Connection) -> Result<(), Error> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (format, migration) in pending(MIGRATIONS, format(&transaction)?)? {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", format)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(transaction.commit()?)
}
