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

use crate::line::Shared;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    Kill,
    Freeze,
    /// PostgreSQL crashes, or any one node of Citus. SQLite lives in the replicas, so both are killed.
    DatabaseRestart,
    /// Between the players and a replica, and between the replicas and PostgreSQL.
    CutConnections,
    /// For a while, each call is sent to both replicas at once.
    RacedRetries,
    /// A standby that has lagged is promoted, and the replicas go on running. On SQLite, a restore.
    Failover,
    /// A backup takes the database's place. For PostgreSQL it is a dump, in a new cluster.
    Restore,
}

/// These lose writes.
pub(crate) const LOSSES: [Fault; 2] = [Fault::Failover, Fault::Restore];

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
    database: String,
    folder: TempDir,
}

struct Replica {
    program: Program,
    command: Command,
    proxy: Proxy,
}

impl Cluster {
    pub(crate) async fn start(server: Option<Postgres>) -> Result<Self> {
        let (folder, mut postgres) = (TempDir::new()?, None);
        let mut database = folder.path().join("soak.db").display().to_string();
        if let Some(server) = server {
            let proxy = Proxy::to(server.port).await?;
            database = server.url_at(proxy.port);
            postgres = Some((server, proxy));
        }
        stock(&database, 0)?;

        let mut replicas = Vec::new();
        // On Citus the second connects to a worker.
        let worker = postgres.as_ref().and_then(|(server, _)| Some(server.workers.first()?.url()));
        for url in [&database, worker.as_ref().unwrap_or(&database)] {
            let (port, mut command) = (free_port()?, command("ninefold-server")?);
            command.args(["--no-generator", "--database", url]);
            command.arg(format!("--listen=127.0.0.1:{port}"));
            let (program, proxy) = (launch(&mut command)?, Proxy::to(port).await?);
            replicas.push(Replica { program, command, proxy });
        }
        Ok(Self { replicas, postgres, database, folder })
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
        shared: &Shared,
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
                let node = rand::random_range(0..=server.workers.len());
                let node = if node == 0 { server } else { &mut server.workers[node - 1] };
                block_in_place(|| node.crash().and_then(|()| node.start()))?;
            }
            (Fault::Failover | Fault::Restore, _) => {
                self.lose_writes(fault, length, shared).await?
            }
            (Fault::CutConnections, Some((_, proxy))) if victim == 0 => {
                proxy.inflict(proxy::Fault::Cut)
            }
            (Fault::CutConnections, _) => self.replicas[victim].proxy.inflict(proxy::Fault::Cut),
            (Fault::RacedRetries, _) => {
                shared.is_racing.store(true, SeqCst);
                sleep(length).await;
                shared.is_racing.store(false, SeqCst);
            }
        }
        Ok(())
    }

    /// Copies the database under play, lets play and the pool go on, and then switches to the copy.
    async fn lose_writes(&mut self, fault: Fault, length: Duration, shared: &Shared) -> Result<()> {
        let pause = shared.between_calls.write().await;
        shared.is_at_risk.store(true, SeqCst);
        drop(pause);
        let backup = self.folder.path().join("backup.db").display().to_string();
        let copy = block_in_place(|| match &self.postgres {
            None => run("ninefold", &["pool", "backup", &backup], &self.database).map(|()| None),
            Some((server, _)) if fault == Fault::Failover => server.lagging_standby().map(Some),
            Some((server, _)) => server.dumped().map(Some),
        })?;
        let losses = shared.losses.load(SeqCst) + 1;
        stock(&self.database, losses)?;
        sleep(length).await;

        let _pause = shared.between_calls.write().await;
        if let Some(((server, proxy), copy)) = self.postgres.as_mut().zip(copy) {
            if fault == Fault::Failover {
                block_in_place(|| copy.promote())?;
            }
            // The pool comes to the revision that the replicas have, with other puzzles.
            stock(&copy.url(), losses)?;
            proxy.redirect(copy.port);
            *server = copy;
        } else {
            kill(&mut self.replicas)?;
            run("ninefold", &["pool", "restore", &backup], &self.database)?;
            std::fs::remove_file(backup)?;
            restart(&mut self.replicas)?;
        }
        shared.losses.store(losses, SeqCst);
        shared.is_at_risk.store(false, SeqCst);
        Ok(())
    }
}

fn stock(database: &str, more: u64) -> Result<()> {
    let target = format!("--target={}", 40 + more);
    run("ninefold-daemon", &["--once", &target, "--daily-days-back=0"], database)
}

fn run(name: &str, arguments: &[&str], database: &str) -> Result<()> {
    let mut program = command(name)?;
    let output =
        block_in_place(|| program.args(arguments).args(["--database", database]).output())?;
    ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

fn kill_and_restart(replicas: &mut [Replica]) -> Result<()> {
    kill(replicas).and_then(|()| restart(replicas))
}

fn kill(replicas: &mut [Replica]) -> Result<()> {
    let stop =
        |replica: &mut Replica| block_in_place(|| replica.program.stop(Signal::KILL)).map(drop);
    replicas.iter_mut().try_for_each(stop)
}

fn restart(replicas: &mut [Replica]) -> Result<()> {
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
