//! The memory that callers hold by leaving things open: requests that are not all sent, and replies
//! that are not all read.
//!
//! Each connection has an account. Once the accounts together pass the budget, the connection that
//! holds the most is closed, which frees all that it held and costs the other callers nothing.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use tokio_util::sync::CancellationToken;

use crate::options::Limits;

/// What an open stream costs besides its headers and its message.
pub(super) const STREAM_BYTES: usize = 16 * 1024;
const SPARE_BYTES: usize = 32 * 1024 * 1024;

pub(crate) struct Budget {
    most: usize,
    held: AtomicUsize,
    /// By the address of each account, which is its own for as long as it is open.
    open: Mutex<HashMap<usize, Arc<Holding>>>,
    evictions: Counter,
}

#[derive(Default)]
struct Holding {
    bytes: AtomicUsize,
    evicted: CancellationToken,
}

/// One connection's part.
pub(super) struct Account {
    budget: Arc<Budget>,
    holding: Arc<Holding>,
}

/// Bytes that count against an account until this is dropped.
pub(super) struct Charge {
    account: Arc<Account>,
    bytes: usize,
}

impl Budget {
    /// There is room for every call that is allowed, and for a health watch on every connection.
    pub(crate) fn new(limits: &Limits, evictions: Counter) -> Arc<Self> {
        let streams = limits.max_calls as usize + limits.max_connections as usize;
        let most = SPARE_BYTES + streams * STREAM_BYTES;
        Arc::new(Self { most, held: 0.into(), open: Mutex::default(), evictions })
    }

    pub(super) fn open_account(self: &Arc<Self>) -> Arc<Account> {
        let holding = Arc::<Holding>::default();
        self.open.lock().insert(Arc::as_ptr(&holding).addr(), Arc::clone(&holding));
        Arc::new(Account { budget: Arc::clone(self), holding })
    }

    /// What evicted connections still hold is left out, as it is about to be freed.
    fn evict_largest(&self) {
        let mut open = self.open.lock();
        let sizes = open.iter().map(|(&key, holding)| (holding.bytes.load(Relaxed), key));
        if sizes.clone().map(|(bytes, _)| bytes).sum::<usize>() > self.most
            && let Some((bytes, key)) = sizes.max()
            && let Some(largest) = open.remove(&key)
        {
            largest.evicted.cancel();
            if self.evictions.inc().is_multiple_of(100) {
                tracing::warn!(bytes, "closing a connection that has left too much open");
            }
        }
    }
}

impl Account {
    pub(super) fn charge(self: &Arc<Self>, bytes: usize) -> Charge {
        let mut charge = Charge { account: Arc::clone(self), bytes: 0 };
        charge.add(bytes);
        charge
    }

    /// Ends when the connection must be closed.
    pub(super) async fn evicted(&self) {
        self.holding.evicted.cancelled().await;
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.budget.open.lock().remove(&Arc::as_ptr(&self.holding).addr());
    }
}

impl Charge {
    pub(super) fn add(&mut self, bytes: usize) {
        let Account { budget, holding } = &*self.account;
        self.bytes += bytes;
        holding.bytes.fetch_add(bytes, Relaxed);
        if budget.held.fetch_add(bytes, Relaxed) + bytes > budget.most {
            budget.evict_largest();
        }
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.account.holding.bytes.fetch_sub(self.bytes, Relaxed);
        self.account.budget.held.fetch_sub(self.bytes, Relaxed);
    }
}
