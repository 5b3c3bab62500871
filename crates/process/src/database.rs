use std::time::{Duration, Instant};

use anyhow::Context;
use ninefold_store::{DatabaseOptions, Store};

/// Covers a database that is starting too, without hiding a wrong address for long.
const PATIENCE: Duration = Duration::from_secs(30);
const PAUSE: Duration = Duration::from_secs(1);

/// Opens the store, and waits a while for one that is out of reach.
pub async fn open_patiently(options: &DatabaseOptions) -> anyhow::Result<Store> {
    let (start, database) = (Instant::now(), &options.database);
    loop {
        match Store::open(options).await {
            Err(error) if error.is_transient() && start.elapsed() < PATIENCE => {
                tracing::warn!(%database, %error, "waiting for the database");
                tokio::time::sleep(PAUSE).await;
            }
            result => return result.with_context(|| format!("cannot open {database}")),
        }
    }
}
