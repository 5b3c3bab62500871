//! What a server does in the background.

use std::time::Duration;

use jiff::Timestamp;
use ninefold_store::{Retention, Store};
use tokio::time::sleep;
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;
use tracing::{info, warn};

/// The longest that a server is behind the pool, and so behind a retirement elsewhere.
const POLL: Duration = Duration::from_millis(100);
const LONGEST_SWEEP_PAUSE: Duration = Duration::from_secs(10);
/// The health service's name for "the process is alive". Every other name means "ready".
const LIVENESS: &str = "liveness";
const READINESS: [&str; 4] =
    ["", "ninefold.v1.PuzzleService", "ninefold.v1.GameService", "ninefold.v1.AdminService"];

pub(crate) async fn report(health: &HealthReporter, is_ready: bool) {
    let status = if is_ready { ServingStatus::Serving } else { ServingStatus::NotServing };
    for service in READINESS {
        health.set_service_status(service, status).await;
    }
}

pub(crate) async fn report_started(health: &HealthReporter) {
    health.set_service_status(LIVENESS, ServingStatus::Serving).await;
    report(health, true).await;
}

/// Takes in changes to the pool, and has readiness follow the database.
pub(crate) async fn follow_database(store: &Store, health: &HealthReporter) {
    let mut is_ready = true;
    loop {
        sleep(POLL).await;
        match (store.refresh().await, is_ready) {
            (Ok(()), false) => info!("the database is back"),
            (Err(error), true) => warn!(%error, "not ready"),
            _ => continue,
        }
        is_ready = !is_ready;
        report(health, is_ready).await;
    }
}

/// Deletes what has expired.
pub(crate) async fn sweep(store: &Store, retention: Retention) {
    let shortest =
        retention.finished_games.min(retention.abandoned_games).min(retention.request_ids);
    loop {
        sleep(LONGEST_SWEEP_PAUSE.min(shortest / 4)).await;
        if let Err(error) = store.expire(retention, Timestamp::now()).await {
            warn!(%error, "cannot delete what has expired");
        }
    }
}
