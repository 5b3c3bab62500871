//! Bringing the tables up to date, while other processes try the same.

use tokio_postgres::{Client, IsolationLevel};

use crate::Error;
use crate::sql::{FORMAT, pending};

/// `ninefold_format` counts those that have run. Released ones never change.
const MIGRATIONS: &[&str; FORMAT] = &[include_str!("format1.sql"), include_str!("format2.sql")];
/// A dump that is restored to another cluster meets lower transaction ids than its results have.
const FOLLOW_ON: &str = "UPDATE pool SET feed_epoch = feed_epoch + 1
    WHERE (SELECT max(position) FROM results)
          >= ninefold_position(pg_snapshot_xmax(pg_current_snapshot()))";
const LOCK: i64 = i64::from_be_bytes(*b"Ninefold");

pub(super) async fn run(client: &mut Client) -> Result<(), Error> {
    // At this level each statement sees what the lock's last holder committed.
    let transaction =
        client.build_transaction().isolation_level(IsolationLevel::ReadCommitted).start().await?;
    transaction.batch_execute(&format!("SELECT pg_advisory_xact_lock({LOCK})")).await?;

    // Asked first, so that a role which may not create tables can open a current database.
    let exists = "SELECT 1 FROM pg_tables
                  WHERE tablename = 'ninefold_format' AND schemaname = ANY (current_schemas(false))";
    if transaction.query_typed(exists, &[]).await?.is_empty() {
        transaction
            .batch_execute("CREATE TABLE ninefold_format (version BIGINT PRIMARY KEY)")
            .await?;
    }
    let latest = "SELECT coalesce(max(version), 0) FROM ninefold_format";
    let format: i64 = transaction.query_typed_one(latest, &[]).await?.try_get(0)?;
    for (format, migration) in pending(MIGRATIONS, format.try_into().map_err(Error::damaged)?)? {
        transaction.batch_execute(migration).await?;
        let note =
            format!("DELETE FROM ninefold_format; INSERT INTO ninefold_format VALUES ({format})");
        transaction.batch_execute(&note).await?;
    }
    transaction.batch_execute(FOLLOW_ON).await?;
    Ok(transaction.commit().await?)
}
