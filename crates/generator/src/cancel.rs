use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// Stops generation, from any thread. Clones share one flag.
///
/// It is looked at between attempts, which take microseconds to a few milliseconds.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
    attempts_left: Option<Arc<AtomicU64>>,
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

    /// A clone that also counts as cancelled after this many attempts, which its own clones share.
    /// Unlike a time limit, it needs no clock, and stops one thread at the same point everywhere.
    #[must_use]
    pub fn with_budget(&self, attempts: u64) -> Self {
        Self { attempts_left: Some(Arc::new(attempts.into())), ..self.clone() }
    }

    /// Cancels this and every clone.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether work should stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.attempts_left.as_ref().is_some_and(|left| left.load(Ordering::Relaxed) == 0)
    }

    /// Whether one more attempt may be made, which it takes out of the budget.
    pub(crate) fn allows_attempt(&self) -> bool {
        let spend = |left: &Arc<AtomicU64>| {
            left.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
                .is_ok()
        };
        !self.is_cancelled() && self.attempts_left.as_ref().is_none_or(spend)
    }
}
