//! What Ninefold's server and daemon share as long-running processes. This crate is internal: its
//! API may change in any release.

mod database;
mod logs;
mod monitor;
mod supervisor;

use std::process::ExitCode;

pub use crate::database::open_patiently;
pub use crate::logs::LogOptions;
pub use crate::monitor::{Monitor, MonitorOptions};
pub use crate::supervisor::{report_ready, stop_signal};

/// Sets up the logs, runs `work`, and logs its failure.
pub fn run(logs: &LogOptions, work: impl Future<Output = anyhow::Result<()>>) -> ExitCode {
    logs.install();
    let runtime = tokio::runtime::Runtime::new().map_err(anyhow::Error::from);
    match runtime.and_then(|runtime| runtime.block_on(work)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The number of cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
