//! Many commits as one statement, in one round trip.
//!
//! The statement swaps the guards and returns those that took, and writes only their commits' other
//! rows. Every batch locks its guards first, and the rows of each table in the order of their keys,
//! so two batches never wait for each other in a circle.

use std::collections::{BTreeMap, HashSet};

use futures_util::FutureExt;
use tokio_postgres::Client;

use super::batcher::{Job, JobResult};
use super::connections::Connections;
use super::transaction::{self, BEGIN, DURABLE};
use super::wire::Arrays;
use crate::Error;
use crate::sql::commit::{Action, list};
use crate::sql::{Change, Commit, RowWrite, Value};

/// Longer than another batch holds a row. Past it, the commit that must wait tries again alone.
const IMPATIENT: &str = "SET LOCAL lock_timeout = '100ms'";

impl Job for Commit {
    /// The address of the guard's shape.
    type Kind = usize;
    type Output = ();

    fn kind(&self) -> usize {
        std::ptr::from_ref(self.guard.shape).addr()
    }

    async fn run(
        connections: &Connections,
        commits: &[&Self],
    ) -> Result<Vec<JobResult<Self>>, Error> {
        // A caller who hangs up leaves its commit behind, and its retry can join the same batch.
        // Only the first with each guard is sent, and the others are conflicts.
        let mut sent = BTreeMap::new();
        for &commit in commits {
            sent.entry(commit.key()).or_insert(commit);
        }
        let (text, arrays) = statement(&Vec::from_iter(sent.into_values()));
        let mut swapped =
            connections.work(move |client| transact(client, text, arrays).boxed()).await?;
        let outcome = |commit: &&Self| swapped.take(commit.key()).map(drop).ok_or(Error::Conflict);
        Ok(commits.iter().map(outcome).collect())
    }
}

impl Commit {
    fn key(&self) -> &Value {
        &self.guard.values[0]
    }
}

async fn transact(client: &Client, text: String, arrays: Arrays) -> Result<HashSet<Value>, Error> {
    let (begin, parameters) = (format!("{BEGIN}; {DURABLE}; {IMPATIENT}"), arrays.typed());
    let keys = transaction::alone(client, &begin, client.query_typed(&text, &parameters)).await?;
    keys.iter().map(|row| Ok(Value::Text(row.try_get(0)?))).collect()
}

/// `commits` are in the order of their keys.
fn statement(commits: &[&Commit]) -> (String, Arrays) {
    let mut arrays = Arrays::default();
    let guards = arrays.unnest(commits.iter().map(|commit| commit.guard.values.iter()));
    let mut text = format!("WITH swapped (key) AS ({})", guard(commits[0].guard.shape, &guards));

    let mut by_table: BTreeMap<&str, Vec<(&Change, &Value)>> = BTreeMap::new();
    for commit in commits {
        for row in &commit.rows {
            by_table.entry(row.shape.table).or_default().push((row, commit.key()));
        }
    }
    for (table, mut rows) in by_table {
        rows.sort_by_key(|&(row, _)| &row.values);
        let source = arrays.unnest(rows.iter().map(|&(row, key)| row.values.iter().chain([key])));
        let (shape, columns) = (rows[0].0.shape, rows[0].0.shape.columns.join(", "));
        let ending = match shape.action {
            Action::Upsert { key } => shape.replacement(key),
            _ => String::new(),
        };
        text += &format!(
            ", new_{table} AS (INSERT INTO {table} ({columns})
                SELECT {columns} FROM {source} AS given ({columns}, guard)
                WHERE guard = ANY (ARRAY(SELECT key FROM swapped)) {ending})"
        );
    }
    (text + " SELECT key FROM swapped", arrays)
}

/// Changes the guarding rows that are as expected, and returns their keys.
fn guard(RowWrite { table, columns, action, .. }: &RowWrite, source: &str) -> String {
    let (key, all) = (columns[0], columns.join(", "));
    let Action::Swap { expected, .. } = action else {
        return format!(
            "INSERT INTO {table} ({all}) SELECT * FROM {source} ON CONFLICT DO NOTHING RETURNING {key}"
        );
    };
    let settings = list(columns[1..].iter().map(|column| format!("{column} = given.{column}")));
    let before = list(expected.iter().map(|column| format!("old_{column}")));
    let checks: String =
        expected.iter().map(|column| format!(" AND stored.{column} = old_{column}")).collect();
    format!(
        "UPDATE {table} AS stored SET {settings} FROM {source} AS given ({all}, {before})
         WHERE stored.{key} = given.{key}{checks} RETURNING stored.{key}"
    )
}
