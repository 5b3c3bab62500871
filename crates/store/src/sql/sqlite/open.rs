//! Opening a file: checking that it is ours, and setting its connections up.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::migrate;
use crate::Error;
use crate::sql::{FORMAT, require_known, require_readable};

pub(super) const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Nine");
/// How long to wait for another process's write.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// Creates or migrates the file. Returns the format that it had too.
pub(super) fn for_writing(path: &Path) -> Result<(Connection, usize), Error> {
    check_path(path)?;
    create_privately(path)?;
    let mut connection = untouched(path)?;
    let mut found = format(&connection)?;
    require_known(found)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

    connection.execute_batch(
        "PRAGMA synchronous = FULL;
         PRAGMA fullfsync = ON;
         PRAGMA checkpoint_fullfsync = ON;
         PRAGMA secure_delete = ON;
         PRAGMA foreign_keys = ON;
         PRAGMA cache_size = -24000;
         PRAGMA journal_size_limit = 67108864;",
    )?;
    switch_to_wal(&connection)?;
    if found < FORMAT {
        found = migrate::upgrade(&mut connection)?;
    }
    // Only now, because a migration keeps whole tables in temporary storage.
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    Ok((connection, found))
}

/// Returns the file's format too.
pub(super) fn for_queries_only(path: &Path) -> Result<(Connection, usize), Error> {
    let connection = untouched(path)?;
    connection.execute_batch("PRAGMA query_only = ON")?;
    let found = format(&connection)?;
    require_readable(found)?;
    Ok((connection, found))
}

/// A connection to an existing file, whose opening and closing leave the file and any log as they
/// are. SQLite's read-only mode would leave a new log behind.
pub(super) fn untouched(path: &Path) -> Result<Connection, Error> {
    check_path(path)?;
    let real = fs::canonicalize(path).map_err(|error| Error::Refused(error.to_string()))?;
    let had_log = with_suffix(&real, "-wal").exists();
    let connection = for_reading(path)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log)?;
    Ok(connection)
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn for_reading(path: &Path) -> Result<Connection, Error> {
    // Joined to `.`, a name that starts with `file:` is not read as a URI.
    let connection = Connection::open_with_flags(
        Path::new(".").join(path),
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

pub(super) fn check_path(path: &Path) -> Result<(), Error> {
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
fn create_privately(path: &Path) -> Result<(), Error> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // An existing file is not opened, because closing it would drop this process's locks on it.
    if !path.exists() {
        let created = options.write(true).create(true).open(path);
        created.map_err(|error| Error::Refused(format!("cannot create it: {error}")))?;
    }
    Ok(())
}

/// The file's format, or 0 if it is empty. One statement reads it all, because another process
/// may be creating the tables.
pub(super) fn format(connection: &Connection) -> Result<usize, Error> {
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
            Err(Error::Busy) if start.elapsed() < BUSY_TIMEOUT => {
                thread::sleep(Duration::from_millis(rand::random_range(1..20)));
            }
            Err(error) => return Err(error),
        }
    }
}
