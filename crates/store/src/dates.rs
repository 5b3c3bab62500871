//! A daily's date lasts for 50 hours: from its start at UTC+14 to its end at UTC-12.

use std::ops::RangeInclusive;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

/// The latest date that has begun anywhere on Earth.
pub fn latest_date_begun(now: Timestamp) -> Date {
    Offset::constant(14).to_datetime(now).date()
}

/// The dates that it is somewhere on Earth.
pub fn dates_lasting(now: Timestamp) -> RangeInclusive<Date> {
    Offset::constant(-12).to_datetime(now).date()..=latest_date_begun(now)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_lasts_from_ten_utc_the_day_before_to_noon_the_day_after() {
        let lasts = |time: &str| {
            dates_lasting(time.parse().unwrap()).contains(&jiff::civil::date(2028, 2, 29))
        };
        assert!(!lasts("2028-02-28T09:59:59Z") && lasts("2028-02-28T10:00:00Z"));
        assert!(lasts("2028-03-01T11:59:59Z") && !lasts("2028-03-01T12:00:00Z"));
    }
}
