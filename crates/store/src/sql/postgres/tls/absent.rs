//! For a build without OpenSSL, which refuses any connection that must be encrypted.

use tokio_postgres::NoTls;
use tokio_postgres::config::SslMode;

use crate::Error;
use crate::sql::postgres::parameters::{Parameters, refused};

pub(in crate::sql::postgres) type TlsConnector = NoTls;

pub(super) fn configure(_: &Parameters, mode: &str) -> Result<(SslMode, TlsConnector), Error> {
    match mode {
        "disable" | "allow" | "prefer" => Ok((SslMode::Disable, NoTls)),
        _ => Err(refused(format!(
            "sslmode={mode} needs TLS, and this program was built without the feature \
             postgres-tls; install OpenSSL's headers and pkg-config, and build it again"
        ))),
    }
}
