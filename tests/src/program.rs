//! Runs the programs that were built beside this one.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process};

/// Nothing is timed against this. It only ends the wait for what will never happen.
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(120);

/// A command for one of the workspace's programs, which no `NINEFOLD_` variable reaches.
pub fn command(name: &str) -> Result<Command> {
    let this = std::env::current_exe()?;
    let path = this
        .ancestors()
        .skip(1)
        .take(2)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file());
    let mut command = Command::new(path.with_context(|| format!("{name} is not built: use make"))?);
    for (variable, _) in std::env::vars_os() {
        if variable.to_string_lossy().starts_with("NINEFOLD_") {
            command.env_remove(variable);
        }
    }
    Ok(command)
}

/// A free port of loopback that can be bound again after a restart, because the system does not
/// pick ports this low for outgoing connections.
pub fn free_port() -> Result<u16> {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || {
        let offset = std::process::id()
            .wrapping_mul(499)
            .wrapping_add(TAKEN.fetch_add(1, Ordering::Relaxed));
        20_000 + (offset % 12_000) as u16
    };
    let is_free = |&port: &u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok();
    std::iter::repeat_with(next).take(1000).find(is_free).context("no port is free")
}

/// A running program, and what it has logged. Dropping it kills it.
#[derive(Debug)]
pub struct Program {
    child: Child,
    log: Arc<Mutex<String>>,
    reader: Option<JoinHandle<()>>,
}

impl Program {
    /// Starts it.
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut child = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stderr.take().context("no standard error")?).lines();
        let log = Arc::new(Mutex::new(String::new()));
        let shared = Arc::clone(&log);
        let reader = thread::spawn(move || {
            for line in lines.map_while(Result::ok) {
                shared.lock().unwrap_or_else(PoisonError::into_inner).push_str(&(line + "\n"));
            }
        });
        Ok(Self { child, log, reader: Some(reader) })
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Its standard error so far.
    pub fn log(&self) -> String {
        self.log.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Blocks until it has logged this.
    pub fn wait_for(&self, text: &str) -> Result<()> {
        self.wait_until(|| self.log().contains(text)).with_context(|| format!("no {text:?}"))
    }

    /// Blocks until this holds, and fails if the program ends first.
    pub fn wait_until(&self, holds: impl Fn() -> bool) -> Result<()> {
        let start = Instant::now();
        loop {
            let has_ended = self.reader.as_ref().is_none_or(JoinHandle::is_finished);
            if holds() {
                return Ok(());
            } else if has_ended || start.elapsed() > WAIT_TIMEOUT {
                bail!("the wait was in vain:\n{}", self.log());
            }
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// Sends it a signal.
    pub fn signal(&self, signal: Signal) -> Result<()> {
        Ok(kill_process(Pid::from_child(&self.child), signal)?)
    }

    /// Blocks until it has ended.
    pub fn wait(&mut self) -> Result<ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < WAIT_TIMEOUT {
            if let Some(status) = self.child.try_wait()? {
                drop(self.reader.take().map(JoinHandle::join));
                return Ok(status);
            }
            thread::sleep(Duration::from_millis(2));
        }
        bail!("it did not end:\n{}", self.log())
    }

    /// Sends it a signal, and blocks until it has ended.
    pub fn stop(&mut self, signal: Signal) -> Result<ExitStatus> {
        self.signal(signal)?;
        self.wait()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
        if thread::panicking() {
            eprintln!("--- log of process {}\n{}", self.id(), self.log());
        }
    }
}
