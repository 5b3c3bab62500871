use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Stops generation, from any thread. Clones share one flag.
///
/// It is looked at between attempts, which take microseconds to a few milliseconds.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// Not cancelled, and with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// A clone that also counts as cancelled once `limit` has passed from now.
    #[must_use]
    pub fn with_time_limit(&self, limit: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        Self { deadline, ..self.clone() }
    }

    /// Cancels this and every clone.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether work should stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
