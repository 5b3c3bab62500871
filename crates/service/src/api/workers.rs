//! Threads for work that would hold up the async ones.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::error::{Error, Reason, Result};

/// How many calls may wait for each thread.
const WAITING_PER_THREAD: usize = 256;

pub(super) struct Workers {
    admitted: Semaphore,
    running: Arc<Semaphore>,
}

impl Workers {
    pub(super) fn new(threads: usize) -> Self {
        let admitted = Semaphore::new(threads * WAITING_PER_THREAD);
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
