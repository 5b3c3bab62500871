//! Whole files: copying one, and putting a copy in another's place. Nothing here migrates.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use tempfile::NamedTempFile;

use super::open::{self, with_suffix};
use crate::Error;

/// The files of one database, by what follows its name.
const SUFFIXES: [&str; 4] = ["", "-wal", "-shm", "-journal"];

/// Writes a new file with all that was acknowledged before the call, while others go on writing.
/// The file appears only once it is whole.
pub(crate) fn back_up(database: &Path, backup: &Path) -> Result<(), Error> {
    // A stray log would be taken for the backup's own.
    if let Some(taken) = parts_of(backup).next() {
        return Err(cannot_write(&with_suffix(backup, taken), "it exists already"));
    }
    install(copy_beside(database, backup)?, backup)
}

/// Returns where the files that were there have gone, if there were any.
pub(crate) fn restore(backup: &Path, database: &Path) -> Result<Option<PathBuf>, Error> {
    open::check_path(database)?;
    // The logs are beside the file that a link leads to.
    let database = &fs::canonicalize(database).unwrap_or_else(|_| database.to_owned());
    if fs::canonicalize(backup).is_ok_and(|backup| backup == *database) {
        return Err(Error::Refused("the backup and the database are the same file".to_owned()));
    }
    require_unused(database)?;
    let copy = copy_beside(backup, database)?;
    take_over_access(copy.as_file(), database).map_err(|error| cannot_write(database, error))?;
    // A server may have started during the copy.
    require_unused(database)?;
    let aside = set_aside(database).map_err(|error| cannot_write(database, error))?;
    install(copy, database)?;
    Ok(aside)
}

/// Fails if the file is open elsewhere. In WAL mode every connection holds a shared lock.
pub(crate) fn require_unused(path: &Path) -> Result<(), Error> {
    let lock = || -> Result<(), Error> {
        let connection = open::untouched(path)?;
        connection.busy_timeout(Duration::ZERO)?;
        Ok(connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")?)
    };
    match path.exists().then(lock) {
        Some(Err(Error::Busy)) => {
            Err(Error::Refused("it is in use; stop its servers and daemons first".to_owned()))
        }
        // The lock comes before the contents are read, and a damaged file must be replaceable.
        None | Some(Ok(()) | Err(Error::Foreign | Error::Damaged(_))) => Ok(()),
        Some(Err(error)) => Err(error),
    }
}

/// A copy of a database of any format, under a temporary name in the folder of `destination`.
fn copy_beside(source: &Path, destination: &Path) -> Result<NamedTempFile, Error> {
    let connection = open::untouched(source)?;
    if open::format(&connection)? == 0 {
        return Err(Error::Foreign);
    }
    let folder = folder_of(destination);
    if !folder.is_dir() {
        return Err(cannot_write(destination, "its folder does not exist"));
    }
    let copy =
        NamedTempFile::new_in(folder).map_err(|error| cannot_write(destination, error.kind()))?;
    let name = copy.path().as_os_str().as_encoded_bytes();
    connection.execute("VACUUM INTO CAST(?1 AS TEXT)", [name])?;
    Ok(copy)
}

fn install(copy: NamedTempFile, path: &Path) -> Result<(), Error> {
    let persist = || -> io::Result<()> {
        copy.as_file().sync_all()?;
        copy.persist_noclobber(path)?;
        // Windows opens no folder as a file, and Unix none that this user may not list.
        File::open(folder_of(path)).map_or(Ok(()), |folder| folder.sync_all())
    };
    persist().map_err(|error| cannot_write(path, error))
}

/// Renames the files together, so that the old database still opens whole.
fn set_aside(database: &Path) -> io::Result<Option<PathBuf>> {
    let time = Timestamp::now().strftime("%Y%m%dT%H%M%S%.3fZ");
    let aside = with_suffix(database, &format!(".before-restore-{time}"));
    let parts: Vec<_> = parts_of(database).collect();
    for suffix in &parts {
        fs::rename(with_suffix(database, suffix), with_suffix(&aside, suffix))?;
    }
    Ok(parts.first().map(|suffix| with_suffix(&aside, suffix)))
}

/// So that a file which root restores belongs to the server's user: the old file's owner, or else
/// the folder's.
#[cfg(unix)]
fn take_over_access(copy: &File, database: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let model = fs::metadata(database).or_else(|_| fs::metadata(folder_of(database)))?;
    if copy.metadata()?.uid() == 0 {
        fchown(copy, Some(model.uid()), Some(model.gid()))?;
    }
    if model.is_file() { copy.set_permissions(model.permissions()) } else { Ok(()) }
}

/// Elsewhere a new file takes its access from its folder.
#[cfg(not(unix))]
fn take_over_access(_: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

fn parts_of(database: &Path) -> impl Iterator<Item = &'static str> {
    SUFFIXES.into_iter().filter(|suffix| with_suffix(database, suffix).exists())
}

pub(crate) fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path.parent().unwrap_or(path))
}

fn cannot_write(path: &Path, cause: impl Display) -> Error {
    Error::Refused(format!("cannot write {}: {cause}", path.display()))
}
