//! Where the database is.

use std::ffi::OsStr;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};

/// The options that name a database.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Database")]
pub struct DatabaseOptions {
    /// The path of a SQLite file, or a postgres:// URL
    #[arg(
        long,
        env = "NINEFOLD_DATABASE",
        hide_env_values = true,
        global = true,
        default_value = "ninefold.db",
        value_name = "PATH|URL",
        value_parser = Location::parser()
    )]
    pub database: Location,

    /// The most connections to PostgreSQL
    #[arg(
        long,
        env = "NINEFOLD_DATABASE_CONNECTIONS",
        global = true,
        default_value = "16",
        value_name = "N"
    )]
    pub database_connections: NonZeroUsize,
}

impl DatabaseOptions {
    /// The same options, for another database.
    pub(crate) const fn at(&self, database: Location) -> Self {
        Self { database, database_connections: self.database_connections }
    }
}

/// A path or a URL, not yet checked. It never displays a password.
#[derive(Clone, PartialEq, Eq)]
pub enum Location {
    /// A SQLite file.
    File(PathBuf),
    /// A PostgreSQL server.
    Url(String),
}

impl Location {
    /// Accepts anything, because clap would print a refused value, password and all.
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        OsStringValueParser::new().map(|text| Self::new(&text))
    }

    /// Tells a URL from a path. So that a slip cannot create a file with a password in its name,
    /// whatever looks like a connection string counts as a URL.
    pub fn new(text: &OsStr) -> Self {
        const SIGNS: [&str; 6] =
            ["://", "sqlite:", "postgres:", "postgresql:", "host=", "password="];
        match text.to_str() {
            Some(url) if SIGNS.iter().any(|sign| url.contains(sign)) => Self::Url(url.to_owned()),
            _ => Self::File(text.into()),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Url(text) => match crate::sql::describe_url(text) {
                Some(description) => f.write_str(&description),
                None => f.write_str("(the URL given)"),
            },
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
