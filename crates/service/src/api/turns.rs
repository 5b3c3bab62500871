//! Lets one player's calls take turns within this server. No player waits for another.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use ninefold_store::PlayerId;
use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

/// The calls of one player that wait for each other.
#[derive(Clone, Copy, Hash)]
pub(super) enum Queue {
    Play,
    /// A hint may wait long for a worker, and moves must not wait with it.
    Hints,
}

#[derive(Default)]
pub(super) struct Turns {
    /// Only the queues that have a call, by a hash that is too wide for two to share.
    queues: Mutex<HashMap<u64, Waiting>>,
    hasher: RandomState,
}

#[derive(Default)]
struct Waiting {
    lock: Arc<tokio::sync::Mutex<()>>,
    calls: usize,
}

/// A call's place in a queue, until it is dropped.
pub(super) struct Turn<'a> {
    turns: &'a Turns,
    key: u64,
    held: Option<OwnedMutexGuard<()>>,
}

impl Turns {
    pub(super) async fn take(&self, player: &PlayerId, queue: Queue) -> Turn<'_> {
        let key = self.hasher.hash_one((player, queue));
        let lock = {
            let mut queues = self.queues.lock();
            let waiting = queues.entry(key).or_default();
            waiting.calls += 1;
            Arc::clone(&waiting.lock)
        };
        // It exists before the wait, so that a call which is given up leaves the queue too.
        let mut turn = Turn { turns: self, key, held: None };
        turn.held = Some(lock.lock_owned().await);
        turn
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut queues = self.turns.queues.lock();
        if let Some(waiting) = queues.get_mut(&self.key) {
            waiting.calls -= 1;
            if waiting.calls == 0 {
                queues.remove(&self.key);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn only_the_same_queue_of_the_same_player_waits_and_nothing_is_left() {
        let turns = Turns::default();
        let take = |number: u32, queue| {
            turns.take(&number.to_string().parse().unwrap(), queue).now_or_never()
        };
        let held: Vec<_> = (0..20_000).map(|player| take(player, Queue::Hints).unwrap()).collect();
        assert!(take(7, Queue::Hints).is_none() && take(7, Queue::Play).is_some());
        drop(held);
        assert!(turns.queues.lock().is_empty());
    }
}
