//! What every transaction sets for itself, whatever the cluster's defaults are.

use futures_util::future::join3;
use tokio_postgres::Client;

use crate::Error;

/// The limits free the rows of a process that hangs in mid-transaction.
///
/// Every statement is written for an index. The planner goes by the average player, and would
/// otherwise gather and sort all of a keen player's rows to return a few.
const SETTINGS: &str = "SET LOCAL citus.propagate_set_commands = 'local';
    SET LOCAL idle_in_transaction_session_timeout = '10s'; SET LOCAL statement_timeout = '10s';
    SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_sort = off;
    SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL jit = off;";

/// Makes the commit wait for the disk, and for any synchronous standby's. Only `remote_apply` waits
/// for more. It is PL/pgSQL.
pub(super) const DURABLE: &str = "IF current_setting('synchronous_commit') <> 'remote_apply' THEN
    SET LOCAL synchronous_commit = on;
END IF;";

/// [`DURABLE`] as a statement.
pub(super) fn durable() -> String {
    format!("DO $$BEGIN {DURABLE} END$$")
}

/// The settings are in a block, because for each one Citus sends its workers the whole text that
/// it came in.
pub(super) fn begin() -> String {
    format!("BEGIN ISOLATION LEVEL READ COMMITTED; DO $$BEGIN {SETTINGS} {DURABLE} END$$")
}

/// For work that takes as long as the database is large. Not every version has all three settings.
pub(super) const NO_TIMEOUTS: &str = "SELECT set_config(name, '0', true) FROM pg_settings
    WHERE name IN ('statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout')";

/// Runs one statement as a transaction. COMMIT is sent with the rest, so it takes one round trip
/// and holds no lock while this process is slow. After a failure, PostgreSQL takes it for ROLLBACK.
pub(super) async fn alone<T>(
    client: &Client,
    statement: impl Future<Output = Result<T, tokio_postgres::Error>>,
) -> Result<T, Error> {
    let (begun, result, ended) =
        join3(client.batch_execute(&begin()), statement, client.batch_execute("COMMIT")).await;
    Ok(begun.and(result).and_then(|value| ended.map(|()| value))?)
}
