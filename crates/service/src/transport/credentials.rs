//! The tokens and certificates in force, which can be read again while the server runs.

use std::sync::Arc;

use parking_lot::{RwLock, RwLockReadGuard};
use tokio_rustls::TlsAcceptor;
use tracing::{error, info};

use super::tls;
use super::tokens::BearerTokens;
use crate::SetupError;
use crate::options::Access;

pub(crate) struct Credentials {
    sources: Access,
    tokens: RwLock<BearerTokens>,
    tls: RwLock<Option<TlsAcceptor>>,
}

impl Credentials {
    pub(crate) fn load(sources: &Access) -> Result<Arc<Self>, SetupError> {
        let (tokens, tls) = (BearerTokens::load(sources)?, tls::acceptor(sources)?);
        Ok(Arc::new(Self { sources: sources.clone(), tokens: tokens.into(), tls: tls.into() }))
    }

    /// Takes all of the files or none, so that a half-written one locks nobody out.
    pub(crate) fn reload(&self) {
        let read = || {
            Ok::<_, SetupError>((BearerTokens::load(&self.sources)?, tls::acceptor(&self.sources)?))
        };
        match read() {
            Ok((tokens, tls)) => {
                tokens.report();
                (*self.tokens.write(), *self.tls.write()) = (tokens, tls);
                info!("reloaded the tokens and certificates");
            }
            Err(error) => error!(%error, "keeping the tokens and certificates as they were"),
        }
    }

    pub(crate) fn tokens(&self) -> RwLockReadGuard<'_, BearerTokens> {
        self.tokens.read()
    }

    pub(crate) fn tls(&self) -> Option<TlsAcceptor> {
        self.tls.read().clone()
    }
}
