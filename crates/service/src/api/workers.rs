//! Threads for work that would hold up the async ones.
//!
//! Each piece of work has a subject: its player, or else its puzzle. One subject gets at most half
//! of the queue, and never the last thread, so a flood about one leaves room for all the others.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Semaphore;

use crate::error::{Error, Reason, Result};
use crate::options::Limits;

/// How many calls may wait for each thread.
const WAITING_PER_THREAD: usize = 256;
/// A waiting call is one in flight. Each pool may take this share of those, and moves get the rest.
const SHARE_OF_CALLS: usize = 4;

pub(super) struct Workers {
    threads: usize,
    places: usize,
    admitted: Semaphore,
    running: Arc<Semaphore>,
    /// The threads that each subject may still take. Its calls each hold a reference.
    lanes: Mutex<HashMap<u64, Arc<Semaphore>>>,
    hasher: RandomState,
}

impl Workers {
    pub(super) fn new(limits: &Limits) -> Self {
        let share = (limits.max_calls as usize).div_ceil(SHARE_OF_CALLS);
        Self::with(limits.workers(), share.min(limits.workers() * WAITING_PER_THREAD))
    }

    fn with(threads: usize, places: usize) -> Self {
        Self {
            threads,
            places,
            admitted: Semaphore::new(places),
            // One more than a subject may take, so that others always have a thread.
            running: Arc::new(Semaphore::new(threads + 1)),
            lanes: Mutex::default(),
            hasher: RandomState::new(),
        }
    }

    /// Work whose caller has gone is dropped if it is waiting, and keeps its thread if not.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        subject: impl Hash,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let overloaded = || Error::new(Reason::Overloaded, "too many puzzles await analysis");
        let lane = self.lane(self.hasher.hash_one(subject)).ok_or_else(overloaded)?;
        let _place = self.admitted.try_acquire().map_err(|_| overloaded())?;
        let turn = lane.acquire_owned().await.map_err(Error::internal)?;
        let thread = Arc::clone(&self.running).acquire_owned().await.map_err(Error::internal)?;
        let work = ninefold_process::Call::carry(work);
        let task = tokio::task::spawn_blocking(move || {
            let _held = (thread, turn);
            work()
        });
        task.await.map_err(Error::internal)?
    }

    /// `None` if the subject has its share of the queue already.
    fn lane(&self, subject: u64) -> Option<Arc<Semaphore>> {
        let calls = |lane: &Arc<Semaphore>| Arc::strong_count(lane) - 1;
        let mut lanes = self.lanes.lock();
        if lanes.len() > 2 * self.places {
            lanes.retain(|_, lane| calls(lane) > 0);
        }
        let lane = lanes.entry(subject).or_insert_with(|| Arc::new(Semaphore::new(self.threads)));
        (calls(lane) < self.places.div_ceil(2)).then(|| Arc::clone(lane))
    }
}

#[cfg(test)]
mod tests {
    use tokio::task::JoinSet;

    use super::*;

    #[tokio::test]
    async fn work_that_never_ends_holds_up_only_its_own_subject() {
        let (workers, gate) = (Arc::new(Workers::with(1, 8)), Arc::new(std::sync::OnceLock::new()));
        let mut flood = JoinSet::new();
        for _ in 0..10 {
            let (workers, gate) = (Arc::clone(&workers), Arc::clone(&gate));
            flood.spawn(async move { workers.run("flood", move || Ok(*gate.wait())).await });
        }
        for _ in 0..6 {
            assert!(flood.join_next().await.unwrap().unwrap().is_err());
        }
        for other in 0..100 {
            assert_eq!(workers.run(other, move || Ok(other)).await.unwrap(), other);
        }
        assert!(workers.lanes.lock().len() <= 17);
        gate.set(true).unwrap();
        assert_eq!(flood.join_all().await.into_iter().flatten().count(), 4);
    }
}
