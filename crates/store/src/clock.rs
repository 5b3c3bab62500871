//! The database's time. Every stored time and every date comes from it, so replicas agree, and one
//! whose own clock is wrong does no harm.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use parking_lot::RwLock;
use prometheus_client::metrics::counter::Counter;
use tracing::error;

use crate::Error;
use crate::sql::Row;

/// Two times that differ by more than this are not of one steady clock.
pub(crate) const TOLERANCE: SignedDuration = SignedDuration::from_mins(1);

/// The database tells its time in these steps.
const RESOLUTION: Duration = Duration::from_millis(1);

/// A time that keeps the calls of one millisecond in order. It is stored in two columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ExactTime(pub(crate) Timestamp);

impl ExactTime {
    pub(crate) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        let (time, rest) = (row.time()?, Duration::from_micros(row.int()?));
        time.checked_add(rest).map(Self).map_err(Error::damaged)
    }

    /// In whole milliseconds, as other times are stored, so that a reply and a later read agree.
    pub(crate) fn truncated(self) -> Timestamp {
        Timestamp::from_millisecond(self.0.as_millisecond()).unwrap_or(self.0)
    }

    /// Within its millisecond.
    pub(crate) fn microsecond(self) -> i64 {
        self.0.as_microsecond() % 1000
    }
}

/// Runs on from its last reading at the pace of the monotonic clock.
#[derive(Debug, Default)]
pub(crate) struct Clock {
    reading: RwLock<Option<(Timestamp, Instant)>>,
    system_is_wrong: AtomicBool,
    pub(crate) faults: Counter,
}

impl Clock {
    pub(crate) fn now(&self) -> ExactTime {
        ExactTime(self.at(Instant::now()).unwrap_or_else(Timestamp::now))
    }

    fn at(&self, instant: Instant) -> Option<Timestamp> {
        let (time, taken) = (*self.reading.read())?;
        time.checked_add(instant.duration_since(taken)).ok()
    }

    /// Takes in the time that the database gave to a read which began at `asked`.
    pub(crate) fn set(&self, told: Timestamp, asked: Instant) {
        let answered = Instant::now();
        let latest = told.checked_add(answered - asked + RESOLUTION).unwrap_or(told);
        let expected = self.at(answered).unwrap_or(told);
        // A slow answer is less exact than the current estimate, so it is ignored.
        let time = expected.clamp(told, latest);
        *self.reading.write() = Some((time, answered));

        let jump = time.duration_since(expected);
        if jump.abs() > TOLERANCE {
            self.faults.inc();
            error!(by = %format_args!("{jump:#}"), "the database's clock has jumped");
        }
        let lead = Timestamp::now().duration_since(time);
        let is_wrong = lead.abs() > TOLERANCE;
        if self.system_is_wrong.swap(is_wrong, Ordering::Relaxed) != is_wrong && is_wrong {
            self.faults.inc();
            let lead = format_args!("{lead:#}");
            error!(%lead, "this machine's clock differs from the database's, which is followed");
        }
    }
}
