//! Whether the process should be sent calls: it can read and write, has puzzles or makes them, and
//! is not stopping.

use std::pin::pin;
use std::time::Duration;

use ninefold_store::{Error, Store};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

/// The longest that a process is behind the pool, and so behind a retirement elsewhere.
const READ_EVERY: Duration = Duration::from_millis(100);
const WRITE_EVERY: Duration = Duration::from_secs(1);
/// A database that is slower than this counts as down.
const CHECK_TIMEOUT: Duration = Duration::from_secs(2);
const NO_PUZZLES: &str =
    "the pool has no puzzles: check --database, and start a daemon or import some";

/// Follows the database in the background, which also keeps the store's pool and clock current.
#[derive(Clone, Debug)]
pub struct Readiness(watch::Sender<State>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct State {
    can_read: bool,
    can_write: bool,
    awaits_puzzles: bool,
    is_stopping: bool,
}

#[derive(Clone, Copy, Debug)]
enum Check {
    Read,
    Write,
}

impl State {
    const fn obstacle(self) -> Option<&'static str> {
        match self {
            Self { is_stopping: true, .. } => Some("stopping"),
            Self { can_read: false, .. } => Some("the database does not answer"),
            Self { can_write: false, .. } => Some("the database takes no writes"),
            Self { awaits_puzzles: true, .. } => Some(NO_PUZZLES),
            _ => None,
        }
    }
}

impl Readiness {
    /// Tries a first write, so that the answer is right from the start.
    pub async fn follow(store: &Store) -> Self {
        let state =
            State { can_read: true, can_write: true, awaits_puzzles: false, is_stopping: false };
        let readiness = Self(watch::Sender::new(state));
        readiness.check(store, Check::Write).await;
        for (check, pause) in [(Check::Read, READ_EVERY), (Check::Write, WRITE_EVERY)] {
            let (readiness, store) = (readiness.clone(), store.clone());
            tokio::spawn(async move {
                loop {
                    sleep(pause).await;
                    readiness.check(&store, check).await;
                }
            });
        }
        readiness
    }

    /// Stays unready until the pool has a puzzle. A process that makes none may have been given the
    /// wrong database, and must not take calls from those that have the right one.
    pub fn require_puzzles(&self, store: &Store) {
        if store.pool().is_empty() {
            self.0.send_modify(|state| state.awaits_puzzles = true);
            warn!(cause = NO_PUZZLES, "not ready");
        }
    }

    /// Turns unready for good.
    pub fn stop(&self) {
        self.0.send_modify(|state| state.is_stopping = true);
    }

    /// What keeps the process from being ready, if anything does.
    pub fn obstacle(&self) -> Option<&'static str> {
        self.0.borrow().obstacle()
    }

    /// Waits until the process is ready, or until it is not.
    pub async fn becomes(&self, is_ready: bool) {
        drop(self.0.subscribe().wait_for(|state| state.obstacle().is_none() == is_ready).await);
    }

    async fn check(&self, store: &Store, check: Check) {
        let mut work = pin!(async {
            match check {
                Check::Read => store.refresh().await,
                Check::Write => store.record_uptime().await,
            }
        });
        // Slow work is left to finish: loading a large import would otherwise never end.
        let result = match timeout(CHECK_TIMEOUT, &mut work).await {
            Ok(result) => result,
            Err(_) => {
                self.note(
                    check,
                    Err(Error::Unavailable(format!("no answer within {CHECK_TIMEOUT:?}"))),
                );
                work.await
            }
        };
        self.note(check, result);
        if !store.pool().is_empty()
            && self.0.send_if_modified(|state| std::mem::take(&mut state.awaits_puzzles))
        {
            info!("the pool has puzzles now");
        }
    }

    fn note(&self, check: Check, result: Result<(), Error>) {
        let has_changed = self.0.send_if_modified(|state| {
            let works = match check {
                Check::Read => &mut state.can_read,
                Check::Write => &mut state.can_write,
            };
            std::mem::replace(works, result.is_ok()) != result.is_ok()
        });
        match result {
            Ok(()) if has_changed => info!(?check, "the database is back"),
            Err(error) if has_changed => warn!(?check, %error, "not ready"),
            _ => {}
        }
    }
}
