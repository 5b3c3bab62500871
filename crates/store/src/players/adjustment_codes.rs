//! A player's adjustments as one protobuf message. Stored data depends on every number here.

use std::time::Duration;

use jiff::civil::{Date, date};
use jiff::{Span, Timestamp};
use prost::Message;

use super::{Adjustment, KeptAdjustment, ShelfStats};
use crate::Error;

const DAY_ZERO: Date = date(2000, 1, 1);

#[derive(Message)]
struct List {
    #[prost(message, repeated, tag = "1")]
    adjustments: Vec<Stored>,
}

#[derive(Message)]
struct Stored {
    #[prost(bytes, tag = "1")]
    key: Vec<u8>,
    #[prost(int64, tag = "2")]
    unix_milliseconds: i64,
    #[prost(message, repeated, tag = "3")]
    stats: Vec<StoredStats>,
    /// Counted from [`DAY_ZERO`].
    #[prost(sint32, repeated, tag = "4")]
    days: Vec<i32>,
    #[prost(string, repeated, tag = "5")]
    voids: Vec<String>,
    #[prost(string, tag = "6")]
    reason: String,
    #[prost(string, optional, tag = "7")]
    request: Option<String>,
}

#[derive(Message)]
struct StoredStats {
    #[prost(string, tag = "1")]
    shelf: String,
    #[prost(uint32, tag = "2")]
    played: u32,
    #[prost(uint32, tag = "3")]
    won: u32,
    #[prost(uint32, tag = "4")]
    flawless: u32,
    #[prost(uint64, optional, tag = "5")]
    best_milliseconds: Option<u64>,
    #[prost(uint32, tag = "6")]
    ranked: u32,
    #[prost(uint64, tag = "7")]
    ranked_milliseconds: u64,
}

pub(super) fn encode(all: &[KeptAdjustment]) -> Vec<u8> {
    List { adjustments: all.iter().map(Stored::of).collect() }.encode_to_vec()
}

pub(super) fn decode(bytes: &[u8]) -> Result<Vec<KeptAdjustment>, Error> {
    let read = |list: List| list.adjustments.into_iter().map(Stored::read).collect();
    let all = List::decode(bytes).ok().and_then(read);
    all.ok_or_else(|| Error::damaged("a player's adjustments cannot be read"))
}

impl Stored {
    fn of(KeptAdjustment { key, time, adjustment }: &KeptAdjustment) -> Self {
        Self {
            key: key.clone(),
            unix_milliseconds: time.as_millisecond(),
            stats: adjustment.stats.iter().map(StoredStats::of).collect(),
            days: adjustment.dates.iter().map(|&date| (date - DAY_ZERO).get_days()).collect(),
            voids: adjustment.voids.iter().map(ToString::to_string).collect(),
            reason: adjustment.reason.clone(),
            request: adjustment.request.as_ref().map(|id| id.as_str().to_owned()),
        }
    }

    fn read(self) -> Option<KeptAdjustment> {
        let date = |&day: &i32| DAY_ZERO.checked_add(Span::new().try_days(day).ok()?).ok();
        let adjustment = Adjustment {
            stats: self.stats.iter().map(StoredStats::read).collect::<Option<_>>()?,
            dates: self.days.iter().map(date).collect::<Option<_>>()?,
            voids: self.voids.iter().map(|id| id.parse().ok()).collect::<Option<_>>()?,
            reason: self.reason,
            request: self.request.map(|id| id.parse()).transpose().ok()?,
        };
        let time = Timestamp::from_millisecond(self.unix_milliseconds).ok()?;
        Some(KeptAdjustment { key: self.key, time, adjustment })
    }
}

impl StoredStats {
    fn of(stats: &ShelfStats) -> Self {
        let ShelfStats { played, won, flawless, ranked, .. } = *stats;
        Self {
            shelf: stats.shelf.to_string(),
            played,
            won,
            flawless,
            best_milliseconds: stats.best_time.map(|time| time.as_millis() as u64),
            ranked,
            ranked_milliseconds: stats.ranked_time.as_millis() as u64,
        }
    }

    fn read(&self) -> Option<ShelfStats> {
        let Self { played, won, flawless, ranked, .. } = *self;
        Some(ShelfStats {
            shelf: self.shelf.parse().ok()?,
            played,
            won,
            flawless,
            best_time: self.best_milliseconds.map(Duration::from_millis),
            ranked,
            ranked_time: Duration::from_millis(self.ranked_milliseconds),
        })
    }
}
