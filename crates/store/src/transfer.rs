//! Moving a whole database: from SQLite to a backup and back, to PostgreSQL, and on to Citus. A
//! SQLite source is only read, so it keeps its format.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::sql::sqlite::files;
use crate::sql::{Access, Database, Engine, FORMAT};
use crate::{DatabaseOptions, Error, Location};

impl Location {
    /// Writes a new file with all that was acknowledged before the call, while others go on
    /// writing. The database may be of any release.
    pub fn back_up(&self, backup: &Path) -> Result<(), Error> {
        let file = self.file("only SQLite is backed up this way: for PostgreSQL use pg_dump")?;
        files::back_up(file, backup)
    }

    /// Puts a copy of a backup in the place of a database that is not in use. Returns where the
    /// old one has gone, if there was one.
    pub fn restore(&self, backup: &Path) -> Result<Option<PathBuf>, Error> {
        let otherwise = "only SQLite is restored this way: for PostgreSQL stop every server and \
                         daemon, and use pg_restore";
        files::restore(backup, self.file(otherwise)?)
    }

    fn file(&self, otherwise: &str) -> Result<&Path, Error> {
        match self {
            Self::File(path) => Ok(path),
            Self::Url(_) => Err(Error::Refused(otherwise.to_owned())),
        }
    }
}

impl DatabaseOptions {
    /// Spreads the tables over the workers of Citus, as one transaction. Tells whether that was yet
    /// to be done.
    pub async fn distribute(&self) -> Result<bool, Error> {
        let refused =
            || Error::Refused("only PostgreSQL is distributed: use `pool move` first".to_owned());
        if let Location::File(_) = self.database {
            return Err(refused());
        }
        let database = Database::open(self, Access::Write).await?;
        let Engine::Postgres(postgres) = &database.engine else { return Err(refused()) };
        Ok(postgres.distribute().await? || database.found_format == 0)
    }

    /// Copies everything into a PostgreSQL database that has no puzzles or players yet, as one
    /// transaction. Returns the number of rows.
    pub async fn copy_to(&self, destination: &Location) -> Result<u64, Error> {
        let path = self.database.file("the source must be a SQLite file")?;
        if let Location::File(_) = destination {
            return Err(Error::Refused("the destination must be a postgres:// URL".to_owned()));
        }
        // The later writes of a running process would be left behind.
        files::require_unused(path)?;
        let source = Database::open(self, Access::Read).await?;
        let destination = Database::open(&self.at(destination.clone()), Access::Write).await?;
        if source.found_format == FORMAT {
            return copy_rows(&source, &destination).await;
        }
        let folder = TempDir::new_in(files::folder_of(path)).map_err(Error::no_scratch)?;
        let copy = folder.path().join("migrated.db");
        files::back_up(path, &copy)?;
        let migrated = Database::open(&self.at(Location::File(copy)), Access::Write).await?;
        copy_rows(&migrated, &destination).await
    }
}

async fn copy_rows(source: &Database, destination: &Database) -> Result<u64, Error> {
    let (Engine::Sqlite(sqlite), Engine::Postgres(postgres)) =
        (&source.engine, &destination.engine)
    else {
        return Err(Error::Refused("rows are copied from SQLite to PostgreSQL".to_owned()));
    };
    let (sender, rows) = tokio::sync::mpsc::channel(1024);
    // Other programs, such as replicators, may keep tables of their own in the file.
    let (mut tables, theirs) = (sqlite.tables().await?, postgres.tables().await?);
    tables.retain(|table| theirs.contains(table));
    match tokio::join!(sqlite.scan(tables.clone(), sender), postgres.fill(&tables, rows)) {
        // Either side's failure stops the other, which then calls it unavailable.
        (Err(cause), Err(Error::Unavailable(_))) if !cause.is_transient() => Err(cause),
        (_, filled) => filled,
    }
}
