//! Connection URLs as hosted databases hand them out. The driver knows most of libpq's
//! parameters; the rest are taken out here.

use std::env;
use std::error::Error as _;
use std::time::Duration;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use url::form_urlencoded;

use super::tls::{Check, Tls};
use crate::Error;

/// Meant for other drivers and poolers, and with no bearing on safety.
const IGNORED: [&str; 6] =
    ["pgbouncer", "supa", "connection_limit", "pool_timeout", "uselibpqcompat", "client_encoding"];

pub(super) fn parse(url: &str) -> Result<(Config, Tls), Error> {
    if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
        return Err(refused("it must start with postgres://; for SQLite, give a plain path"));
    }
    // Like the driver, take everything up to the first `@` for the user and the password.
    let host_start = url.find('@').unwrap_or(0);
    let query_start = url[host_start..].find('?').map_or(url.len(), |at| host_start + at);
    let (base, query) = url.split_at(query_start);

    let (mut tls, mut mode, mut kept) = (Tls::default(), None, Vec::new());
    for pair in query.trim_start_matches('?').split('&') {
        let literal = pair.replace('+', "%2B");
        let Some((key, value)) = form_urlencoded::parse(literal.as_bytes()).next() else {
            continue;
        };
        match &*key {
            "sslmode" => mode = Some(value.into_owned()),
            "ssl" if value == "true" => mode = Some("require".to_owned()),
            "sslrootcert" => tls.roots = Some(value.into_owned()),
            "sslcert" => tls.certificate = Some(value.into_owned()),
            "sslkey" => tls.key = Some(value.into_owned()),
            "schema" if value == "public" => {}
            key if IGNORED.contains(&key) => {}
            _ => kept.push(pair),
        }
    }

    let mut config: Config = format!("{base}?{}", kept.join("&"))
        .parse()
        .map_err(|error: tokio_postgres::Error| refused(error.source().unwrap_or(&error)))?;
    let (ssl_mode, check) = security(mode.as_deref(), tls.roots.as_deref())?;
    tls.check = check;
    config.ssl_mode(ssl_mode).keepalives_idle(Duration::from_secs(30));
    if config.get_application_name().is_none() {
        config.application_name("ninefold");
    }
    if let (None, Ok(password)) = (config.get_password(), env::var("PGPASSWORD")) {
        config.password(password);
    }
    Ok((config, tls))
}

/// As in libpq, naming a root certificate turns checking on.
fn security(mode: Option<&str>, roots: Option<&str>) -> Result<(SslMode, Check), Error> {
    let implied = match roots {
        None => Check::Nothing,
        Some("system") => Check::IssuerAndName,
        Some(_) => Check::Issuer,
    };
    Ok(match mode {
        Some("disable") => (SslMode::Disable, Check::Nothing),
        None | Some("allow" | "prefer") if roots.is_none() => (SslMode::Prefer, Check::Nothing),
        None | Some("allow" | "prefer" | "require") => (SslMode::Require, implied),
        // Any public authority will certify some name, so with those the name must count.
        Some("verify-ca") if implied == Check::Issuer => (SslMode::Require, Check::Issuer),
        Some("verify-ca" | "verify-full") => (SslMode::Require, Check::IssuerAndName),
        Some(_) => {
            return Err(refused("sslmode is disable, prefer, require, verify-ca or verify-full"));
        }
    })
}

fn refused(cause: impl std::fmt::Display) -> Error {
    Error::Refused(format!("the database URL is not usable: {cause}"))
}

/// The host and the database's name, unless a stray `@` may have put a password there.
pub(crate) fn describe_url(url: &str) -> Option<String> {
    let (config, _) = parse(url).ok().filter(|_| url.matches('@').count() <= 1)?;
    let host = match config.get_hosts().first()? {
        Host::Tcp(name) => name.clone(),
        #[cfg(unix)]
        Host::Unix(folder) => folder.display().to_string(),
    };
    let port = config.get_ports().first().unwrap_or(&5432);
    Some(format!("postgres://{host}:{port}/{}", config.get_dbname().unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_of_hosted_databases_parse() {
        for (query, mode, check) in [
            ("", SslMode::Prefer, Check::Nothing),
            ("?sslmode=require&channel_binding=require", SslMode::Require, Check::Nothing),
            (
                "?sslmode=require&supa=base-pooler.x&pgbouncer=true",
                SslMode::Require,
                Check::Nothing,
            ),
            ("?sslmode=verify-full&options=--cluster%3Da", SslMode::Require, Check::IssuerAndName),
            ("?sslrootcert=system", SslMode::Require, Check::IssuerAndName),
            ("?sslmode=require&sslrootcert=ca.pem", SslMode::Require, Check::Issuer),
            ("?sslmode=verify-ca", SslMode::Require, Check::IssuerAndName),
            ("?sslmode=disable", SslMode::Disable, Check::Nothing),
        ] {
            let url = format!("postgresql://me:a%40b?c@db.example:6543/games{query}");
            let (config, tls) = parse(&url).unwrap();
            assert_eq!((config.get_ssl_mode(), tls.check), (mode, check), "{query}");
            assert_eq!(config.get_password(), Some(&b"a@b?c"[..]));
            assert_eq!(describe_url(&url).unwrap(), "postgres://db.example:6543/games");
        }
    }

    #[test]
    fn refusals_never_quote_the_password() {
        for url in [
            "mysql://me:secret@db.example/games",
            "host=db.example password=secret",
            "postgres://me:secret@db.example:port/games",
            "postgres://me:secret@db.example/games?sslmode=verify",
            "postgres://me:secret@db.example/games?colour=red",
        ] {
            let error = parse(url).unwrap_err().to_string();
            assert!(error.contains("not usable") && !error.contains("secret"), "{error}");
            assert_eq!(describe_url(url), None);
        }
        assert_eq!(describe_url("postgres://me:se@cret@db.example/games"), None);
    }
}
