//! Threads for work that would hold up the async ones.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::error::{Error, Reason, Result};
use crate::options::Limits;

/// How many calls may wait for each thread.
const WAITING_PER_THREAD: usize = 256;
/// A waiting call is one in flight. Each pool may take this share of those, and moves get the rest.
const SHARE_OF_CALLS: usize = 4;

pub(super) struct Workers {
    admitted: Semaphore,
    running: Arc<Semaphore>,
}

impl Workers {
    pub(super) fn new(limits: &Limits) -> Self {
        let (threads, share) =
            (limits.workers(), (limits.max_calls as usize).div_ceil(SHARE_OF_CALLS));
        let admitted = Semaphore::new(share.min(threads * WAITING_PER_THREAD));
        Self { admitted, running: Arc::new(Semaphore::new(threads)) }
    }

    /// Work whose caller has gone is dropped if it is waiting, and keeps its thread if not.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let overloaded = |_| Error::new(Reason::Overloaded, "too many puzzles await analysis");
        let _place = self.admitted.try_acquire().map_err(overloaded)?;
        let thread = Arc::clone(&self.running).acquire_owned().await.map_err(Error::internal)?;
        let task = tokio::task::spawn_blocking(move || {
            let _thread = thread;
            work()
        });
        task.await.map_err(Error::internal)?
    }
}
