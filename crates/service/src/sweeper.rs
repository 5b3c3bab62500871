//! Deletes what has expired, in the background.

use std::time::Duration;

use futures_util::future::join_all;
use ninefold_store::{Expiring, Store};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;
use tokio::time::sleep;
use tracing::{info, warn};

use crate::options::Games;

const PAUSE: Duration = Duration::from_secs(10);
/// That search looks at every old game that is still being played.
const ABANDONED_PAUSE: Duration = Duration::from_hours(1);

#[derive(Default)]
pub(crate) struct Sweeper {
    deleted: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Sweeper {
    pub(crate) fn register(&self, registry: &mut Registry) {
        registry.register("expired", "Rows deleted for their age", self.deleted.clone());
    }

    /// Never ends.
    pub(crate) async fn run(&self, store: &Store, games: &Games) {
        let sweeps = [
            ("finished_games", Expiring::FinishedGames, games.keep_finished_games, PAUSE),
            (
                "abandoned_games",
                Expiring::AbandonedGames,
                games.keep_abandoned_games,
                ABANDONED_PAUSE,
            ),
            ("request_ids", Expiring::RequestIds, games.keep_request_ids, PAUSE),
        ];
        join_all(sweeps.map(async |(kind, expiring, age, pause)| {
            let total = self.deleted.get_or_create_owned(&[("kind", kind)]);
            sleep(PAUSE.min(age / 4)).await;
            loop {
                let before = total.get();
                if let Err(error) = store.expire(expiring, age, |rows| _ = total.inc_by(rows)).await
                {
                    warn!(kind, %error, "cannot delete what has expired");
                }
                if let deleted @ 1.. = total.get() - before {
                    info!(kind, deleted, "deleted what had expired");
                }
                sleep(pause.min(age / 4)).await;
            }
        }))
        .await;
    }
}
