//! A small cluster of Citus, where the extension is installed.

use anyhow::Result;

use super::{PASSWORD, Postgres, find};

/// A transaction that a crash leaves prepared is settled within a second, and not a minute.
const SETTINGS: &str = "shared_preload_libraries = citus\nwal_level = logical
    citus.node_conninfo = 'sslmode=disable'\ncitus.local_hostname = '127.0.0.1'
    citus.recover_2pc_interval = 1s\nmax_connections = 300";

/// Whether the PostgreSQL that [`find`] gives has the extension.
pub fn has_citus() -> bool {
    let libraries = ["../lib/citus.so", "../lib/postgresql/citus.so"];
    let programs = find("initdb").and_then(|initdb| Some(initdb.parent()?.to_owned()));
    programs.is_some_and(|folder| libraries.iter().any(|path| folder.join(path).exists()))
}

impl Postgres {
    /// A plain PostgreSQL that [`Self::become_coordinator`] can be called on.
    pub fn ready_for_citus(settings: &str) -> Result<Self> {
        Self::new(&format!("{SETTINGS}\n{settings}"))
    }

    /// A coordinator with these settings, and this many workers.
    pub fn citus(settings: &str, workers: usize) -> Result<Self> {
        let mut coordinator = Self::ready_for_citus(settings)?;
        coordinator.become_coordinator(workers)?;
        Ok(coordinator)
    }

    /// Creates the extension, and adds this many workers.
    pub fn become_coordinator(&mut self, workers: usize) -> Result<()> {
        self.create_extension()?;
        self.sql(&format!("SELECT citus_set_coordinator_host('127.0.0.1', {})", self.port))?;
        (0..workers).try_for_each(|_| self.add_worker())
    }

    /// The new worker has no shards until the cluster is rebalanced.
    pub fn add_worker(&mut self) -> Result<()> {
        let worker = Self::ready_for_citus("")?;
        worker.create_extension()?;
        self.sql(&format!("SELECT citus_add_node('127.0.0.1', {})", worker.port))?;
        self.workers.push(worker);
        Ok(())
    }

    fn create_extension(&self) -> Result<()> {
        self.sql("CREATE EXTENSION citus")?;
        let login = format!("(0, 'ninefold', 'password={PASSWORD}')");
        self.sql(&format!("INSERT INTO pg_dist_authinfo VALUES {login}")).map(drop)
    }
}
