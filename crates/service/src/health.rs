//! The standard gRPC health service.

use ninefold_process::Readiness;
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;

/// Health needs no token, so its requests must be small.
pub(crate) const MAX_REQUEST_BYTES: usize = 1024;
/// The name for "the process is alive". Every other name means "ready".
const LIVENESS: &str = "liveness";
const READINESS: [&str; 4] =
    ["", "ninefold.v1.PuzzleService", "ninefold.v1.GameService", "ninefold.v1.AdminService"];

/// Returns whether the process is ready.
pub(crate) async fn report(health: &HealthReporter, readiness: &Readiness) -> bool {
    let is_ready = readiness.obstacle().is_none();
    let status = if is_ready { ServingStatus::Serving } else { ServingStatus::NotServing };
    for service in READINESS {
        health.set_service_status(service, status).await;
    }
    is_ready
}

pub(crate) async fn report_alive(health: &HealthReporter) {
    health.set_service_status(LIVENESS, ServingStatus::Serving).await;
}

/// Reports each change from `is_ready` on. It never ends.
pub(crate) async fn follow(health: &HealthReporter, readiness: &Readiness, mut is_ready: bool) {
    loop {
        readiness.becomes(!is_ready).await;
        is_ready = report(health, readiness).await;
    }
}
