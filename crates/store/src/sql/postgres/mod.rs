//! PostgreSQL. Nothing outlives a transaction (no named statement, session lock or setting), so
//! it works behind PgBouncer in transaction mode.

mod batched_commits;
mod batched_reads;
mod batcher;
mod connections;
mod hosts;
mod migrate;
mod parameters;
mod passfile;
mod tls;
mod transaction;
mod wire;

use std::num::NonZeroUsize;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join, join_all};
use tokio::sync::mpsc;
use tokio_postgres::Client;
use tokio_postgres::binary_copy::BinaryCopyInWriter;

use self::batcher::Batcher;
use self::connections::Connections;
pub(crate) use self::parameters::describe_url;
use self::transaction::{BEGIN, DURABLE, NO_TIMEOUTS};
use super::{Access, Commit, Decode, Row, Statement, Value, require_readable, sql};
use crate::Error;

/// How long to wait for a connection, and then for an answer.
const CALL_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct Postgres {
    connections: Connections,
    reads: Arc<Batcher<Statement>>,
    commits: Arc<Batcher<Commit>>,
}

/// The body of an `async fn` is compiled again in each crate that awaits it. A boxed one is compiled
/// once, so the driver is kept behind these.
type Pending<'a, T> = BoxFuture<'a, Result<T, Error>>;

impl Postgres {
    /// Returns the format that the database had too.
    pub(super) fn open(
        url: &str,
        connections: NonZeroUsize,
        access: Access,
    ) -> Pending<'_, (Self, usize)> {
        Box::pin(async move {
            let connections = Connections::new(url, connections)?;
            let client = &mut connections.get().await?.client;
            let format = match access {
                Access::Read => migrate::format(client).await?,
                Access::Write => migrate::run(client).await?,
            };
            if access == Access::Read {
                require_readable(format)?;
            }
            let (reads, commits) = (Batcher::new(&connections), Batcher::new(&connections));
            Ok((Self { connections, reads, commits }, format))
        })
    }

    pub(super) async fn read<T>(
        &self,
        statement: Statement,
        decode: Decode<T>,
    ) -> Result<Vec<T>, Error> {
        decode_all(&self.rows(statement).await?, decode)
    }

    pub(super) async fn read_in_batch<T>(
        &self,
        statement: Statement,
        decode: Decode<T>,
    ) -> Result<Vec<T>, Error> {
        decode_all(&self.rows_in_batch(statement).await?, decode)
    }

    fn rows(&self, statement: Statement) -> Pending<'_, Vec<tokio_postgres::Row>> {
        self.connections.work(|client| query(client, statement).boxed()).boxed()
    }

    fn rows_in_batch(&self, statement: Statement) -> Pending<'_, Vec<tokio_postgres::Row>> {
        self.reads.submit(statement).boxed()
    }

    pub(super) fn write(&self, statements: Vec<Statement>) -> Pending<'_, u64> {
        self.connections.work(|client| transact(client, statements).boxed()).boxed()
    }

    pub(super) fn commit(&self, commit: Commit) -> Pending<'_, ()> {
        self.commits.submit(commit).boxed()
    }

    /// The tables in the schema that holds Ninefold's.
    pub(crate) async fn tables(&self) -> Result<Vec<String>, Error> {
        let select = sql!(
            "SELECT CAST(relname AS TEXT) FROM pg_class WHERE relkind = 'r'
             AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('pool'))"
        );
        self.read(select, |row| row.parse()).await
    }

    /// Fills these tables, which must hold nothing of value, in one transaction. `rows` has each
    /// table's rows and then `None`. Returns the number of rows.
    pub(crate) async fn fill(
        &self,
        tables: &[String],
        mut rows: mpsc::Receiver<Option<Vec<Value>>>,
    ) -> Result<u64, Error> {
        let mut connection = self.connections.get().await?;
        let transaction = connection.client.transaction().await?;
        let lock = format!("{DURABLE}; {NO_TIMEOUTS}; LOCK {}", tables.join(", "));
        transaction.batch_execute(&lock).await?;
        let any = "SELECT 1 FROM puzzles UNION ALL SELECT 1 FROM players LIMIT 1";
        if !transaction.query_typed(any, &[]).await?.is_empty() {
            let cause = "the destination already holds puzzles or players, and was left untouched";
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
}

fn decode_all<T>(rows: &[tokio_postgres::Row], decode: Decode<T>) -> Result<Vec<T>, Error> {
    rows.iter()
        .map(|row| decode(&mut Row::new(row.len(), &|index| wire::field(row, index))))
        .collect()
}

async fn query(client: &Client, statement: Statement) -> Result<Vec<tokio_postgres::Row>, Error> {
    let (text, parameters) = wire::translate(&statement);
    transaction::alone(client, BEGIN, client.query_typed(&text, &parameters)).await
}

async fn execute(client: &Client, statement: &Statement) -> Result<u64, Error> {
    let (text, parameters) = wire::translate(statement);
    statement.check(client.execute_typed(&text, &parameters).await?)
}

/// Takes two round trips, however many statements there are: all are sent before any is answered.
async fn transact(client: &Client, statements: Vec<Statement>) -> Result<u64, Error> {
    let begin = format!("{BEGIN}; {DURABLE}");
    if let [lone] = &statements[..] {
        let (text, parameters) = wire::translate(lone);
        let execution = client.execute_typed(&text, &parameters);
        return lone.check(transaction::alone(client, &begin, execution).await?);
    }
    let executions = statements.iter().map(|statement| execute(client, statement));
    let (begun, results) = join(client.batch_execute(&begin), join_all(executions)).await;
    // The first failure is the cause of any later ones.
    let result: Result<u64, Error> =
        begun.map_err(Error::from).and_then(|()| results.into_iter().sum());
    let ended = client.batch_execute(if result.is_ok() { "COMMIT" } else { "ROLLBACK" }).await;
    result.and_then(|changed| Ok(ended.map(|()| changed)?))
}
