//! A throw-away PostgreSQL on loopback.

mod citus;
mod copies;

use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use rustix::process::{Signal, geteuid};
use tempfile::TempDir;

pub use self::citus::has_citus;
use crate::program::{Program, free_port};

/// The password in every URL. It must never be seen in a log.
pub const PASSWORD: &str = "s3cret-pw";
/// PostgreSQL and PgBouncer refuse to run as root, so root runs them as this user.
const NOBODY: u32 = 65_534;

/// A cluster of its own. Dropping it stops and deletes it.
#[derive(Debug)]
pub struct Postgres {
    /// Its port.
    pub port: u16,
    /// Its workers, if it is a coordinator of Citus.
    pub workers: Vec<Self>,
    server: Option<Program>,
    folder: TempDir,
}

/// Finds a program on the path, or where Debian keeps PostgreSQL's and PgBouncer's.
pub fn find(name: &str) -> Option<PathBuf> {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    // Debian's psql on the path is a Perl script, which takes longer to start than most SQL to run.
    let beside_initdb = (name == "psql").then(|| Some(find("initdb")?.parent()?.to_owned()));
    beside_initdb
        .flatten()
        .into_iter()
        .chain(std::env::split_paths(&std::env::var_os("PATH")?))
        .chain(versions.map(|version| version.path().join("bin")))
        .chain(["/usr/sbin".into()])
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
}

/// A command that does not run as root.
pub fn unprivileged(name: &str) -> Result<Command> {
    let mut command = Command::new(find(name).with_context(|| format!("{name} is not installed"))?);
    if geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY).current_dir("/");
    }
    Ok(command)
}

/// Gives a file or a folder to the user of [`unprivileged`] commands.
pub fn hand_over(path: &Path) -> Result<()> {
    let owner = geteuid().is_root().then_some(NOBODY);
    Ok(std::os::unix::fs::chown(path, owner, owner)?)
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    let name = command.get_program().display();
    ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// Folders, each before its contents, and files with their bytes.
type Files = Vec<(PathBuf, Option<Vec<u8>>)>;

/// `initdb` takes many times as long as writing its files again.
static NEW_CLUSTER: LazyLock<Result<Files>> = LazyLock::new(|| {
    let folder = TempDir::new()?;
    hand_over(folder.path())?;
    let (data, password) = (folder.path().join("data"), folder.path().join("password"));
    fs::write(&password, PASSWORD)?;
    let mut initdb = unprivileged("initdb")?;
    initdb.args(["--username=ninefold", "--auth=scram-sha-256", "--no-sync", "--no-locale"]);
    output_of(initdb.arg("--encoding=UTF8").arg("--pwfile").args([&password, &data]))?;

    let (mut files, mut unread) = (Files::new(), vec![data]);
    while let Some(path) = unread.pop() {
        let content = path.is_file().then(|| fs::read(&path)).transpose()?;
        unread.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|one| one.path()));
        files.push((path.strip_prefix(folder.path())?.to_owned(), content));
    }
    Ok(files)
});

impl Postgres {
    /// Creates a cluster, and starts it with these settings.
    pub fn new(settings: &str) -> Result<Self> {
        let folder = TempDir::new()?;
        hand_over(folder.path())?;
        for (name, content) in NEW_CLUSTER.as_ref().map_err(|error| anyhow!("{error:#}"))? {
            let path = folder.path().join(name);
            match content {
                Some(bytes) => fs::write(&path, bytes)?,
                None => DirBuilder::new().mode(0o700).create(&path)?,
            }
            hand_over(&path)?;
        }
        Self::start_in(folder, settings)
    }

    fn start_in(folder: TempDir, settings: &str) -> Result<Self> {
        let (data, port) = (folder.path().join("data"), free_port()?);
        let basics =
            format!("port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''");
        fs::write(data.join("postgresql.conf"), format!("{basics}\n{settings}\n"))?;
        let mut postgres = Self { port, workers: Vec::new(), server: None, folder };
        postgres.start()?;
        Ok(postgres)
    }

    /// The URL of its database.
    pub fn url(&self) -> String {
        self.url_at(self.port)
    }

    /// Its URL through a proxy on this port.
    pub fn url_at(&self, port: u16) -> String {
        format!("postgres://ninefold:{PASSWORD}@127.0.0.1:{port}/postgres")
    }

    /// Runs SQL, and returns the rows as text.
    pub fn sql(&self, text: &str) -> Result<String> {
        output_of(unprivileged("psql")?.arg(self.url()).args([
            "-XAtq",
            "-vON_ERROR_STOP=1",
            "-c",
            text,
        ]))
    }

    /// Its log since it last started.
    pub fn log(&self) -> String {
        self.server.as_ref().map(Program::log).unwrap_or_default()
    }

    /// The id of its first process, whose children the others are.
    pub fn process_id(&self) -> Option<u32> {
        self.server.as_ref().map(Program::id)
    }

    /// Starts a PgBouncer in transaction mode before it, with more settings. Returns its URL too.
    pub fn pgbouncer(&self, settings: &str) -> Result<(Program, String)> {
        let (inner, outer) = (self.port, free_port()?);
        let [users, file] = ["users", "pgbouncer.ini"].map(|name| self.folder.path().join(name));
        fs::write(&users, format!("\"ninefold\" \"{PASSWORD}\"\n"))?;
        let ini = format!(
            "[databases]\n* = host=127.0.0.1 port={inner}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {outer}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = {}\n\
             pool_mode = transaction\n{settings}\n",
            users.display()
        );
        fs::write(&file, ini)?;
        let bouncer = Program::start(unprivileged("pgbouncer")?.arg(&file))?;
        bouncer.wait_for("process up")?;
        Ok((bouncer, self.url_at(outer)))
    }

    /// Starts it after [`Self::crash`].
    pub fn start(&mut self) -> Result<()> {
        let data = self.folder.path().join("data");
        let server =
            self.server.insert(Program::start(unprivileged("postgres")?.arg("-D").arg(&data))?);
        // The log may go elsewhere, and this file may be left from before a crash.
        let own = format!("{}\n", server.id());
        let state = || fs::read_to_string(data.join("postmaster.pid")).unwrap_or_default();
        server.wait_until(|| state().strip_prefix(&own).is_some_and(|it| it.contains("\nready")))
    }

    /// Stops it with no checkpoint, so that the next start has to recover.
    pub fn crash(&mut self) -> Result<()> {
        self.server.take().map(|mut server| server.stop(Signal::QUIT)).transpose().map(drop)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        drop(self.crash());
    }
}
