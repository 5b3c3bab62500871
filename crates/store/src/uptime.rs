//! The age of a row is the time that some running process has seen pass since it was written.
//!
//! Processes note the time every second. A clock that jumps, even while nothing runs, leaves a gap
//! between two such notes, and a gap ages nothing. So a wrong clock can delay an expiry, and never
//! bring one on.

use std::time::Duration;

use jiff::Timestamp;
use tracing::warn;

use crate::clock::TOLERANCE;
use crate::sql::{Row, sql};
use crate::{Error, Store};

/// A stretch of time that passed with no jump.
#[derive(Clone, Copy, Debug)]
struct Span {
    began: Timestamp,
    ended: Timestamp,
}

/// The spans in which some process was running, latest first.
#[derive(Debug)]
pub(crate) struct Uptime(Vec<Span>);

impl Span {
    fn reaches(self, now: Timestamp) -> bool {
        now.duration_since(self.ended).abs() <= TOLERANCE
    }

    fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self { began: row.time()?, ended: row.time()? })
    }
}

impl Uptime {
    fn new(now: Timestamp, mut spans: Vec<Span>) -> Self {
        match spans.first_mut() {
            Some(latest) if latest.reaches(now) => latest.ended = now,
            _ => spans.insert(0, Span { began: now, ended: now }),
        }
        Self(spans)
    }

    /// A time such that every row with an earlier one has at least this age.
    pub(crate) fn cutoff(&self, mut age: Duration) -> Timestamp {
        let before = |time: Timestamp, age| time.checked_sub(age).unwrap_or(Timestamp::MIN);
        // After a jump backward, young rows have earlier times than old ones.
        let mut earliest = Timestamp::MAX;
        for &Span { began, ended } in &self.0 {
            let length = ended.duration_since(began).try_into().unwrap_or_default();
            let Some(rest) = age.checked_sub(length) else {
                return earliest.min(before(ended, age));
            };
            (age, earliest) = (rest, earliest.min(began).min(ended));
        }
        before(earliest, age)
    }
}

impl Store {
    /// Notes that time has passed up to now. It is a small write, and fails when others would.
    pub async fn record_uptime(&self) -> Result<(), Error> {
        let select = sql!(
            "SELECT now, coalesce(number, 0), began_at, ended_at FROM ninefold_clock
             LEFT JOIN uptime_spans ON number = (SELECT max(number) FROM uptime_spans)"
        );
        let decode =
            |row: &mut Row<'_>| Ok((row.time()?, row.int::<i64>()?, row.group(2, Span::decode)?));
        let (now, number, latest) = self.database.read_one(select, decode).await?;
        if latest.is_some_and(|latest| latest.reaches(now)) {
            let extend =
                sql!("UPDATE uptime_spans SET ended_at = ?2 WHERE number = ?1", number, now);
            return self.database.write_unmeasured(vec![extend]).await.map(drop);
        }
        let begin = sql!(
            "INSERT INTO uptime_spans (number, began_at, ended_at) VALUES (?1, ?2, ?2)
             ON CONFLICT DO NOTHING",
            number + 1,
            now
        );
        if let (1.., Some(last)) = (self.database.write_unmeasured(vec![begin]).await?, latest) {
            warn!(
                from = %last.ended,
                to = %now,
                "the clock has jumped, or nothing was running: that time counts toward no expiry"
            );
        }
        Ok(())
    }

    pub(crate) async fn uptime(&self) -> Result<Uptime, Error> {
        let select = sql!(
            "SELECT now, began_at, ended_at FROM ninefold_clock LEFT JOIN uptime_spans ON true
             ORDER BY number DESC"
        );
        let decode = |row: &mut Row<'_>| Ok((row.time()?, row.group(2, Span::decode)?));
        let rows = self.database.read(select, decode).await?;
        let &(now, _) = rows.first().ok_or_else(|| Error::damaged("it tells no time"))?;
        Ok(Uptime::new(now, rows.into_iter().filter_map(|(_, span)| span).collect()))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const HOUR: i64 = 3600;

    fn hour(number: i64) -> Timestamp {
        Timestamp::from_second(number * HOUR).unwrap()
    }

    fn cutoff(now: i64, spans: &[(i64, i64)], age: u64) -> i64 {
        let span = |&(began, ended)| Span { began: hour(began), ended: hour(ended) };
        let uptime = Uptime::new(hour(now), spans.iter().map(span).collect());
        uptime.cutoff(Duration::from_hours(age)).as_second() / HOUR
    }

    #[test]
    fn only_uptime_counts() {
        assert_eq!(cutoff(100, &[], 10), 90);
        assert_eq!(cutoff(100, &[(0, 100)], 10), 90);
        assert_eq!(cutoff(9000, &[(0, 100)], 10), 90);
        assert_eq!(cutoff(9004, &[(9000, 9004), (0, 100)], 10), 94);
        assert_eq!(cutoff(9011, &[(9000, 9011), (0, 100)], 10), 9001);
        assert_eq!(cutoff(101, &[(101, 101), (20, 21), (0, 100)], 10), 20);
    }

    #[test]
    fn however_the_clock_jumps_no_young_row_is_past_the_cutoff() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..200 {
            // A row is written each hour, so its place from the end is its age.
            let (mut now, mut rows, mut spans) = (1000, Vec::new(), vec![(1000, 1000)]);
            for _ in 0..60 {
                if rng.random_ratio(1, 10) {
                    now += rng.random_range(-100..100);
                    spans.insert(0, (now, now));
                }
                rows.push(now);
                now += 1;
                spans[0].1 = now;
                let age = rng.random_range(1..30);
                let cutoff = cutoff(now, &spans, age);
                assert!(rows.iter().rev().take(age as usize - 1).all(|&written| written >= cutoff));
            }
        }
    }
}
