//! Copies of a cluster that lack its later writes.

use anyhow::Result;
use tempfile::TempDir;

use super::{Postgres, hand_over, output_of, unprivileged};

impl Postgres {
    /// A standby that has all that was committed before this call, and then stops following.
    pub fn lagging_standby(&self) -> Result<Self> {
        let folder = TempDir::new()?;
        hand_over(folder.path())?;
        let mut backup = unprivileged("pg_basebackup")?;
        backup.args(["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"]);
        output_of(
            backup.args(["--dbname", &self.url(), "--pgdata"]).arg(folder.path().join("data")),
        )?;
        let standby = Self::start_in(folder, "")?;
        standby.sql("ALTER SYSTEM SET primary_conninfo = ''")?;
        standby.sql("SELECT pg_reload_conf()")?;
        while standby.sql("SELECT count(*) FROM pg_stat_wal_receiver")? != "0" {}
        Ok(standby)
    }

    /// Makes a standby a primary.
    pub fn promote(&self) -> Result<()> {
        self.sql("SELECT pg_promote()").map(drop)
    }

    /// A new cluster, with a dump of this one.
    pub fn dumped(&self) -> Result<Self> {
        let copy = Self::new("")?;
        let file = copy.folder.path().join("dump");
        output_of(unprivileged("pg_dump")?.args(["-Fc", "-Z0", &self.url(), "--file"]).arg(&file))?;
        output_of(unprivileged("pg_restore")?.args(["-1", "--dbname", &copy.url()]).arg(&file))?;
        Ok(copy)
    }
}
