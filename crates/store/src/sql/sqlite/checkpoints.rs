//! How long the log may grow before it is copied into the file.
//!
//! No write is made during that copy. A short log keeps each stall short. A long one copies less in
//! all, because the changes to one page reach the file as one. So the log is short while the writer
//! has time to spare, and long when it has none.

use std::time::{Duration, Instant};

use rusqlite::Connection;

const SHORT_LOG_PAGES: u32 = 500;
const LONG_LOG_PAGES: u32 = 8000;
/// The writer is behind if this many writes usually wait for it.
const CROWDED_GROUP: f64 = 24.0;
/// The weight of the latest group in the usual size.
const WEIGHT: f64 = 1.0 / 32.0;
/// Emptying the log needs every reader to have left it, and writes wait meanwhile.
const READERS_TIMEOUT: Duration = Duration::from_millis(100);
const RETRY_PAUSE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Checkpoints {
    usual_group: f64,
    log_pages: u32,
    empty_log_at: Option<Instant>,
}

impl Checkpoints {
    /// Takes the size of the group that is about to be written.
    pub(super) fn adapt(&mut self, connection: &Connection, group: usize) {
        self.usual_group += (group as f64 - self.usual_group) * WEIGHT;
        let pages = if self.usual_group < CROWDED_GROUP { SHORT_LOG_PAGES } else { LONG_LOG_PAGES };
        if pages != self.log_pages
            && connection.pragma_update(None, "wal_autocheckpoint", pages).is_ok()
        {
            self.log_pages = pages;
        }
    }

    /// The log holds earlier versions of pages, deleted rows and all, until it is overwritten.
    pub(super) fn request_empty_log(&mut self) {
        self.empty_log_at.get_or_insert_with(Instant::now);
    }

    pub(super) fn empty_log_if_due(&mut self, connection: &Connection) {
        if self.empty_log_at.is_some_and(|due| due <= Instant::now()) {
            let was_blocked = connection.busy_timeout(READERS_TIMEOUT).and_then(|()| {
                connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))
            });
            self.empty_log_at = was_blocked.unwrap_or(true).then(|| Instant::now() + RETRY_PAUSE);
        }
    }
}
