//! PostgreSQL. Nothing outlives a transaction (no named statement, session lock or setting), so
//! it works behind PgBouncer in transaction mode.

mod migrate;
mod tls;
mod url;
mod wire;

use std::num::NonZeroUsize;
use std::pin::pin;
use std::time::Duration;

use deadpool_postgres::{Manager, Object, Pool};
use futures_util::future::{join, join_all};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_postgres::Client;
use tokio_postgres::binary_copy::BinaryCopyInWriter;

pub(crate) use self::url::describe_url;
use super::{Decode, Row, Statement, Value};
use crate::Error;

/// How long to wait for a connection, and then for an answer.
const PATIENCE: Duration = Duration::from_secs(5);

/// The limits free the rows of a process that hangs in mid-transaction, and of one that gave up.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '10s'; SET LOCAL statement_timeout = '10s'";

#[derive(Clone)]
pub(crate) struct Postgres {
    pool: Pool,
}

impl Postgres {
    pub(super) async fn open(url: &str, connections: NonZeroUsize) -> Result<Self, Error> {
        let (config, tls) = url::parse(url)?;
        let pool = Pool::builder(Manager::new(config, tls.connector()?))
            .max_size(connections.get())
            .build()
            .map_err(|error| Error::Failed(error.to_string()))?;
        let postgres = Self { pool };
        migrate::run(&mut *postgres.connection().await?).await?;
        Ok(postgres)
    }

    pub(super) async fn read<T>(
        &self,
        statement: Statement,
        decode: Decode<T>,
    ) -> Result<Vec<T>, Error> {
        let connection = self.connection().await?;
        let (text, parameters) = wire::translate(&statement);
        let Ok(rows) = timeout(PATIENCE, connection.query_typed(&text, &parameters)).await else {
            return Err(abandon(connection, no_answer()));
        };
        rows?.iter().map(|row| decode(&mut Row::new(&|index| wire::field(row, index)))).collect()
    }

    pub(super) async fn write(&self, statements: Vec<Statement>) -> Result<(), Error> {
        let connection = self.connection().await?;
        // In a task of its own, so that a dropped caller cannot leave the transaction open.
        let task = tokio::spawn(async move {
            let result = timeout(PATIENCE, transact(&connection, &statements)).await;
            match result.unwrap_or_else(|_| Err(no_answer())) {
                Err(error @ Error::Unavailable(_)) => Err(abandon(connection, error)),
                result => result,
            }
        });
        task.await.map_err(|error| Error::Unavailable(error.to_string()))?
    }

    /// Fills these tables, which must hold nothing of value, in one transaction. `rows` has each
    /// table's rows and then `None`. Returns the number of rows.
    pub(crate) async fn fill(
        &self,
        tables: &[&str],
        mut rows: mpsc::Receiver<Option<Vec<Value>>>,
    ) -> Result<u64, Error> {
        let mut connection = self.connection().await?;
        let transaction = connection.transaction().await?;
        transaction.batch_execute(&format!("LOCK {}", tables.join(", "))).await?;
        if !transaction.query_typed("SELECT 1 FROM puzzles LIMIT 1", &[]).await?.is_empty() {
            let cause = "the destination already holds puzzles, and was left untouched";
            return Err(Error::Refused(cause.to_owned()));
        }
        transaction.batch_execute(&format!("TRUNCATE {}", tables.join(", "))).await?;
        let mut count = 0;
        for table in tables {
            let shape = transaction.prepare(&format!("SELECT * FROM {table}")).await?;
            let types: Vec<_> = shape.columns().iter().map(|one| one.type_().clone()).collect();
            let sink = transaction.copy_in(&format!("COPY {table} FROM STDIN BINARY")).await?;
            let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
            let cut_short = || Error::Unavailable("the source stopped".to_owned());
            while let Some(row) = rows.recv().await.ok_or_else(cut_short)? {
                writer.as_mut().write_raw(row).await?;
            }
            count += writer.finish().await?;
        }
        transaction.batch_execute(&format!("ANALYZE {}", tables.join(", "))).await?;
        transaction.commit().await?;
        Ok(count)
    }

    async fn connection(&self) -> Result<Object, Error> {
        let no_connection = |_| Error::Unavailable(format!("no connection within {PATIENCE:?}"));
        timeout(PATIENCE, self.pool.get()).await.map_err(no_connection)?.map_err(
            |error| match error {
                deadpool_postgres::PoolError::Backend(error) => error.into(),
                other => Error::Unavailable(other.to_string()),
            },
        )
    }
}

/// Takes two round trips, however many statements there are: all are sent before any is answered.
async fn transact(client: &Client, statements: &[Statement]) -> Result<(), Error> {
    let executions = statements.iter().map(|statement| async move {
        let (text, parameters) = wire::translate(statement);
        let changed = client.execute_typed(&text, &parameters).await?;
        if changed == 0 && statement.must_change { Err(Error::Conflict) } else { Ok(()) }
    });
    let (begun, results) = join(client.batch_execute(BEGIN), join_all(executions)).await;
    // The first failure is the cause of any later ones.
    let result: Result<(), Error> =
        begun.map_err(Error::from).and_then(|()| results.into_iter().collect());
    let ended = client.batch_execute(if result.is_ok() { "COMMIT" } else { "ROLLBACK" }).await;
    result.and(ended.map_err(Error::from))
}

/// Closes a connection instead of returning it to the pool. It may be stuck, or lead to a server
/// that has become a standby.
fn abandon(connection: Object, cause: Error) -> Error {
    drop(Object::take(connection));
    cause
}

fn no_answer() -> Error {
    Error::Unavailable(format!("no answer within {PATIENCE:?}"))
}
