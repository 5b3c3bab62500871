//! Ninefold's service: gRPC, gRPC-Web and JSON on one port. This crate is internal: its API may
//! change in any release.

mod api;
mod error;
mod options;
mod transport;
mod upkeep;
mod wire;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use ninefold_store::Store;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;

use crate::api::Api;
pub use crate::options::ServiceOptions;
use crate::options::ShowPage;
use crate::transport::{Connections, Gate, Methods, Metrics, Origins, Router, Tokens};

/// Health needs no token and takes no place among the calls, so its requests must be small.
const MAX_HEALTH_BYTES: usize = 1024;

/// Why the settings cannot be used. No message holds a token or a key.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// A file is missing, or does not hold what it should.
    #[error("cannot use {}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A list of tokens is empty or malformed.
    #[error("{0}")]
    Tokens(String),
    /// Anyone on the network could call.
    #[error(
        "{0} is not a loopback address, and callers are not checked: set tokens \
         (--game-token-file, --admin-token-file), --tls-client-ca, or --allow-unauthenticated"
    )]
    Unprotected(SocketAddr),
    /// The descriptors that are built into the program cannot be read.
    #[error("the API's descriptors are damaged: {0}")]
    Descriptors(String),
}

/// A service whose settings have been checked and whose files have been read.
pub struct Server {
    options: ServiceOptions,
    tokens: Tokens,
    tls: Option<TlsAcceptor>,
    methods: Methods,
    metrics: Metrics,
    has_page: bool,
}

impl Server {
    /// Checks that the options are fit for serving on this address.
    pub fn new(options: &ServiceOptions, address: SocketAddr) -> Result<Self, SetupError> {
        let (access, is_loopback) = (&options.access, address.ip().to_canonical().is_loopback());
        let tokens = Tokens::load(access)?;
        let is_guarded = !tokens.is_empty() || access.tls_client_ca.is_some();
        if !(is_loopback || is_guarded || access.allow_unauthenticated) {
            return Err(SetupError::Unprotected(address));
        }
        let (page, metrics) = (options.browsers.page, Metrics::new());
        tokens.report();
        Ok(Self {
            options: options.clone(),
            tokens,
            tls: transport::tls_acceptor(access)?,
            methods: Methods::load(&metrics)?,
            metrics,
            has_page: page == ShowPage::Always || (page == ShowPage::Loopback && is_loopback),
        })
    }

    /// The page's URL, if there is a page.
    pub fn page_url(&self, address: SocketAddr) -> Option<String> {
        let scheme = if self.tls.is_some() { "https" } else { "http" };
        self.has_page.then(|| format!("{scheme}://{address}/"))
    }

    /// Adds the metrics of calls.
    pub fn register(&self, registry: &mut Registry) {
        self.metrics.register(registry);
    }

    /// Serves until `shutdown` ends, and then lets the calls in flight finish.
    pub async fn run(
        self,
        store: &Store,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> Result<(), SetupError> {
        let ServiceOptions { browsers, games, limits, .. } = self.options;
        let (health, health_service) = tonic_health::server::health_reporter();
        let health_service = health_service.max_decoding_message_size(MAX_HEALTH_BYTES);
        upkeep::report_started(&health).await;
        let routes = Api::routes(store.clone(), &limits, games.daily_days_ahead);
        let trusts_any_host = self.tls.is_some() || !self.tokens.is_empty();
        let router = Arc::new(Router {
            routes: transport::with_reflection(routes.add_service(health_service))?.prepare(),
            methods: self.methods,
            gate: Gate::new(self.tokens, limits.max_calls),
            origins: Origins { named: browsers.cors_origins, trusts_any_host },
            has_page: self.has_page,
        });
        let connections = Connections::new(Arc::clone(&router), self.tls, limits.max_connections);

        tokio::select! {
            () = connections.accept(listener) => {}
            () = upkeep::follow_database(store, &health) => {}
            () = upkeep::sweep(store, games.retention()) => {}
            () = shutdown => {}
        }
        upkeep::report(&health, false).await;
        connections.drain(limits.drain_time).await;
        Ok(())
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").finish_non_exhaustive()
    }
}
