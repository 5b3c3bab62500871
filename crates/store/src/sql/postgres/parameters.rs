//! Connection parameters as libpq finds them: in the URL, or else in its environment variables.

use std::collections::HashMap;
use std::env;

use percent_encoding::percent_decode_str;

use crate::Error;

/// The parameters that are honoured, each with its variable if it has one.
const HONOURED: [(&str, Option<&str>); 32] = [
    ("host", Some("PGHOST")),
    ("hostaddr", Some("PGHOSTADDR")),
    ("port", Some("PGPORT")),
    ("dbname", Some("PGDATABASE")),
    ("user", Some("PGUSER")),
    ("password", Some("PGPASSWORD")),
    ("passfile", Some("PGPASSFILE")),
    ("options", Some("PGOPTIONS")),
    ("application_name", Some("PGAPPNAME")),
    ("fallback_application_name", None),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT")),
    ("tcp_user_timeout", None),
    ("keepalives", None),
    ("keepalives_idle", None),
    ("keepalives_interval", None),
    ("keepalives_count", None),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS")),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS")),
    ("channel_binding", Some("PGCHANNELBINDING")),
    ("gssencmode", Some("PGGSSENCMODE")),
    ("sslmode", Some("PGSSLMODE")),
    ("sslnegotiation", Some("PGSSLNEGOTIATION")),
    ("sslrootcert", Some("PGSSLROOTCERT")),
    ("sslcrl", Some("PGSSLCRL")),
    ("sslcrldir", Some("PGSSLCRLDIR")),
    ("sslcert", Some("PGSSLCERT")),
    ("sslkey", Some("PGSSLKEY")),
    ("sslpassword", None),
    ("sslsni", Some("PGSSLSNI")),
    ("ssl_min_protocol_version", Some("PGSSLMINPROTOCOLVERSION")),
    ("ssl_max_protocol_version", Some("PGSSLMAXPROTOCOLVERSION")),
    ("min_protocol_version", Some("PGMINPROTOCOLVERSION")),
];

/// Each of these can make libpq stricter, so to ignore one would be to connect where it refuses.
/// A parameter, its variable, and the cure.
const REFUSED: [(&str, &str, &str); 5] = [
    ("service", "PGSERVICE", "put the service's parameters in the URL"),
    ("requiressl", "PGREQUIRESSL", "use sslmode=require"),
    ("requirepeer", "PGREQUIREPEER", "guard the socket by its folder's permissions"),
    ("require_auth", "PGREQUIREAUTH", "channel_binding=require insists on SCRAM"),
    ("sslcertmode", "PGSSLCERTMODE", "name a certificate with sslcert, or name none"),
];

/// Meant for other drivers, for poolers or for Kerberos, or met by any value, and with no bearing on
/// safety.
const IGNORED: [&str; 11] = [
    "max_protocol_version",
    "pgbouncer",
    "supa",
    "connection_limit",
    "pool_timeout",
    "uselibpqcompat",
    "client_encoding",
    "sslcompression",
    "krbsrvname",
    "gsslib",
    "gssdelegation",
];

/// It has no `Debug`, as it holds passwords.
pub(super) struct Parameters {
    values: HashMap<&'static str, String>,
    /// Whoever names a root certificate in the URL means it to be checked, so plain text will not do.
    pub(super) insists_on_tls: bool,
}

impl Parameters {
    pub(super) fn read(url: &str) -> Result<Self, Error> {
        Self::of_url(url)?.with_variables(|name| env::var(name).ok())
    }

    /// As in libpq, an empty value is no value.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// The items of a parameter that has one for each host.
    pub(super) fn list(&self, name: &str) -> Vec<&str> {
        self.get(name).map_or(Vec::new(), |list| list.split(',').collect())
    }

    /// The grammar is `postgres://[user[:password]@][host[:port][,...]][/dbname][?name=value&...]`.
    pub(super) fn of_url(url: &str) -> Result<Self, Error> {
        let rest = url.strip_prefix("postgres://").or(url.strip_prefix("postgresql://"));
        let rest = rest.ok_or_else(|| {
            refused("it must start with postgres://; for SQLite, give a plain path")
        })?;
        // A password may hold a bare `/` or `?`, and the query a bare `@`.
        let reaches_query = |start: &str| {
            let query = start.split_once('/').and_then(|(_, path)| path.split_once('?'));
            query.is_some_and(|(_, query)| query.contains('='))
        };
        let credentials = rest.split_once('@').filter(|(start, _)| !reaches_query(start));
        let (credentials, rest) = credentials.unwrap_or(("", rest));
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (addresses, dbname) = rest.split_once('/').unwrap_or((rest, ""));
        let (hosts, ports): (Vec<_>, Vec<_>) = addresses.split(',').map(host_and_port).unzip();
        let (hosts, ports) = (hosts.join(","), ports.join(","));

        let mut parameters = Self { values: HashMap::new(), insists_on_tls: false };
        let parts = [("user", user), ("password", password), ("dbname", dbname)];
        for (name, value) in parts.into_iter().chain([("host", &*hosts), ("port", &*ports)]) {
            parameters.set(name, value)?;
        }
        let mut lists: HashMap<&str, Vec<&str>> = HashMap::new();
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match pair.split_once('=').ok_or_else(|| refused("a parameter has no `=`"))? {
                // Several hosts may be given by repeating these.
                (name @ ("host" | "hostaddr" | "port"), item) => {
                    lists.entry(name).or_default().push(item)
                }
                (name, value) => parameters.set(name, value)?,
            }
        }
        for (name, items) in lists {
            parameters.set(name, &items.join(","))?;
        }
        Ok(parameters)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let (name, value) = match (name, value) {
            ("ssl", "true") => ("sslmode", "require"),
            ("keepalives_retries", count) => ("keepalives_count", count),
            ("schema", "public") => return Ok(()),
            _ if IGNORED.contains(&name) => return Ok(()),
            other => other,
        };
        let (name, _) =
            HONOURED.iter().find(|known| known.0 == name).ok_or_else(|| unknown(name))?;
        let value = percent_decode_str(value).decode_utf8();
        self.values
            .insert(name, value.map_err(|_| refused(format!("{name} is not UTF-8")))?.into());
        Ok(())
    }

    pub(super) fn with_variables(
        mut self,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let variable = |name| variable(name).filter(|value| !value.is_empty());
        if let Some((_, name, cure)) = REFUSED.iter().find(|one| variable(one.1).is_some()) {
            return Err(Error::Refused(format!("{name} is not supported: unset it, and {cure}")));
        }
        self.insists_on_tls =
            self.get("sslrootcert").is_some() && self.get("sslmode") != Some("disable");
        for (name, its_variable) in HONOURED {
            if let (None, Some(value)) = (self.get(name), its_variable.and_then(variable)) {
                self.values.insert(name, value);
            }
        }
        Ok(self)
    }
}

fn host_and_port(address: &str) -> (&str, &str) {
    match address.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((ipv6, port)) => (ipv6, port.trim_start_matches(':')),
        None => address.split_once(':').unwrap_or((address, "")),
    }
}

fn unknown(name: &str) -> Error {
    let is_a_word = name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    refused(match REFUSED.iter().find(|one| one.0 == name) {
        Some((_, _, cure)) => format!("{name} is not supported: remove it, and {cure}"),
        None if name == "schema" => "for a schema, use options=-csearch_path%3DNAME".to_owned(),
        None if is_a_word => format!("{name} is not a known parameter: correct or remove it"),
        // It may be the end of a password.
        None => "a parameter is not known; in a password, write @ as %40".to_owned(),
    })
}

pub(super) fn refused(cause: impl std::fmt::Display) -> Error {
    Error::Refused(format!("the database URL is not usable: {cause}"))
}

/// The first host and the database's name, unless a stray `@` may have put a password there.
pub(crate) fn describe_url(url: &str) -> Option<String> {
    let parameters = Parameters::read(url).ok().filter(|_| url.matches('@').count() <= 1)?;
    let first = |name| parameters.list(name).first().copied().filter(|item| !item.is_empty());
    let port: u16 = first("port").map_or(Some(5432), |port| port.parse().ok())?;
    let (host, dbname) = (first("host").or(first("hostaddr")), parameters.get("dbname"));
    Some(format!("postgres://{}:{port}/{}", host.unwrap_or_default(), dbname.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(url: &str, variables: &[(&str, &str)]) -> Result<Parameters, Error> {
        let variable = |name: &str| Some(variables.iter().find(|one| one.0 == name)?.1.to_owned());
        Parameters::of_url(url)?.with_variables(variable)
    }

    #[test]
    fn the_query_outranks_the_address_and_both_outrank_the_variables() {
        let variables = [("PGPORT", "1"), ("PGUSER", "env"), ("PGSSLMODE", "verify-full")];
        for (url, name, value) in [
            ("postgres://me:a%40b?c+@db/games", "password", "a@b?c+"),
            ("postgres://me@db/games", "user", "me"),
            ("postgres://me:a/b@db/games", "password", "a/b"),
            ("postgres://db/games?sslmode=require&user=me@corp.example", "host", "db"),
            ("postgres:///games?host=a&host=b", "host", "a,b"),
            ("postgres://db/games", "user", "env"),
            ("postgres://db/games", "port", "1"),
            ("postgres://db:2/games", "port", "2"),
            ("postgres://db:2/games?port=3", "port", "3"),
            ("postgres://a:2,[::1]:3,c", "host", "a,::1,c"),
            ("postgres://a:2,[::1]:3,c", "port", "2,3,"),
            ("postgresql://localhost/games?host=%2Frun/db", "host", "/run/db"),
            ("postgres://db?sslrootcert=ca.pem", "sslmode", "verify-full"),
            ("postgres://db?ssl=true&supa=base-pooler.x&pgbouncer=true", "sslmode", "require"),
        ] {
            assert_eq!(read(url, &variables).unwrap().get(name), Some(value), "{url}");
        }
    }

    #[test]
    fn refusals_name_the_cure_and_never_quote_the_password() {
        for (url, cure) in [
            ("mysql://me:secret@db/games", "postgres://"),
            ("host=db password=secret", "postgres://"),
            ("postgres://me:secret@db/games?colour=red", "colour is not a known parameter"),
            ("postgres://me:secret@db/games?service=main", "parameters in the URL"),
            ("postgres://me:a@b?secret@db/games?sslmode=require", "write @ as %40"),
        ] {
            let error = read(url, &[]).err().unwrap().to_string();
            assert!(error.contains(cure) && !error.contains("secret"), "{error}");
            assert_eq!(describe_url(url), None);
        }
        assert_eq!(describe_url("postgres://me:se@cret@db/games"), None);
        assert_eq!(describe_url("postgres://me:secret/games"), None);
        assert_eq!(describe_url("postgres://me:pw@db:1/games").unwrap(), "postgres://db:1/games");
        let error = read("postgres://db", &[("PGSERVICE", "main")]).err().unwrap();
        assert!(error.to_string().starts_with("PGSERVICE is not supported"));
    }
}
