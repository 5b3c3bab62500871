//! TLS to the database.

#[cfg_attr(feature = "postgres-tls", path = "openssl.rs")]
#[cfg_attr(not(feature = "postgres-tls"), path = "absent.rs")]
mod library;

use tokio_postgres::config::SslMode;

pub(super) use self::library::TlsConnector;
use self::library::configure;
use super::parameters::Parameters;
use crate::Error;

/// How to secure the connections to one host.
pub(super) struct Tls {
    pub(super) mode: SslMode,
    pub(super) connector: TlsConnector,
    is_strict_by_default: bool,
}

impl Tls {
    /// Unlike libpq, this sends no password over a network to a server that it has not verified,
    /// unless `sslmode` says so.
    pub(super) fn new(
        parameters: &Parameters,
        is_socket: bool,
        is_loopback: bool,
    ) -> Result<Self, Error> {
        let is_local = is_socket || is_loopback;
        let mode = match sslmode(parameters, is_local) {
            // Like libpq, never ask for TLS on a socket, which no network can overhear.
            "allow" | "prefer" | "require" | "verify-ca" | "verify-full" if is_socket => "disable",
            mode => mode,
        };
        let (mode, connector) = configure(parameters, mode)?;
        let is_strict_by_default = !is_local && parameters.get("sslmode").is_none();
        Ok(Self { mode, connector, is_strict_by_default })
    }

    /// Adds the cure to a failure that the default has caused.
    pub(super) fn explain(&self, error: Error) -> Error {
        match error {
            Error::Unavailable(cause) if self.is_strict_by_default && cause.contains("TLS") => {
                Error::Unavailable(format!(
                    "{cause}; beyond loopback the default is sslmode=verify-full: give the URL the \
                     server's authority as sslrootcert=FILE, or ask for less with sslmode=verify-ca, \
                     sslmode=require (not verified) or sslmode=disable (not encrypted)"
                ))
            }
            other => other,
        }
    }
}

fn sslmode(parameters: &Parameters, is_local: bool) -> &str {
    match parameters.get("sslmode").unwrap_or(if is_local { "prefer" } else { "verify-full" }) {
        "disable" | "allow" | "prefer" if parameters.insists_on_tls => "require",
        mode => mode,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_mode_depends_on_where_the_host_is() {
        for (query, local, remote) in [
            ("", "prefer", "verify-full"),
            ("sslrootcert=ca.pem", "require", "verify-full"),
            ("sslrootcert=ca.pem&sslmode=prefer", "require", "require"),
            ("sslrootcert=ca.pem&sslmode=disable", "disable", "disable"),
            ("sslmode=prefer", "prefer", "prefer"),
        ] {
            let parameters = Parameters::of_url(&format!("postgres://db?{query}")).unwrap();
            let parameters = parameters.with_variables(|_| None).unwrap();
            assert_eq!(
                [true, false].map(|is_local| sslmode(&parameters, is_local)),
                [local, remote]
            );
        }
    }
}
