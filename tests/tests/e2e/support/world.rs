//! A database with its programs.

use std::process::Command;
use std::sync::LazyLock;

use ninefold_tests::postgres::Postgres;
use tempfile::TempDir;
use tonic::transport::Endpoint;

use super::{Client, Json, Program, Run, Signal, Value, eventually, free_address, program};

/// Quick to fill.
pub(crate) const SMALL_POOL: [&str; 3] =
    ["--target=10", "--per-technique=0", "--daily-days-back=1"];

/// Quick to create.
pub(crate) const FEW_SHARDS: &str = "citus.shard_count = 6";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Store {
    Sqlite,
    Postgres,
    /// With two workers.
    Citus,
}

pub(crate) struct Database {
    /// What `--database` takes.
    pub(crate) name: String,
    pub(crate) postgres: Option<Postgres>,
    pub(crate) folder: TempDir,
}

impl Database {
    pub(crate) fn new(store: Store) -> Self {
        match store {
            Store::Postgres => return Self::cluster(""),
            Store::Citus => return Self::of(Postgres::citus(FEW_SHARDS, 2).unwrap()),
            Store::Sqlite => {}
        }
        let folder = TempDir::new().unwrap();
        Self { name: folder.path().join("pool.db").display().to_string(), postgres: None, folder }
    }

    /// A PostgreSQL with these settings.
    pub(crate) fn cluster(settings: &str) -> Self {
        Self::of(Postgres::new(settings).unwrap())
    }

    pub(crate) fn of(postgres: Postgres) -> Self {
        Self { name: postgres.url(), postgres: Some(postgres), folder: TempDir::new().unwrap() }
    }

    pub(crate) fn filled(store: Store) -> Self {
        /// Generating a pool for each test would take a sixth of their time.
        static STOCKED: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let database = Database::new(Store::Sqlite);
            database.fill(&[]);
            std::fs::read(&database.name).unwrap()
        });
        let file = Self::new(Store::Sqlite);
        std::fs::write(&file.name, &*STOCKED).unwrap();
        if store == Store::Sqlite {
            return file;
        }
        let database = Self::new(store);
        file.pool(&["move", "--to", &database.name], "").ok();
        database
    }

    /// Runs a daemon until the pool is stocked, and returns its log.
    pub(crate) fn fill(&self, flags: &[&str]) -> String {
        let mut daemon = self.daemon(&[&["--once"], flags].concat());
        assert!(daemon.wait().unwrap().success(), "{}", daemon.log());
        daemon.log()
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// A daemon for a small pool, unless the flags say otherwise.
    pub(crate) fn daemon(&self, flags: &[&str]) -> Program {
        let is_set = |small: &&str| {
            flags.iter().any(|flag| flag.split('=').next() == small.split('=').next())
        };
        let mut command = program("ninefold-daemon", &["--database", &self.name]);
        Program::start(
            command.args(SMALL_POOL.into_iter().filter(|small| !is_set(small))).args(flags),
        )
        .unwrap()
    }

    /// A server with no generator.
    pub(crate) fn server(&self, flags: &[&str]) -> Server {
        Server::start(&[&["--database", &self.name, "--no-generator"], flags].concat())
    }

    pub(crate) fn pool(&self, arguments: &[&str], input: &str) -> Run {
        Run::of(program("ninefold", &["pool", "--database", &self.name]).args(arguments), input)
    }

    /// Creates or migrates the tables, and stocks nothing.
    pub(crate) fn open(&self) {
        self.server(&[]).stop();
    }

    /// Does to a game what its expiry would.
    pub(crate) fn expire(&self, game: &Value) {
        self.sql(&format!("DELETE FROM games WHERE id = '{}'", game["id"].text()));
    }

    /// Has a game's last change be so many minutes earlier.
    pub(crate) fn let_time_pass(&self, game: &Value, minutes: u32) {
        let (time, id) = (minutes * 60_000, game["id"].text());
        self.sql(&format!(
            "UPDATE games SET created_at = created_at - {time}, updated_at = updated_at - {time}
             WHERE id = '{id}'"
        ));
    }

    /// Waits until one of PostgreSQL's backends waits for this.
    pub(crate) async fn await_wait_event(&self, event: &str) {
        let select = format!("SELECT count(*) FROM pg_stat_activity WHERE wait_event = '{event}'");
        eventually(event, async || self.sql(&select) == "1").await;
    }

    /// Runs a statement behind the programs' backs, and returns its first value.
    pub(crate) fn sql(&self, text: &str) -> String {
        if let Some(postgres) = &self.postgres {
            return postgres.sql(text).unwrap();
        }
        let connection = rusqlite::Connection::open(&self.name).unwrap();
        match connection.query_row(text, [], |row| row.get(0)) {
            Ok(rusqlite::types::Value::Integer(number)) => number.to_string(),
            Ok(rusqlite::types::Value::Text(text)) => text,
            Err(rusqlite::Error::QueryReturnedNoRows) => String::new(),
            other => panic!("{text} gave {other:?}"),
        }
    }
}

pub(crate) struct Server {
    pub(crate) program: Program,
    pub(crate) address: String,
    command: Command,
}

impl Server {
    pub(crate) fn start(flags: &[&str]) -> Self {
        Self::start_with(flags, &[])
    }

    pub(crate) fn start_with(flags: &[&str], variables: &[(&str, &str)]) -> Self {
        let address = free_address();
        let mut command = program("ninefold-server", &["--listen", &address]);
        command.args(flags).envs(variables.to_vec());
        Self { program: Self::launch(&mut command), address, command }
    }

    fn launch(command: &mut Command) -> Program {
        let server = Program::start(command).unwrap();
        server.wait_for("listening").unwrap();
        server
    }

    /// Returns its whole log.
    pub(crate) fn stop(mut self) -> String {
        assert!(self.program.stop(Signal::TERM).unwrap().success());
        self.program.log()
    }

    pub(crate) fn restart(&mut self, signal: Signal) {
        self.program.stop(signal).unwrap();
        self.start_again();
    }

    pub(crate) fn start_again(&mut self) {
        self.program = Self::launch(&mut self.command);
    }

    pub(crate) fn client(&self) -> Client {
        Client::new(vec![Endpoint::new(format!("http://{}", self.address)).unwrap().connect_lazy()])
    }
}

/// A stocked pool with a daemon and a server. PostgreSQL gets two of each, and calls alternate
/// between the servers. On Citus, the second server connects to a worker.
pub(crate) struct World {
    pub(crate) api: Client,
    pub(crate) servers: Vec<Server>,
    pub(crate) daemons: Vec<Program>,
    pub(crate) database: Database,
}

impl World {
    pub(crate) async fn new(store: Store) -> Self {
        Self::with(store, &[], &[]).await
    }

    pub(crate) async fn with(store: Store, server_flags: &[&str], daemon_flags: &[&str]) -> Self {
        let database =
            if daemon_flags.is_empty() { Database::filled(store) } else { Database::new(store) };
        let replicas = if store == Store::Sqlite { 1 } else { 2 };
        let daemons: Vec<_> = (0..replicas).map(|_| database.daemon(daemon_flags)).collect();
        let mut servers = vec![database.server(server_flags)];
        if let Some(postgres) = &database.postgres {
            let url = postgres.workers.first().unwrap_or(postgres).url();
            servers.push(Server::start(
                &[&["--database", &url, "--no-generator"], server_flags].concat(),
            ));
        }
        daemons[0].wait_for("the pool is stocked").unwrap();
        let api = Client::new(servers.iter().flat_map(|server| server.client().channels).collect());
        let world = Self { api, servers, daemons, database };
        world.catch_up().await;
        world
    }

    /// Has every server take in the pool's latest changes.
    pub(crate) async fn catch_up(&self) {
        for _ in &self.servers {
            self.api.stock().await;
        }
    }
}
