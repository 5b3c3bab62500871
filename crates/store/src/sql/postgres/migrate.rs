//! Bringing the tables up to date, while other processes try the same.

use tokio_postgres::types::Type;
use tokio_postgres::{Client, IsolationLevel, Transaction};

use super::citus::{self, Citus};
use super::functions::Function;
use super::transaction::{NO_TIMEOUTS, durable};
use crate::Error;
use crate::sql::FORMAT;
use crate::sql::migrations::{NEEDS_UNTIMED_GAMES, UntimedGame, pending, steps};

/// `ninefold_format` counts those that have run. Released ones never change.
const MIGRATIONS: &[&str; FORMAT] = &[
    include_str!("format1.sql"),
    // It updates `pool`, which may be published for replication and has no key until format 3.
    concat!("ALTER TABLE pool REPLICA IDENTITY FULL;", include_str!("format2.sql")),
    include_str!("format3.sql"),
];
const LOCK: i64 = i64::from_be_bytes(*b"Ninefold");
const GAMES_AT_ONCE: i32 = 2000;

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

/// Returns the format that the database had. A new one on Citus is distributed.
pub(super) async fn run(client: &mut Client) -> Result<usize, Error> {
    let transaction = begin(client).await?;
    let client = transaction.client();
    // Asked first, so that a role which may not create tables can open a current database.
    let (found, citus) = (format(client).await?, Citus::of(client).await?);
    if found < FORMAT {
        citus.require_coordinator(client).await?;
    }
    if found == 0 {
        let create = "CREATE TABLE IF NOT EXISTS ninefold_format (version BIGINT PRIMARY KEY)";
        transaction.batch_execute(create).await?;
    }
    for (format, script) in pending(MIGRATIONS, found)? {
        if format == NEEDS_UNTIMED_GAMES {
            list_untimed_games(&transaction).await?;
        }
        for step in steps(script, found == 0) {
            transaction.batch_execute(step).await?;
        }
        let note =
            format!("DELETE FROM ninefold_format; INSERT INTO ninefold_format VALUES ({format})");
        transaction.batch_execute(&note).await?;
    }
    for function in Function::ALL {
        function.install(&transaction).await?;
    }
    if found == 0 && citus == Citus::Unused {
        citus::distribute(client).await?;
    }
    transaction.commit().await?;
    Ok(found)
}

/// Tells whether the tables had yet to be distributed.
pub(super) async fn distribute(client: &mut Client) -> Result<bool, Error> {
    let transaction = begin(client).await?;
    match Citus::of(transaction.client()).await? {
        Citus::Distributed => Ok(false),
        Citus::Absent => {
            let cause = "it lacks the extension: run CREATE EXTENSION citus, and add the workers";
            Err(Error::Refused(cause.to_owned()))
        }
        citus @ Citus::Unused => {
            citus.require_coordinator(transaction.client()).await?;
            citus::distribute(transaction.client()).await?;
            transaction.commit().await?;
            Ok(true)
        }
    }
}

/// Waits for any other process that is changing the tables.
async fn begin(client: &mut Client) -> Result<Transaction<'_>, Error> {
    // At this level each statement sees what the lock's last holder committed.
    let transaction =
        client.build_transaction().isolation_level(IsolationLevel::ReadCommitted).start().await?;
    transaction.batch_execute(&format!("{}; {NO_TIMEOUTS}", durable())).await?;
    transaction.batch_execute(&format!("SELECT pg_advisory_xact_lock({LOCK})")).await?;
    Ok(transaction)
}

async fn list_untimed_games(transaction: &Transaction<'_>) -> Result<(), Error> {
    let prepare = format!(
        "CREATE TABLE untimed_games (id TEXT COLLATE \"C\" PRIMARY KEY, snapshot BYTEA,
                                     mistakes BIGINT, hints BIGINT, lives_granted BIGINT);
         DECLARE candidates CURSOR FOR {}",
        UntimedGame::CANDIDATES
    );
    transaction.batch_execute(&prepare).await?;
    let fetch = format!("FETCH {GAMES_AT_ONCE} FROM candidates");
    while let rows @ [_, ..] = &transaction.query_typed(&fetch, &[]).await?[..] {
        let (mut ids, mut games) = (Vec::<&str>::new(), Vec::new());
        for row in rows {
            if let Some(game) = UntimedGame::of(row.try_get(1)?, row.try_get(2)?) {
                ids.push(row.try_get(0)?);
                games.push(game);
            }
        }
        let counts = |count: fn(&UntimedGame) -> i64| Vec::from_iter(games.iter().map(count));
        let insert = "INSERT INTO untimed_games SELECT * FROM unnest($1, $2, $3, $4, $5)";
        let snapshots = Vec::from_iter(games.iter().map(|game| &game.snapshot));
        let [mistakes, hints, lives] =
            [counts(|it| it.mistakes), counts(|it| it.hints), counts(|it| it.lives_granted)];
        let columns = [
            (&ids as _, Type::TEXT_ARRAY),
            (&snapshots as _, Type::BYTEA_ARRAY),
            (&mistakes as _, Type::INT8_ARRAY),
            (&hints as _, Type::INT8_ARRAY),
            (&lives as _, Type::INT8_ARRAY),
        ];
        transaction.execute_typed(insert, &columns).await?;
    }
    Ok(transaction.batch_execute("CLOSE candidates").await?)
}
