//! Two replicas on one database, with a proxy before each, and what can be done to them.

use std::process::Command;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use anyhow::{Result, ensure};
use ninefold_tests::postgres::Postgres;
use ninefold_tests::program::{Program, command, free_port};
use ninefold_tests::proxy::{self, Proxy};
use rustix::process::Signal;
use tempfile::TempDir;
use tokio::task::block_in_place;
use tokio::time::sleep;

use crate::line::Tally;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    Kill,
    Freeze,
    /// PostgreSQL crashes. SQLite lives in the replicas, so both are killed.
    DatabaseRestart,
    /// Between the players and a replica, and between the replicas and PostgreSQL.
    CutConnections,
    /// For a while, each call is sent to both replicas at once.
    RacedRetries,
}

pub(crate) const FAULTS: [Fault; 5] = [
    Fault::Kill,
    Fault::Freeze,
    Fault::DatabaseRestart,
    Fault::CutConnections,
    Fault::RacedRetries,
];

pub(crate) struct Cluster {
    replicas: Vec<Replica>,
    postgres: Option<(Postgres, Proxy)>,
    _folder: TempDir,
}

struct Replica {
    program: Program,
    command: Command,
    proxy: Proxy,
}

impl Cluster {
    pub(crate) async fn start(on_postgres: bool) -> Result<Self> {
        let (folder, mut postgres) = (TempDir::new()?, None);
        let mut database = folder.path().join("soak.db").display().to_string();
        if on_postgres {
            let server = Postgres::new("")?;
            let proxy = Proxy::to(server.port).await?;
            database = server.url_at(proxy.port);
            postgres = Some((server, proxy));
        }
        let mut daemon = command("ninefold-daemon")?;
        daemon.args(["--once", "--target=40", "--daily-days-back=0", "--log-level=warn"]);
        let filled = block_in_place(|| daemon.args(["--database", &database]).status())?;
        ensure!(filled.success(), "the pool was not filled");

        let mut replicas = Vec::new();
        for _ in 0..2 {
            let (port, mut command) = (free_port()?, command("ninefold-server")?);
            command.args(["--no-generator", "--database", &database]);
            command.arg(format!("--listen=127.0.0.1:{port}"));
            let (program, proxy) = (launch(&mut command)?, Proxy::to(port).await?);
            replicas.push(Replica { program, command, proxy });
        }
        Ok(Self { replicas, postgres, _folder: folder })
    }

    pub(crate) fn ports(&self) -> Vec<u16> {
        self.replicas.iter().map(|replica| replica.proxy.port).collect()
    }

    pub(crate) fn logs(&self) -> String {
        self.replicas.iter().map(|replica| replica.program.log()).collect()
    }

    /// `length` is for the faults that last.
    pub(crate) async fn inflict(
        &mut self,
        fault: Fault,
        victim: usize,
        length: Duration,
        tally: &Tally,
    ) -> Result<()> {
        match (fault, &mut self.postgres) {
            (Fault::Kill, _) => kill_and_restart(&mut self.replicas[victim..=victim])?,
            (Fault::Freeze, _) => {
                self.replicas[victim].program.signal(Signal::STOP)?;
                sleep(length).await;
                self.replicas[victim].program.signal(Signal::CONT)?;
            }
            (Fault::DatabaseRestart, None) => kill_and_restart(&mut self.replicas)?,
            (Fault::DatabaseRestart, Some((server, _))) => {
                block_in_place(|| server.crash().and_then(|()| server.start()))?;
            }
            (Fault::CutConnections, Some((_, proxy))) if victim == 0 => {
                proxy.inflict(proxy::Fault::Cut)
            }
            (Fault::CutConnections, _) => self.replicas[victim].proxy.inflict(proxy::Fault::Cut),
            (Fault::RacedRetries, _) => {
                tally.is_racing.store(true, SeqCst);
                sleep(length).await;
                tally.is_racing.store(false, SeqCst);
            }
        }
        Ok(())
    }
}

fn kill_and_restart(replicas: &mut [Replica]) -> Result<()> {
    for replica in &mut *replicas {
        block_in_place(|| replica.program.stop(Signal::KILL))?;
    }
    for replica in replicas {
        replica.program = launch(&mut replica.command)?;
    }
    Ok(())
}

fn launch(command: &mut Command) -> Result<Program> {
    let server = Program::start(command)?;
    block_in_place(|| server.wait_for("listening"))?;
    Ok(server)
}
