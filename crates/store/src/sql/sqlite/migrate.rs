//! Bringing a file's tables up to date.

use rusqlite::{Connection, TransactionBehavior};

use super::open::{APPLICATION_ID, format};
use crate::Error;
use crate::sql::FORMAT;
use crate::sql::migrations::{NEEDS_UNTIMED_GAMES, UntimedGame, pending, steps};

/// A file's `user_version` counts those that it has run. Released ones never change.
const MIGRATIONS: &[&str; FORMAT] =
    &[include_str!("format1.sql"), include_str!("format2.sql"), include_str!("format3.sql")];
/// The first format whose writers overwrite what they delete.
const ERASING_FORMAT: usize = 3;

/// Brings a file to this release's format, and returns the one that it had. Another process may be
/// minutes into the same work, so this waits for as long as that takes.
pub(super) fn upgrade(connection: &mut Connection) -> Result<usize, Error> {
    loop {
        match try_upgrade(connection) {
            Err(Error::Busy) => {
                tracing::warn!("waiting for another process, to migrate the database")
            }
            result => return result,
        }
    }
}

fn try_upgrade(connection: &mut Connection) -> Result<usize, Error> {
    if (1..ERASING_FORMAT).contains(&format(connection)?) {
        tracing::info!("rewriting the database's file, to erase what was deleted from it");
        connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")?;
    }
    let found = run(connection, FORMAT)?;
    // The log is as large as the file now.
    connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok(found)
}

/// Brings the tables to a format, and returns the one that they had.
pub(super) fn run(connection: &mut Connection, to: usize) -> Result<usize, Error> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found = format(&transaction)?;
    for (format, script) in pending(&MIGRATIONS[..to], found)? {
        if format == NEEDS_UNTIMED_GAMES {
            list_untimed_games(&transaction)?;
        }
        for step in steps(script, found == 0) {
            transaction.execute_batch(step)?;
        }
        transaction.pragma_update(None, "user_version", format)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.commit()?;
    Ok(found)
}

fn list_untimed_games(connection: &Connection) -> rusqlite::Result<()> {
    let create = "CREATE TABLE untimed_games (id TEXT PRIMARY KEY, snapshot, mistakes, hints, lives_granted)";
    connection.execute_batch(create)?;
    let mut insert = connection.prepare("INSERT INTO untimed_games VALUES (?, ?, ?, ?, ?)")?;
    let mut candidates = connection.prepare(UntimedGame::CANDIDATES)?;
    for row in candidates.query_map([], |row| row.try_into())? {
        let (id, snapshot, played): (String, Vec<u8>, i64) = row?;
        if let Some(game) = UntimedGame::of(&snapshot, played) {
            insert.execute((id, game.snapshot, game.mistakes, game.hints, game.lives_granted))?;
        }
    }
    Ok(())
}
