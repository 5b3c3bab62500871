//! What stockers tell servers through the database.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{Timestamp, ToSpan};

use crate::sql::sql;
use crate::{Error, Store};

/// What the stocker keeps in the pool. Servers use it to tell "not yet" from "never".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The least that a shelf has.
    pub target: u32,
    /// The most that a shelf grows to.
    pub cap: u32,
    /// How many past dates have dailies.
    pub days_back: u16,
    /// The least that use each technique, on that technique's shelf.
    pub per_technique: u32,
}

impl Plan {
    /// How many coming dates have dailies.
    pub const DAYS_AHEAD: u8 = 7;

    /// The dates that should have dailies, counted from the date in UTC.
    pub fn dates(self, now: Timestamp) -> RangeInclusive<Date> {
        let today = Offset::UTC.to_datetime(now).date();
        let after = |days: i32| today.saturating_add(days.days());
        after(-i32::from(self.days_back))..=after(Self::DAYS_AHEAD.into())
    }
}

impl Default for Plan {
    fn default() -> Self {
        Self { target: 2_000, cap: 50_000, days_back: 30, per_technique: 20 }
    }
}

impl Store {
    /// Publishes a stocker's plan.
    pub async fn record_plan(&self, plan: Plan) -> Result<(), Error> {
        let update = sql!(
            "UPDATE pool SET target = ?1, cap = ?2, days_back = ?3, per_technique = ?4",
            plan.target,
            plan.cap,
            u32::from(plan.days_back),
            plan.per_technique
        );
        self.database.write(vec![update]).await
    }
}
