//! Accepting connections, and closing them.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto::Builder;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tracing::{debug, warn};

use super::Router;

const STREAMS_PER_CONNECTION: u32 = 1024;
/// For a TLS handshake, and then for the first request. It stops silent peers taking every place.
const OPENING_TIME: Duration = Duration::from_secs(30);
const PING_INTERVAL: Duration = Duration::from_secs(60);
/// Longer than load balancers keep an idle HTTP/1 connection, so that they close it first.
const HTTP1_IDLE_TIME: Duration = Duration::from_secs(120);
/// For the last replies to leave, once no call is in flight.
const LINGER: Duration = Duration::from_millis(500);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) struct Connections {
    router: Arc<Router>,
    tls: Option<TlsAcceptor>,
    most: u32,
    places: Arc<Semaphore>,
    closing: CancellationToken,
}

impl Connections {
    pub(crate) fn new(router: Arc<Router>, tls: Option<TlsAcceptor>, most: u32) -> Self {
        let places = Arc::new(Semaphore::new(most as usize));
        Self { router, tls, most, places, closing: CancellationToken::new() }
    }

    /// Never ends. A connection past the limit is closed at once, which clients retry.
    pub(crate) async fn accept(&self, listener: TcpListener) {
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
                warn!(limit = self.most, "refusing connections");
            }
            was_full = place.is_err();
            if let Ok(place) = place {
                let connections = self.clone();
                tokio::spawn(async move {
                    if let Err(error) = connections.open(stream).await {
                        debug!(%error, "a connection failed");
                    }
                    drop(place);
                });
            }
        }
    }

    /// Tells clients to leave, and waits for the calls in flight. Idle clients and health watchers
    /// may never hang up, so they are not waited for.
    pub(crate) async fn drain(&self, deadline: Duration) {
        self.closing.cancel();
        let drained = async {
            // Calls that were sent before the client heard of it are still served.
            sleep(LINGER).await;
            self.router.gate.close().await;
            sleep(LINGER).await;
        };
        tokio::select! {
            _ = self.places.acquire_many(self.most) => {}
            () = drained => {}
            () = sleep(deadline) => warn!("stopping with connections still busy"),
        }
    }

    async fn open(&self, stream: TcpStream) -> Result<(), tower::BoxError> {
        stream.set_nodelay(true)?;
        match &self.tls {
            Some(tls) => self.serve(timeout(OPENING_TIME, tls.accept(stream)).await??).await,
            None => self.serve(stream).await,
        }
    }

    async fn serve(
        &self,
        stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    ) -> Result<(), tower::BoxError> {
        let has_called = AtomicBool::new(false);
        let service = service_fn(|request: http::Request<Incoming>| {
            has_called.store(true, Ordering::Relaxed);
            let router = Arc::clone(&self.router);
            async move { Ok::<_, Infallible>(router.answer(request.map(Body::new)).await) }
        });
        let builder = protocols();
        let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
        let is_silent = async {
            sleep(OPENING_TIME).await;
            !has_called.load(Ordering::Relaxed)
        };
        tokio::select! {
            result = &mut connection => result,
            true = is_silent => {
                connection.as_mut().graceful_shutdown();
                timeout(OPENING_TIME, connection).await?
            }
            () = self.closing.cancelled() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    }
}

fn protocols() -> Builder<TokioExecutor> {
    let mut builder = Builder::new(TokioExecutor::new());
    builder.http1().timer(TokioTimer::new()).header_read_timeout(HTTP1_IDLE_TIME);
    builder
        .http2()
        .timer(TokioTimer::new())
        .max_concurrent_streams(STREAMS_PER_CONNECTION)
        .keep_alive_interval(PING_INTERVAL);
    builder
}
