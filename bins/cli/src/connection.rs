//! Reaching a server, without giving its token away.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::builder::BoolishValueParser;
use humantime::parse_duration;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Identity, Uri};

const CALL_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(next_help_heading = "Connection")]
pub(crate) struct Connection {
    /// The server's URL, or its host and port. With a token, a host beyond loopback gets TLS
    #[arg(
        long,
        env = "NINEFOLD_SERVER",
        value_name = "URL",
        default_value = "http://127.0.0.1:50051"
    )]
    pub(crate) server: String,
    /// A bearer token. Use the variable: other users can read flags
    #[arg(long, env = "NINEFOLD_TOKEN", hide_env_values = true)]
    pub(crate) token: Option<String>,
    /// Send the token beyond loopback without TLS, because a proxy or a mesh encrypts the traffic
    #[arg(long, env = "NINEFOLD_ALLOW_PLAINTEXT", value_parser = BoolishValueParser::new())]
    allow_plaintext: bool,
    /// The PEM authority of the server's certificate [default: the system's]
    #[arg(long, value_name = "FILE")]
    tls_ca: Option<PathBuf>,
    /// A PEM client certificate
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// Its PEM private key
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// How long to keep trying while the server is starting or has no puzzle yet
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_duration)]
    pub(crate) wait: Duration,
}

impl Connection {
    pub(crate) fn channel(&self) -> anyhow::Result<Channel> {
        let (scheme, address) = self.server.split_once("://").unwrap_or(("", &self.server));
        let url = |scheme| format!("{scheme}://{address}").parse::<Uri>();
        let plain = url("http").context("--server is not a URL")?;
        let exposes_token = self.token.is_some() && !self.allow_plaintext && !is_loopback(&plain);
        let has_certificates = self.tls_ca.is_some() || self.tls_cert.is_some();
        let uses_tls = match scheme.to_lowercase().as_str() {
            "https" | "grpcs" => true,
            "http" | "grpc" => false,
            "" => has_certificates || exposes_token,
            _ => bail!(
                "--server begins with https://, http://, grpcs:// or grpc://, or is a host and port"
            ),
        };
        let endpoint = if uses_tls {
            Endpoint::from(url("https")?).tls_config(self.tls()?).context("cannot set up TLS")?
        } else {
            ensure!(!has_certificates, "certificates need a --server that begins with https://");
            ensure!(
                !exposes_token,
                "the token would travel unencrypted: use https://, or --allow-plaintext if a proxy \
                 or a mesh encrypts the traffic"
            );
            Endpoint::from(plain)
        };
        Ok(endpoint.connect_timeout(CALL_TIMEOUT).timeout(CALL_TIMEOUT).connect_lazy())
    }

    fn tls(&self) -> anyhow::Result<ClientTlsConfig> {
        let read = |path: &Path| {
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
        };
        let tls = match &self.tls_ca {
            Some(path) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(read(path)?)),
            None => ClientTlsConfig::new().with_native_roots(),
        };
        Ok(match (&self.tls_cert, &self.tls_key) {
            (Some(chain), Some(key)) => tls.identity(Identity::from_pem(read(chain)?, read(key)?)),
            _ => tls,
        })
    }
}

fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    let address = host.parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|it| it.to_canonical().is_loopback())
}
