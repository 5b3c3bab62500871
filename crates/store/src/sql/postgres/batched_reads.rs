//! Many callers' uses of one query, as one statement that runs it for each row of parameters.

use futures_util::FutureExt;
use tokio_postgres::Row;

use super::batcher::{Job, JobResult};
use super::connections::Connections;
use super::wire::Arrays;
use crate::Error;
use crate::sql::Statement;
use crate::sql::commit::list;

impl Job for Statement {
    type Kind = &'static str;
    type Output = Vec<Row>;

    fn kind(&self) -> &'static str {
        self.text
    }

    async fn run(
        connections: &Connections,
        reads: &[&Self],
    ) -> Result<Vec<JobResult<Self>>, Error> {
        let mut arrays = Arrays::default();
        let source = arrays.unnest(reads.iter().map(|read| read.parameters.iter()));
        let names = list((1..=reads[0].parameters.len()).map(|number| format!("p{number}")));
        // OFFSET keeps the planner from turning the lookups into a join that reads whole tables.
        let text = format!(
            "SELECT found.*, asked.place FROM {source} WITH ORDINALITY AS asked ({names}, place),
             LATERAL ({} OFFSET 0) AS found",
            reads[0].text.replace('?', "asked.p")
        );
        let rows = connections
            .work(|client| {
                async move { Ok(client.query_typed(&text, &arrays.typed()).await?) }.boxed()
            })
            .await?;
        let mut found: Vec<Vec<Row>> = reads.iter().map(|_| Vec::new()).collect();
        for row in rows {
            let place: i64 = row.try_get(row.len() - 1)?;
            found[place as usize - 1].push(row);
        }
        Ok(found.into_iter().map(Ok).collect())
    }
}
