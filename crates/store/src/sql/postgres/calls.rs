//! Many callers' reads, or commits, as one call of a function.

use futures_util::FutureExt;
use tokio_postgres::types::Type;

use super::batcher::{Job, JobResult};
use super::citus::Node;
use super::connections::Connections;
use super::functions::Function;
use crate::Error;

/// One caller's steps.
pub(super) struct Call {
    pub(super) function: Function,
    pub(super) player: String,
    pub(super) node: Node,
    pub(super) arguments: Vec<Option<String>>,
    /// How many of the function's rows are this caller's.
    pub(super) rows: usize,
}

impl Job for Call {
    type Kind = (Function, Node);
    type Output = Vec<Option<Vec<u8>>>;

    fn kind(&self) -> Self::Kind {
        (self.function, self.node)
    }

    async fn run(
        connections: &Connections,
        calls: &[&Self],
    ) -> Result<Vec<JobResult<Self>>, Error> {
        // Every writer takes players in this order, so no two wait for each other in a circle.
        let mut order = Vec::from_iter(0..calls.len());
        order.sort_by_key(|&index| &calls[index].player);
        let steps = order.iter().flat_map(|&index| &calls[index].arguments);
        let (steps, route) = (Vec::from_iter(steps.cloned()), calls[0].player.clone());
        let text = format!("SELECT * FROM {}($1, $2)", calls[0].function.name());
        // Citus sends a call on to a worker only if it is not within BEGIN and COMMIT.
        let rows = connections.work(|client| {
            async move {
                let parameters = [(&route as _, Type::TEXT), (&steps as _, Type::TEXT_ARRAY)];
                Ok(client.query_typed(&text, &parameters).await?)
            }
            .boxed()
        });
        let (mut rows, mut results) = (rows.await?.into_iter(), vec![Ok(Vec::new()); calls.len()]);
        for index in order {
            let own = rows.by_ref().take(calls[index].rows);
            results[index] = own.map(|row| Ok(row.try_get(0)?)).collect();
        }
        Ok(results)
    }
}
