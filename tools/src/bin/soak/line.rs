//! A player's way to the replicas, which repeats each request until it is answered.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use ninefold_tests::program::WAIT_TIMEOUT;
use tokio::sync::RwLock;
use tokio::time::{sleep, timeout};
use tonic::transport::{Channel, Endpoint};
use tonic::{Response, Status};
use tonic_types::StatusExt;

/// Shorter than many freezes, so that a retry can overtake its first try.
const FIRST_TIMEOUT: Duration = Duration::from_millis(200);

/// What the players and the faults share.
#[derive(Default)]
pub(crate) struct Shared {
    pub(crate) answered: AtomicU64,
    pub(crate) retried: AtomicU64,
    pub(crate) raced: AtomicU64,
    pub(crate) is_racing: AtomicBool,
    pub(crate) is_over: AtomicBool,
    /// Each player holds it during a call, and a fault takes it whole to come between calls.
    pub(crate) between_calls: RwLock<()>,
    /// Whether the database may be about to lose what is written now.
    pub(crate) is_at_risk: AtomicBool,
    /// How often it has lost writes.
    pub(crate) losses: AtomicU64,
}

pub(crate) struct Line {
    channels: Vec<Channel>,
    /// Whether both replicas must give its calls the same reply.
    pub(crate) can_race: bool,
    pub(crate) shared: Arc<Shared>,
}

impl Line {
    pub(crate) fn new(ports: &[u16], shared: Arc<Shared>) -> Result<Self> {
        let connect = |port| Ok(Endpoint::new(format!("http://127.0.0.1:{port}"))?.connect_lazy());
        Ok(Self {
            channels: ports.iter().map(connect).collect::<Result<_>>()?,
            can_race: true,
            shared,
        })
    }

    pub(crate) async fn insist<
        T: PartialEq + Debug,
        F: Future<Output = Result<Response<T>, Status>>,
    >(
        &self,
        call: impl Fn(Channel) -> F,
    ) -> Result<T> {
        let (start, mut time_limit) = (Instant::now(), FIRST_TIMEOUT);
        while start.elapsed() < WAIT_TIMEOUT {
            let first = rand::random_range(0..2);
            let ask = |replica: usize| verdict(call(self.channels[replica].clone()), time_limit);
            let reply = if self.can_race && self.shared.is_racing.load(SeqCst) {
                self.shared.raced.fetch_add(1, SeqCst);
                let (one, other) = tokio::try_join!(ask(first), ask(1 - first))?;
                ensure!(
                    one.is_none() || other.is_none() || one == other,
                    "a race gave {one:?} and {other:?}"
                );
                one.or(other)
            } else {
                ask(first).await?
            };
            if let Some(reply) = reply {
                self.shared.answered.fetch_add(1, SeqCst);
                return Ok(reply);
            }
            self.shared.retried.fetch_add(1, SeqCst);
            time_limit += FIRST_TIMEOUT / 4;
            sleep(Duration::from_millis(10)).await;
        }
        bail!("a request was never answered")
    }
}

/// `None` if the call should be made again. Any refusal but UNAVAILABLE is a failure.
async fn verdict<T>(
    call: impl Future<Output = Result<Response<T>, Status>>,
    time_limit: Duration,
) -> Result<Option<T>> {
    match timeout(time_limit, call).await {
        Ok(Ok(reply)) => Ok(Some(reply.into_inner())),
        // Only the server's own errors have a reason.
        Ok(Err(status))
            if status.get_details_error_info().is_some()
                && status.code() != tonic::Code::Unavailable =>
        {
            Err(status.into())
        }
        _ => Ok(None),
    }
}
