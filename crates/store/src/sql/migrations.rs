//! What the migrations of both databases share. Nothing else knows of an earlier format.

use std::time::Instant;

use ninefold_core::Variant;
use prost::Message;
use tracing::info;

use crate::Error;

/// The migration to this format needs the table that [`UntimedGame`] fills.
pub(super) const NEEDS_UNTIMED_GAMES: usize = 3;

/// The migrations that a database of this format has yet to run, each with the format after it.
pub(super) fn pending<'a>(
    migrations: &'a [&'a str],
    format: usize,
) -> Result<impl Iterator<Item = (usize, &'a str)>, Error> {
    let newer = Error::Newer { found: format, supported: migrations.len() };
    Ok((format + 1..).zip(migrations.get(format..).ok_or(newer)?.iter().copied()))
}

/// The parts of a migration's script, which begin with `-- Step: TITLE`. Each is logged as it is
/// taken, unless the database is new.
pub(super) fn steps(script: &str, is_new: bool) -> impl Iterator<Item = &str> {
    const MARK: &str = "-- Step: ";
    let (count, start) = (script.matches(MARK).count(), Instant::now());
    script.split(MARK).enumerate().map(move |(number, part)| {
        let Some((title, statements)) = part.split_once('\n').filter(|_| number > 0) else {
            return part;
        };
        if !is_new {
            let (step, seconds) = (format_args!("{number}/{count}"), start.elapsed().as_secs());
            info!(%step, seconds, "migrating {title}");
        }
        statements
    })
}

/// A game that was last written in format 1, which had no timers and no results.
pub(super) struct UntimedGame {
    /// With the time played.
    pub(super) snapshot: Vec<u8>,
    pub(super) mistakes: i64,
    pub(super) hints: i64,
    pub(super) lives_granted: i64,
}

/// Some fields of a game's record.
#[derive(Message)]
struct Record {
    #[prost(uint32, tag = "9")]
    mistakes: u32,
    #[prost(uint32, tag = "10")]
    lives_granted: u32,
    /// For each hint, a bit for each cell.
    #[prost(bytes, tag = "11")]
    hinted: Vec<u8>,
    #[prost(int64, optional, tag = "16")]
    play_milliseconds: Option<i64>,
}

impl UntimedGame {
    /// The id, snapshot and milliseconds played of each game that may be one. Format 2 gave them
    /// all attempt 1.
    pub(super) const CANDIDATES: &str = "SELECT id, snapshot, coalesce(ended_at, updated_at) - created_at FROM games WHERE attempt = 1";

    /// `None` for a snapshot that has a timer, or is damaged.
    pub(super) fn of(snapshot: &[u8], played: i64) -> Option<Self> {
        let record = Record::decode(snapshot).ok().filter(|it| it.play_milliseconds.is_none())?;
        let timer = Record { play_milliseconds: Some(played), ..Record::default() };
        Some(Self {
            snapshot: [snapshot, &timer.encode_to_vec()].concat(),
            mistakes: record.mistakes.into(),
            hints: (record.hinted.len() / Variant::Classic.cells().count().div_ceil(8)) as i64,
            lives_granted: record.lives_granted.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_migrations_after_a_format_are_pending() {
        let after = |format| pending(&["one", "two"], format).map(Vec::from_iter);
        assert_eq!(after(0), Ok(vec![(1, "one"), (2, "two")]));
        assert_eq!(after(1), Ok(vec![(2, "two")]));
        assert_eq!(after(2), Ok(vec![]));
        assert_eq!(after(3), Err(Error::Newer { found: 3, supported: 2 }));
    }
}
