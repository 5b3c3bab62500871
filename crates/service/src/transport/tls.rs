use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use tokio_rustls::TlsAcceptor;

use crate::SetupError;
use crate::options::Access;

/// Reads the certificates, if the options name any.
pub(super) fn acceptor(access: &Access) -> Result<Option<TlsAcceptor>, SetupError> {
    let (Some(chain), Some(key)) = (&access.tls_cert, &access.tls_key) else { return Ok(None) };
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let clients = match &access.tls_client_ca {
        None => WebPkiClientVerifier::no_client_auth(),
        Some(path) => {
            let mut roots = RootCertStore::empty();
            for certificate in certificates(path)? {
                roots.add(certificate).map_err(fault(path))?;
            }
            WebPkiClientVerifier::builder_with_provider(Arc::new(roots), Arc::clone(&provider))
                .build()
                .map_err(fault(path))?
        }
    };
    let pem = std::fs::read(key).map_err(fault(key))?;
    // The parser's own message may quote the key.
    let private = PrivateKeyDer::from_pem_slice(&pem).or(Err("it holds no unencrypted PEM key"));
    let mut config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(fault(chain))?
        .with_client_cert_verifier(clients)
        .with_single_cert(certificates(chain)?, private.map_err(fault(key))?)
        .map_err(fault(key))?;
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    Ok(Some(Arc::new(config).into()))
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, SetupError> {
    let all = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let all = Some(all.map_err(fault(path))?).filter(|all| !all.is_empty());
    all.ok_or("it holds no PEM certificate").map_err(fault(path))
}

fn fault<E: Display>(path: &Path) -> impl Fn(E) -> SetupError {
    |cause| SetupError::File { path: path.to_owned(), cause: cause.to_string() }
}
