//! A temporary file with the tables of an earlier format.

use std::path::Path;

use rusqlite::{Connection, params_from_iter};

use super::migrate;
use crate::Error;
use crate::sql::Value;

pub(crate) struct Scratch(Connection);

impl Scratch {
    /// Every table is empty, `pool` too.
    pub(crate) fn create(path: &Path, format: usize) -> Result<Self, Error> {
        let mut connection = Connection::open(path)?;
        migrate::run(&mut connection, format)?;
        connection.execute_batch("BEGIN; DELETE FROM pool")?;
        Ok(Self(connection))
    }

    pub(crate) fn insert(&self, table: &'static str, rows: &[Vec<Value>]) -> Result<(), Error> {
        for row in rows {
            let text = format!("INSERT INTO {table} VALUES ({})", vec!["?"; row.len()].join(", "));
            self.0.prepare_cached(&text)?.execute(params_from_iter(row))?;
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        Ok(self.0.execute_batch("COMMIT")?)
    }
}
