//! Copying a whole SQLite database: to a backup, or to PostgreSQL.

use std::path::Path;

use crate::sql::{Engine, Sqlite, require_unused};
use crate::{Error, Location, Store};

impl Location {
    /// Fails if a process has this SQLite file open, whose later writes a move would leave behind.
    pub fn require_unused(&self) -> Result<(), Error> {
        if let Self::File(path) = self { require_unused(path) } else { Ok(()) }
    }
}

impl Store {
    /// Writes a new file with all that was acknowledged before the call, while others go on
    /// writing. The file appears only once it is whole.
    pub async fn backup(&self, path: &Path) -> Result<(), Error> {
        let sqlite =
            self.sqlite("only SQLite is backed up this way: for PostgreSQL use pg_dump")?;
        let refused = |cause: &dyn std::fmt::Display| {
            Error::Refused(format!("cannot write {}: {cause}", path.display()))
        };
        if path.exists() {
            return Err(refused(&"it exists already"));
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        if !folder.is_dir() {
            return Err(refused(&"its folder does not exist"));
        }
        let partial =
            tempfile::NamedTempFile::new_in(&folder).map_err(|error| refused(&error.kind()))?;
        sqlite.copy_to(partial.path()).await?;
        let file = partial.persist_noclobber(path).map_err(|error| refused(&error.error))?;
        let synced = file.sync_all().and_then(|()| std::fs::File::open(folder)?.sync_all());
        synced.map_err(|error| refused(&error))
    }

    /// Copies everything into a PostgreSQL database that has no puzzles yet, as one transaction.
    /// Returns the number of rows.
    pub async fn copy_into(&self, destination: &Self) -> Result<u64, Error> {
        let sqlite = self.sqlite("the source must be a SQLite file")?;
        let Engine::Postgres(postgres) = &destination.database.engine else {
            return Err(Error::Refused("the destination must be a postgres:// URL".to_owned()));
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

    fn sqlite(&self, otherwise: &str) -> Result<&Sqlite, Error> {
        match &self.database.engine {
            Engine::Sqlite(sqlite) => Ok(sqlite),
            Engine::Postgres(_) => Err(Error::Refused(otherwise.to_owned())),
        }
    }
}
