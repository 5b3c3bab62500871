//! Accepting connections, and closing them all.

use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{debug, warn};

use super::connection::{self, LINGER};
use super::{Budget, Credentials, Router};
use crate::options::Limits;

const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// What the connections share.
pub(crate) struct Connections {
    pub(super) router: Router,
    pub(super) credentials: Arc<Credentials>,
    pub(super) budget: Arc<Budget>,
    pub(super) limits: Limits,
    /// From the end of their headers until they are answered.
    pub(super) requests: TaskTracker,
    /// The server will stop soon.
    pub(super) leaving: CancellationToken,
    /// It takes no more requests.
    pub(super) closing: CancellationToken,
    places: Arc<Semaphore>,
}

impl Connections {
    pub(crate) fn new(
        router: Router,
        credentials: Arc<Credentials>,
        budget: Arc<Budget>,
        limits: Limits,
    ) -> Arc<Self> {
        Arc::new(Self {
            router,
            credentials,
            budget,
            requests: TaskTracker::new(),
            leaving: CancellationToken::new(),
            closing: CancellationToken::new(),
            places: Arc::new(Semaphore::new(limits.max_connections as usize)),
            limits,
        })
    }

    /// Never ends. A connection past the limit is closed at once, which clients retry.
    pub(crate) async fn accept(self: &Arc<Self>, listener: TcpListener) {
        let mut was_full = false;
        loop {
            let stream = match listener.accept().await {
                Ok((stream, _)) => stream,
                Err(error) => {
                    warn!(%error, "cannot accept a connection");
                    sleep(ACCEPT_PAUSE).await;
                    continue;
                }
            };
            let place = Arc::clone(&self.places).try_acquire_owned();
            if place.is_err() && !was_full {
                warn!(limit = self.limits.max_connections, "refusing connections");
            }
            was_full = place.is_err();
            if let Ok(place) = place {
                let connections = Arc::clone(self);
                tokio::spawn(async move {
                    if let Err(error) = connection::open(connections, stream).await {
                        debug!(%error, "a connection failed");
                    }
                    drop(place);
                });
            }
        }
    }

    /// Goes on serving while balancers notice that the server is not ready.
    pub(crate) async fn give_notice(&self) {
        self.leaving.cancel();
        sleep(self.limits.drain_delay).await;
    }

    /// Tells clients to leave, and waits for the calls in flight. Idle clients and health watchers
    /// may never hang up, so they are not waited for.
    pub(crate) async fn drain(&self) {
        self.closing.cancel();
        let drained = async {
            // Calls that were sent before the client heard of it are still served.
            sleep(LINGER).await;
            self.requests.close();
            self.requests.wait().await;
            sleep(LINGER).await;
        };
        tokio::select! {
            _ = self.places.acquire_many(self.limits.max_connections) => {}
            () = drained => {}
            () = sleep(self.limits.drain_time) => warn!("stopping with connections still busy"),
        }
    }
}
