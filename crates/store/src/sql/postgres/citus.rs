//! All that is particular to Citus: distributing the tables, and asking where a player is.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio_postgres::Client;
use tokio_postgres::types::Type;

use super::batcher::{Batcher, Job, JobResult};
use super::connections::Connections;
use super::functions::Function;
use crate::Error;

/// What a database has to do with Citus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Citus {
    /// It lacks the extension.
    Absent,
    /// It has the extension, and all of the tables are on one node.
    Unused,
    /// The players' tables are spread over the workers.
    Distributed,
}

impl Citus {
    pub(super) async fn of(client: &Client) -> Result<Self, Error> {
        let has_row = async |text| client.query_typed(text, &[]).await.map(|rows| !rows.is_empty());
        let distributed =
            "SELECT 1 FROM pg_dist_partition WHERE logicalrelid = to_regclass('players')";
        Ok(if !has_row("SELECT 1 FROM pg_extension WHERE extname = 'citus'").await? {
            Self::Absent
        } else if has_row(distributed).await? {
            Self::Distributed
        } else {
            Self::Unused
        })
    }

    /// Tables that are made on a worker would be that worker's alone.
    pub(super) async fn require_coordinator(self, client: &Client) -> Result<(), Error> {
        let ask = "SELECT citus_is_coordinator()";
        if self == Self::Absent || client.query_typed_one(ask, &[]).await?.try_get(0)? {
            return Ok(());
        }
        let cause =
            "this is a Citus worker, and only the coordinator can create or change the tables";
        Err(Error::Unavailable(cause.to_owned()))
    }
}

/// Runs within a transaction.
pub(super) async fn distribute(client: &Client) -> Result<(), Error> {
    client.batch_execute(include_str!("citus.sql")).await?;
    for name in Function::ALL.map(Function::name) {
        let text = format!(
            "SELECT create_distributed_function('{name}(text, text[])', 'route', 'players')"
        );
        client.batch_execute(&text).await?;
    }
    Ok(())
}

/// The node that holds a player's rows. A wrong one costs time, and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Node(i32);

/// Shards move, so what is known of them is dropped this often.
const MAX_AGE: Duration = Duration::from_mins(1);
const MAX_PLAYERS: usize = 100_000;

/// Finds players' nodes, and remembers the latest.
pub(super) struct Locator {
    batcher: Arc<Batcher<Locate>>,
    /// With the time of the first.
    known: Mutex<(Instant, HashMap<String, Node>)>,
}

impl Locator {
    pub(super) fn new(connections: &Connections) -> Self {
        Self {
            batcher: Batcher::new(connections),
            known: Mutex::new((Instant::now(), HashMap::new())),
        }
    }

    pub(super) async fn node_of(&self, player: &str) -> Result<Node, Error> {
        if let Some(node) = self.known_node(player) {
            return Ok(node);
        }
        let node = self.batcher.submit(Locate(player.to_owned())).await?;
        self.known.lock().1.insert(player.to_owned(), node);
        Ok(node)
    }

    fn known_node(&self, player: &str) -> Option<Node> {
        let (since, nodes) = &mut *self.known.lock();
        if since.elapsed() > MAX_AGE || nodes.len() >= MAX_PLAYERS {
            *since = Instant::now();
            nodes.clear();
        }
        nodes.get(player).copied()
    }
}

/// Asks for this player's [`Node`].
struct Locate(String);

/// OFFSET has each shard worked out once, and not for each placement.
const LOCATE: &str = "SELECT (SELECT min(groupid) FROM pg_dist_placement WHERE shardid = shard)
    FROM (SELECT get_shard_id_for_distribution_column('players', player) AS shard
          FROM unnest($1) AS player OFFSET 0) AS shards";

impl Job for Locate {
    type Kind = ();
    type Output = Node;

    fn kind(&self) {}

    async fn run(connections: &Connections, jobs: &[&Self]) -> Result<Vec<JobResult<Self>>, Error> {
        let players = Vec::from_iter(jobs.iter().map(|job| job.0.clone()));
        let rows = connections.work(|client| {
            async move { Ok(client.query_typed(LOCATE, &[(&players, Type::TEXT_ARRAY)]).await?) }.boxed()
        });
        let node = |row: &tokio_postgres::Row| {
            Ok(row.try_get::<_, Option<_>>(0)?.map_or_else(Node::default, Node))
        };
        Ok(rows.await?.iter().map(node).collect())
    }
}
