//! PostgreSQL. Nothing outlives a transaction (no named statement, session lock or setting), so
//! it works behind PgBouncer in transaction mode.

mod batcher;
mod calls;
mod citus;
mod connections;
mod functions;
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
use self::calls::Call;
pub use self::citus::Citus;
use self::citus::{Locator, Node};
use self::connections::Connections;
use self::functions::Function;
pub(crate) use self::parameters::describe_url;
use self::transaction::{NO_TIMEOUTS, begin, durable};
use super::{Access, Commit, Decode, Record, Row, Statement, Step, Value, require_readable, sql};
use crate::Error;

/// How long to wait for a connection, and then for an answer.
const CALL_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct Postgres {
    connections: Connections,
    pub(super) citus: Citus,
    calls: Arc<Batcher<Call>>,
    locator: Locator,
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
            let citus = Citus::of(client).await?;
            let (calls, locator) = (Batcher::new(&connections), Locator::new(&connections));
            Ok((Self { connections, citus, calls, locator }, format))
        })
    }

    pub(super) async fn read<T>(
        &self,
        statement: Statement,
        decode: Decode<T>,
    ) -> Result<Vec<T>, Error> {
        let decode = |row: &tokio_postgres::Row| {
            decode(&mut Row::new(row.len(), &|index| wire::field(row, index)))
        };
        self.rows(statement).await?.iter().map(decode).collect()
    }

    fn rows(&self, statement: Statement) -> Pending<'_, Vec<tokio_postgres::Row>> {
        self.connections.work(|client| query(client, statement).boxed()).boxed()
    }

    pub(super) fn look_up<'a>(
        &'a self,
        player: &'a str,
        steps: Vec<Step>,
    ) -> Pending<'a, Vec<Option<Record>>> {
        Box::pin(async move {
            let arguments = Function::Read.arguments(steps.iter());
            let rows = self.call(Function::Read, player, arguments, steps.len()).await?;
            rows.iter().map(|row| row.as_deref().map(wire::record).transpose()).collect()
        })
    }

    pub(super) fn write(&self, statements: Vec<Statement>) -> Pending<'_, u64> {
        self.connections.work(|client| transact(client, statements).boxed()).boxed()
    }

    pub(super) fn commit<'a>(&'a self, player: &'a str, commit: Commit) -> Pending<'a, ()> {
        Box::pin(async move {
            let arguments = Function::Commit.arguments(commit.steps());
            let mut rows = self.call(Function::Commit, player, arguments, 1).await?;
            rows.pop().flatten().map(drop).ok_or(Error::Conflict)
        })
    }

    async fn call(
        &self,
        function: Function,
        player: &str,
        arguments: Vec<Option<String>>,
        rows: usize,
    ) -> Result<Vec<Option<Vec<u8>>>, Error> {
        let node = match self.citus {
            Citus::Distributed => self.locator.node_of(player).await?,
            _ => Node::default(),
        };
        self.calls.submit(Call { function, player: player.to_owned(), node, arguments, rows }).await
    }

    /// Spreads the tables over the workers of Citus, and tells whether that was yet to be done.
    pub(crate) async fn distribute(&self) -> Result<bool, Error> {
        migrate::distribute(&mut self.connections.get().await?.client).await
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
        let lock = format!("{}; {NO_TIMEOUTS}; LOCK {}", durable(), tables.join(", "));
        transaction.batch_execute(&lock).await?;
        // Citus could not analyze a table that it had filled on this node.
        transaction.batch_execute("SET LOCAL citus.enable_local_execution = off").await?;
        let any = "SELECT 1 FROM puzzles UNION ALL SELECT 1 FROM players LIMIT 1";
        if !transaction.query_typed(any, &[]).await?.is_empty() {
            let cause = "the destination already holds puzzles or players, and was left untouched";
            return Err(Error::Refused(cause.to_owned()));
        }
        transaction.batch_execute(&format!("TRUNCATE {}", tables.join(", "))).await?;
        let mut count = 0;
        for table in tables {
            let select = transaction.prepare(&format!("SELECT * FROM {table}")).await?;
            let types: Vec<_> = select.columns().iter().map(|one| one.type_().clone()).collect();
            let sink = transaction.copy_in(&format!("COPY {table} FROM STDIN BINARY")).await?;
            let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
            let cut_short = || Error::Unavailable("the source stopped".to_owned());
            while let Some(row) = rows.recv().await.ok_or_else(cut_short)? {
                if row.len() != types.len() {
                    return Err(Error::damaged(format!(
                        "the table {table} has other columns than it should"
                    )));
                }
                writer.as_mut().write_raw(row).await?;
            }
            count += writer.finish().await?;
        }
        transaction.batch_execute(&format!("ANALYZE {}", tables.join(", "))).await?;
        transaction.commit().await?;
        Ok(count)
    }
}

async fn query(client: &Client, statement: Statement) -> Result<Vec<tokio_postgres::Row>, Error> {
    let (text, parameters) = wire::translate(&statement);
    transaction::alone(client, client.query_typed(&text, &parameters)).await
}

async fn execute(client: &Client, statement: &Statement) -> Result<u64, Error> {
    let (text, parameters) = wire::translate(statement);
    statement.check(client.execute_typed(&text, &parameters).await?)
}

/// Takes two round trips, however many statements there are: all are sent before any is answered.
async fn transact(client: &Client, statements: Vec<Statement>) -> Result<u64, Error> {
    if let [lone] = &statements[..] {
        let (text, parameters) = wire::translate(lone);
        let execution = client.execute_typed(&text, &parameters);
        return lone.check(transaction::alone(client, execution).await?);
    }
    let executions = statements.iter().map(|statement| execute(client, statement));
    let (begun, results) = join(client.batch_execute(&begin()), join_all(executions)).await;
    // The first failure is the cause of any later ones.
    let result: Result<u64, Error> =
        begun.map_err(Error::from).and_then(|()| results.into_iter().sum());
    let ended = client.batch_execute(if result.is_ok() { "COMMIT" } else { "ROLLBACK" }).await;
    result.and_then(|changed| Ok(ended.map(|()| changed)?))
}
