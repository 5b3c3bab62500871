//! Bringing the tables up to date, while other processes try the same.

use tokio_postgres::{Client, IsolationLevel};

use super::transaction::{DURABLE, NO_TIMEOUTS};
use crate::Error;
use crate::sql::{FORMAT, pending};

/// `ninefold_format` counts those that have run. Released ones never change.
const MIGRATIONS: &[&str; FORMAT] = &[
    include_str!("format1.sql"),
    // It updates `pool`, which may be published for replication and has no key until format 3.
    concat!("ALTER TABLE pool REPLICA IDENTITY FULL;", include_str!("format2.sql")),
    include_str!("format3.sql"),
];
/// A dump that is restored to another cluster meets lower transaction ids than its results have.
const FOLLOW_ON: &str = "UPDATE pool SET feed_epoch = feed_epoch + 1
    WHERE (SELECT max(position) FROM results)
          >= ninefold_position(pg_snapshot_xmax(pg_current_snapshot()))";
const LOCK: i64 = i64::from_be_bytes(*b"Ninefold");

/// The database's format, or 0 if it has none of our tables.
pub(super) async fn format(client: &Client) -> Result<usize, Error> {
    let exists = "SELECT 1 FROM pg_tables
                  WHERE tablename = 'ninefold_format' AND schemaname = ANY (current_schemas(false))";
    if client.query_typed(exists, &[]).await?.is_empty() {
        return Ok(0);
    }
    let latest = "SELECT coalesce(max(version), 0) FROM ninefold_format";
    let format: i64 = client.query_typed_one(latest, &[]).await?.try_get(0)?;
    format.try_into().map_err(Error::damaged)
}

/// Returns the format that the database had.
pub(super) async fn run(client: &mut Client) -> Result<usize, Error> {
    // At this level each statement sees what the lock's last holder committed.
    let transaction =
        client.build_transaction().isolation_level(IsolationLevel::ReadCommitted).start().await?;
    transaction.batch_execute(&format!("{DURABLE}; {NO_TIMEOUTS}")).await?;
    transaction.batch_execute(&format!("SELECT pg_advisory_xact_lock({LOCK})")).await?;

    // Asked first, so that a role which may not create tables can open a current database.
    let found = format(transaction.client()).await?;
    if found == 0 {
        let create = "CREATE TABLE IF NOT EXISTS ninefold_format (version BIGINT PRIMARY KEY)";
        transaction.batch_execute(create).await?;
    }
    for (format, migration) in pending(MIGRATIONS, found)? {
        transaction.batch_execute(migration).await?;
        let note =
            format!("DELETE FROM ninefold_format; INSERT INTO ninefold_format VALUES ({format})");
        transaction.batch_execute(&note).await?;
    }
    transaction.batch_execute(FOLLOW_ON).await?;
    transaction.commit().await?;
    Ok(found)
}
