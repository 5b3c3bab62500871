//! Deletes what has expired, in the background.

use std::time::Duration;

use futures_util::future::join_all;
use ninefold_store::{Expiring, Store, format_period};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;
use tokio::time::sleep;
use tracing::{info, warn};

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
    pub(crate) async fn run(&self, store: &Store) {
        let sweeps = [
            ("finished_games", Expiring::FinishedGames, PAUSE),
            ("abandoned_games", Expiring::AbandonedGames, ABANDONED_PAUSE),
            ("request_ids", Expiring::RequestIds, PAUSE),
        ];
        join_all(sweeps.map(async |(kind, expiring, pause)| {
            let total = self.deleted.get_or_create_owned(&[("kind", kind)]);
            let period = || store.pool().settings().period_or_default(expiring);
            info!(kind, period = %format_period(period()), "keeping");
            sleep(PAUSE.min(period() / 4)).await;
            loop {
                let before = total.get();
                if let Err(error) = store.expire(expiring, |rows| _ = total.inc_by(rows)).await {
                    warn!(kind, %error, "cannot delete what has expired");
                }
                if let deleted @ 1.. = total.get() - before {
                    info!(kind, deleted, "deleted what had expired");
                }
                sleep(pause.min(period() / 4)).await;
            }
        }))
        .await;
    }
}
