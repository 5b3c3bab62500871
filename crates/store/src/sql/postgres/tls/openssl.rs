//! It is OpenSSL's, as libpq's is, so that a certificate which psql accepts is accepted here.
//! rustls refuses many of those, such as the ones that PostgreSQL's manual has people make.

use std::fmt::Display;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use openssl::error::ErrorStack;
use openssl::nid::Nid;
use openssl::pkey::PKey;
use openssl::ssl::{
    SslConnector, SslConnectorBuilder, SslFiletype, SslMethod, SslVerifyMode, SslVersion,
};
use openssl::x509::store::{X509Lookup, X509StoreBuilder};
use openssl::x509::verify::X509VerifyFlags;
use openssl::x509::{X509, X509Ref, X509StoreContextRef};
use postgres_openssl::{MakeTlsConnector, set_postgresql_alpn};
use tokio_postgres::config::SslMode;

use crate::Error;
use crate::sql::postgres::parameters::{Parameters, refused};

pub(in crate::sql::postgres) type TlsConnector = MakeTlsConnector;

/// OpenSSL's `X509_V_ERR_IP_ADDRESS_MISMATCH`.
const ADDRESS_MISMATCH: i32 = 64;

/// What is checked of the server's certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Check {
    Nothing,
    Issuer,
    IssuerAndName,
}

pub(super) fn configure(
    parameters: &Parameters,
    mode: &str,
) -> Result<(SslMode, TlsConnector), Error> {
    let insists = !matches!(mode, "disable" | "allow" | "prefer");
    let named = parameters.get("sslrootcert").map(PathBuf::from);
    let roots = named.or_else(|| usual_file("root.crt").filter(|_| insists));
    let (mode, check) = security(mode, roots.as_deref())?;

    let mut builder = SslConnector::builder(SslMethod::tls_client())?;
    builder.set_min_proto_version(
        version(parameters, "ssl_min_protocol_version")?.or(Some(SslVersion::TLS1_2)),
    )?;
    builder.set_max_proto_version(version(parameters, "ssl_max_protocol_version")?)?;
    set_postgresql_alpn(&mut builder)?;
    match check {
        Check::Nothing => builder.set_verify(SslVerifyMode::NONE),
        _ => trust(&mut builder, roots.as_deref(), parameters)?,
    }
    if mode != SslMode::Disable {
        identify(&mut builder, parameters)?;
    }

    let sends_name = parameters.get("sslsni") != Some("0");
    let mut connector = MakeTlsConnector::new(builder.build());
    connector.set_callback(move |session, host| {
        session.set_use_server_name_indication(sends_name);
        session.set_verify_hostname(check == Check::IssuerAndName);
        if check == Check::IssuerAndName && host.parse::<IpAddr>().is_ok() {
            let address = host.to_owned();
            let verify = move |is_valid, found: &mut X509StoreContextRef| {
                let is_named = found.current_cert().is_some_and(|leaf| spells(leaf, &address));
                is_valid || found.error().as_raw() == ADDRESS_MISMATCH && is_named
            };
            session.set_verify_callback(SslVerifyMode::PEER, verify);
        }
        Ok(())
    });
    Ok((mode, connector))
}

/// As in libpq, having a root certificate turns checking on.
fn security(mode: &str, roots: Option<&Path>) -> Result<(SslMode, Check), Error> {
    let implied = match roots {
        None => Check::Nothing,
        // Any public authority will certify some name, so with those the name must count.
        Some(roots) if roots == "system" => Check::IssuerAndName,
        Some(_) => Check::Issuer,
    };
    Ok(match mode {
        "disable" => (SslMode::Disable, Check::Nothing),
        "allow" | "prefer" if implied != Check::IssuerAndName => (SslMode::Prefer, implied),
        "allow" | "prefer" | "require" => (SslMode::Require, implied),
        "verify-ca" if implied == Check::Issuer => (SslMode::Require, Check::Issuer),
        "verify-ca" | "verify-full" => (SslMode::Require, Check::IssuerAndName),
        _ => {
            return Err(refused("sslmode is disable, prefer, require, verify-ca or verify-full"));
        }
    })
}

fn trust(
    builder: &mut SslConnectorBuilder,
    roots: Option<&Path>,
    parameters: &Parameters,
) -> Result<(), Error> {
    let mut store = X509StoreBuilder::new()?;
    match roots.filter(|&roots| roots != "system") {
        None => store.set_default_paths()?,
        Some(path) => certificates(path)?.into_iter().try_for_each(|root| store.add_cert(root))?,
    }
    // Whatever the file holds is trusted, be it an intermediate authority.
    let mut flags = X509VerifyFlags::PARTIAL_CHAIN;
    let revoked = X509VerifyFlags::CRL_CHECK | X509VerifyFlags::CRL_CHECK_ALL;
    if let Some(path) = file(parameters, "sslcrl", "root.crl") {
        let loaded = store.add_lookup(X509Lookup::file())?.load_crl_file(&path, SslFiletype::PEM);
        loaded.map_err(|_| unusable(&path, "it is no PEM list of revoked certificates"))?;
        flags |= revoked;
    }
    if let Some(folder) = parameters.get("sslcrldir") {
        store.add_lookup(X509Lookup::hash_dir())?.add_dir(folder, SslFiletype::PEM)?;
        flags |= revoked;
    }
    store.set_flags(flags)?;
    builder.set_cert_store(store.build());
    Ok(())
}

/// Takes the client's own certificate, if it has one.
fn identify(builder: &mut SslConnectorBuilder, parameters: &Parameters) -> Result<(), Error> {
    let chain = file(parameters, "sslcert", "postgresql.crt");
    let (chain, path) = match (chain, file(parameters, "sslkey", "postgresql.key")) {
        (Some(chain), Some(key)) => (chain, key),
        (None, _) if parameters.get("sslkey").is_none() => return Ok(()),
        _ => return Err(refused("sslcert and sslkey go together")),
    };
    certificates(&chain)?;
    builder.set_certificate_chain_file(&chain).map_err(|error| unusable(&chain, error))?;
    let pem = std::fs::read(&path).map_err(|error| unusable(&path, error))?;
    let password = parameters.get("sslpassword").unwrap_or_default();
    let key = PKey::private_key_from_pem_passphrase(&pem, password.as_bytes());
    let key = key.map_err(|_| unusable(&path, "it is no PEM key, or it needs sslpassword"))?;
    builder.set_private_key(&key).map_err(|_| unusable(&path, "it is not the key of sslcert"))
}

/// Whether a certificate that lists no IP address has this one as a name, which libpq accepts.
fn spells(certificate: &X509Ref, address: &str) -> bool {
    let others = certificate.subject_alt_names();
    let others = || others.iter().flatten();
    let common = certificate.subject_name().entries_by_nid(Nid::COMMONNAME).next();
    others().all(|name| name.ipaddress().is_none())
        && (others().any(|name| name.dnsname() == Some(address))
            || common.is_some_and(|name| name.data().as_slice() == address.as_bytes()))
}

fn version(parameters: &Parameters, name: &str) -> Result<Option<SslVersion>, Error> {
    match parameters.get(name).map(str::to_lowercase).as_deref() {
        None => Ok(None),
        Some("tlsv1" | "tlsv1.1" | "tlsv1.2") => Ok(Some(SslVersion::TLS1_2)),
        Some("tlsv1.3") => Ok(Some(SslVersion::TLS1_3)),
        Some(_) => Err(refused(format!("{name} is TLSv1.2 or TLSv1.3"))),
    }
}

fn file(parameters: &Parameters, name: &str, usual: &str) -> Option<PathBuf> {
    parameters.get(name).map(PathBuf::from).or_else(|| usual_file(usual))
}

fn usual_file(name: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".postgresql").join(name)).filter(|path| path.is_file())
}

fn certificates(path: &Path) -> Result<Vec<X509>, Error> {
    let pem = std::fs::read(path).map_err(|error| unusable(path, error))?;
    let all = X509::stack_from_pem(&pem).ok().filter(|all| !all.is_empty());
    all.ok_or_else(|| unusable(path, "it holds no PEM certificate"))
}

fn unusable(path: &Path, cause: impl Display) -> Error {
    Error::Refused(format!("cannot use {}: {cause}", path.display()))
}

impl From<ErrorStack> for Error {
    fn from(error: ErrorStack) -> Self {
        Self::Refused(format!("cannot set up TLS: {error}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_checks_at_least_what_libpq_does() {
        for (mode, roots, expected) in [
            ("prefer", None, (SslMode::Prefer, Check::Nothing)),
            ("prefer", Some("ca.pem"), (SslMode::Prefer, Check::Issuer)),
            ("prefer", Some("system"), (SslMode::Require, Check::IssuerAndName)),
            ("disable", Some("ca.pem"), (SslMode::Disable, Check::Nothing)),
            ("require", None, (SslMode::Require, Check::Nothing)),
            ("require", Some("ca.pem"), (SslMode::Require, Check::Issuer)),
            ("verify-ca", Some("ca.pem"), (SslMode::Require, Check::Issuer)),
            ("verify-ca", None, (SslMode::Require, Check::IssuerAndName)),
            ("verify-full", Some("ca.pem"), (SslMode::Require, Check::IssuerAndName)),
        ] {
            assert_eq!(security(mode, roots.map(Path::new)), Ok(expected), "{mode:?} {roots:?}");
        }
    }
}
