//! A plain HTTP port for Prometheus and for probes.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode};
use hyper_util::rt::TokioIo;
use ninefold_store::Store;
use prometheus_client::encoding::text::encode;
use prometheus_client::registry::Registry;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::Readiness;

const CONNECTIONS: usize = 64;
/// Each connection serves one request, within this time.
const CONNECTION_TIME: Duration = Duration::from_secs(10);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
const OPENMETRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Where to serve metrics.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Logs and metrics")]
pub struct MonitorOptions {
    /// Serve /metrics, /livez and /readyz here, with no token or TLS
    #[arg(long, env = "NINEFOLD_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<SocketAddr>,
}

/// What the port reports on.
#[derive(Debug)]
pub struct Monitor {
    /// The process's metrics.
    pub registry: Registry,
    readiness: Readiness,
}

impl Monitor {
    /// Has the store's metrics so far.
    pub fn new(store: &Store, readiness: &Readiness) -> Self {
        let mut registry = Registry::with_prefix("ninefold");
        store.register(&mut registry);
        Self { registry, readiness: readiness.clone() }
    }

    /// Serves in the background, if the options name an address.
    pub async fn start(self, options: &MonitorOptions) -> anyhow::Result<()> {
        let Some(address) = options.metrics_listen else { return Ok(()) };
        let listener = TcpListener::bind(address).await;
        let listener = listener.with_context(|| format!("cannot serve metrics on {address}"))?;
        tracing::info!(address = %listener.local_addr()?, "serving metrics");
        self.spawn(listener);
        Ok(())
    }

    /// It is no `async fn`, so hyper is compiled here once, and not in each program.
    fn spawn(self, listener: TcpListener) {
        tokio::spawn(Arc::new(self).accept(listener));
    }

    async fn accept(self: Arc<Self>, listener: TcpListener) {
        let places = Arc::new(Semaphore::new(CONNECTIONS));
        while let Ok(place) = Arc::clone(&places).acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                sleep(ACCEPT_PAUSE).await;
                continue;
            };
            let monitor = Arc::clone(&self);
            tokio::spawn(async move {
                drop(timeout(CONNECTION_TIME, monitor.serve(stream)).await);
                drop(place);
            });
        }
    }

    async fn serve(&self, stream: TcpStream) -> hyper::Result<()> {
        let service =
            service_fn(
                |request| async move { Ok::<_, Infallible>(self.answer(request.uri().path())) },
            );
        http1::Builder::new()
            .keep_alive(false)
            .serve_connection(TokioIo::new(stream), service)
            .await
    }

    fn answer(&self, path: &str) -> Response<String> {
        let plain = |status, text: &str| (status, "text/plain", format!("{text}\n"));
        let mut metrics = String::new();
        let (status, content_type, body) = match path {
            "/metrics" => match encode(&mut metrics, &self.registry) {
                Ok(()) => (StatusCode::OK, OPENMETRICS, metrics),
                Err(_) => plain(StatusCode::INTERNAL_SERVER_ERROR, "cannot encode the metrics"),
            },
            "/livez" => plain(StatusCode::OK, "ok"),
            "/readyz" => match self.readiness.obstacle() {
                None => plain(StatusCode::OK, "ok"),
                Some(obstacle) => plain(StatusCode::SERVICE_UNAVAILABLE, obstacle),
            },
            _ => plain(StatusCode::NOT_FOUND, "try /metrics, /livez or /readyz"),
        };
        let mut response = Response::new(body);
        *response.status_mut() = status;
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
        response
    }
}
