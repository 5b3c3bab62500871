//! One shelf's dailies by date.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use roaring::RoaringBitmap;

/// The dates that have a daily of one variant and level.
#[derive(Debug, Default)]
pub struct Dailies {
    /// Where the cache has each date's puzzle.
    slots: BTreeMap<Date, u32>,
    /// The same dates as numbers, so that a gap in years of them is found at once.
    days: RoaringBitmap,
}

impl Dailies {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// The dates, in order.
    pub fn dates(&self) -> impl Iterator<Item = Date> {
        self.slots.keys().copied()
    }

    /// Those of these dates that have none, in order.
    pub fn missing(&self, dates: RangeInclusive<Date>) -> impl Iterator<Item = Date> + use<> {
        let mut wanted = RoaringBitmap::new();
        wanted.insert_range(day_number(*dates.start())..=day_number(*dates.end()));
        let date = |day: u32| Date::MIN.saturating_add(SignedDuration::from_hours(24) * day as i32);
        (wanted - &self.days).into_iter().map(date)
    }

    /// The last date before they run out. One that was chosen beyond a coming gap does not count.
    pub fn last_before_gap(&self, now: Timestamp) -> Option<Date> {
        let today = Offset::UTC.to_datetime(now).date();
        let gap = self.missing(today..=Date::MAX).next()?;
        self.slots.range(..gap).next_back().map(|(&date, _)| date)
    }

    pub(super) fn slot(&self, date: Date) -> Option<u32> {
        self.slots.get(&date).copied()
    }

    pub(super) fn insert(&mut self, date: Date, slot: u32) {
        self.slots.insert(date, slot);
        self.days.insert(day_number(date));
        self.days.optimize();
    }

    /// The date may have its replacement already, which stays.
    pub(super) fn remove(&mut self, date: Date, slot: u32) {
        if self.slot(date) == Some(slot) {
            self.slots.remove(&date);
            self.days.remove(day_number(date));
        }
    }
}

fn day_number(date: Date) -> u32 {
    (date.duration_since(Date::MIN).as_hours() / 24) as u32
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn gaps_are_those_that_a_look_at_each_date_finds() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let dates: Vec<_> = jiff::civil::date(2027, 12, 1).series(1.day()).take(120).collect();
        let mut dailies = Dailies::default();
        for _ in 0..1000 {
            let date = dates[rng.random_range(0..100)];
            if rng.random_ratio(1, 8) {
                dailies.remove(date, 0)
            } else {
                dailies.insert(date, 0)
            }
            let later = &dates[rng.random_range(0..100)..];
            let gaps = || later.iter().copied().filter(|&date| dailies.slot(date).is_none());
            assert!(dailies.missing(later[0]..=dates[119]).eq(gaps()));
            let last = dailies.dates().take_while(|&date| Some(date) < gaps().next()).last();
            let now = Offset::UTC.to_timestamp(later[0].at(23, 0, 0, 0)).unwrap();
            assert_eq!(dailies.last_before_gap(now), last);
        }
    }
}
