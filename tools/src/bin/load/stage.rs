//! The database and the server under load.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ninefold_core::{Grid, Layout, PuzzleId};
use ninefold_tests::postgres::Postgres;
use ninefold_tests::program::{Program, command, free_port};
use rand::seq::SliceRandom;
use rusqlite::Connection;
use rustix::process::Signal;
use tempfile::TempDir;
use tonic::transport::{Channel, Endpoint};

const CONNECTIONS: usize = 4;
/// Linux reports processor time in these.
const TICK: Duration = Duration::from_millis(10);

pub(crate) struct Stage {
    server: Program,
    pub(crate) address: String,
    pub(crate) database: String,
    _keep: (Option<Program>, Option<Postgres>, TempDir),
}

impl Stage {
    pub(crate) fn new(on_postgres: bool, bounced: bool, puzzles: u32) -> Result<Self> {
        // Beside the program, because the system's temporary folder may be in memory.
        let folder = TempDir::new_in(std::env::current_exe()?.parent().context("no folder")?)?;
        let file = folder.path().join("load.db");
        let mut database = file.display().to_string();
        run(
            "ninefold-daemon",
            &["--once", "--target=200", "--log-level=warn", "--database", &database],
        )?;
        pad(&file, puzzles)?;
        let postgres = (on_postgres || bounced).then(|| Postgres::new("")).transpose()?;
        let mut bouncer = None;
        if let Some(postgres) = &postgres {
            run("ninefold", &["pool", "move", "--database", &database, "--to", &postgres.url()])?;
            database = postgres.url();
            if bounced {
                (bouncer, database) = postgres.pgbouncer("").map(|(it, url)| (Some(it), url))?;
            }
        }
        let address = format!("127.0.0.1:{}", free_port()?);
        Ok(Self {
            server: serve(&address, &database)?,
            address,
            database,
            _keep: (bouncer, postgres, folder),
        })
    }

    /// Returns the time from its start until it listens.
    pub(crate) fn restart(&mut self) -> Result<Duration> {
        self.server.stop(Signal::TERM)?;
        let start = Instant::now();
        self.server = serve(&self.address, &self.database)?;
        Ok(start.elapsed())
    }

    pub(crate) fn import(&self, givens: &str) -> Result<()> {
        run("ninefold", &["pool", "import", givens, "--database", &self.database])
    }

    pub(crate) fn add_dailies(&self, days_back: i32) -> Result<()> {
        let days = format!("--daily-days-back={days_back}");
        let flags = ["--once", "--target=200", "--log-level=warn", &days];
        run("ninefold-daemon", &[&flags[..], &["--database", &self.database]].concat())
    }

    /// A daemon with nothing to do until players ask for more.
    pub(crate) fn daemon(&self) -> Result<Program> {
        let flags = ["--target=200", "--per-technique=0", "--database", &self.database];
        Program::start(command("ninefold-daemon")?.args(flags))
    }

    pub(crate) async fn channels(&self) -> Result<Vec<Channel>> {
        let endpoint = Endpoint::new(format!("http://{}", self.address))?;
        Ok(futures_util::future::try_join_all((0..CONNECTIONS).map(|_| endpoint.connect())).await?)
    }

    /// Zero where there is no /proc.
    pub(crate) fn cpu_time(&self) -> Duration {
        let stat = self.about("stat");
        let ticks = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        TICK * ticks.filter_map(|field| field.parse::<u32>().ok()).sum::<u32>()
    }

    pub(crate) fn peak_memory(&self) -> String {
        let status = self.about("status");
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap_or("unknown")
            .trim()
            .to_owned()
    }

    fn about(&self, file: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.server.id())).unwrap_or_default()
    }
}

fn run(name: &str, arguments: &[&str]) -> Result<()> {
    ensure!(command(name)?.args(arguments).status()?.success(), "{name} failed");
    Ok(())
}

fn serve(address: &str, database: &str) -> Result<Program> {
    let flags = ["--no-generator", "--listen", address, "--database", database];
    let server = Program::start(command("ninefold-server")?.args(flags))?;
    server.wait_for("listening")?;
    Ok(server)
}

/// Writes the copies straight into the table, because the pool would refuse them as duplicates.
fn pad(file: &Path, total: u32) -> Result<()> {
    let mut connection = Connection::open(file)?;
    connection.execute_batch("PRAGMA cache_size = -1000000")?;
    let transaction = connection.transaction()?;
    let originals: Vec<(String, String)> = transaction
        .prepare("SELECT id, givens FROM puzzles WHERE position IS NOT NULL")?
        .query_map([], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    let (mut count, mut labels) = (originals.len() as u32, *b"123456789");
    for (original, givens) in originals.iter().cycle() {
        if count >= total {
            break;
        }
        labels.shuffle(&mut rand::rng());
        let relabel =
            |cell: char| cell.to_digit(10).map_or('.', |digit| labels[digit as usize - 1].into());
        let copy: Grid = givens.chars().map(relabel).collect::<String>().parse()?;
        let mut insert = transaction.prepare_cached(
            "INSERT INTO puzzles (id, canonical, givens, level, techniques, expected_seconds,
                                  se_tenths, grader, position, retired, revision)
             SELECT ?2, ?2, ?3, level, techniques, expected_seconds, se_tenths, grader,
                    (SELECT max(position) + 1 FROM puzzles WHERE level = o.level), 0, ?4
             FROM puzzles o WHERE id = ?1 ON CONFLICT DO NOTHING",
        )?;
        let row = (
            original,
            PuzzleId::of(&Layout::default(), &copy).to_string(),
            copy.to_string(),
            1000 + count / 500,
        );
        count += insert.execute(row)? as u32;
    }
    transaction.execute_batch(
        "UPDATE pool SET revision = (SELECT max(revision) FROM puzzles), cap = 10000000",
    )?;
    Ok(transaction.commit()?)
}
