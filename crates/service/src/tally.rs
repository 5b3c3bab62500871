//! Moves new results to the feed, in the background.

use std::time::Duration;

use ninefold_store::Store;
use tracing::{info, warn};

const PAUSE: Duration = Duration::from_millis(250);

/// Never ends.
pub(crate) async fn run(store: &Store) {
    let mut is_failing = false;
    loop {
        let result = store.tally_if_due(PAUSE).await;
        match (&result, is_failing) {
            (Err(error), false) => warn!(%error, "new results cannot enter the feed"),
            (Ok(()), true) => info!("new results enter the feed again"),
            _ => {}
        }
        is_failing = result.is_err();
        tokio::time::sleep(PAUSE).await;
    }
}
