//! What stockers and servers tell each other through the database.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{Timestamp, ToSpan};
use ninefold_core::{Level, Technique};

use crate::sql::{Statement, sql};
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
        Self { target: 2_000, cap: 50_000, days_back: 30 }
    }
}

/// The stock that keeps a shelf ahead of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demand {
    /// The shelf.
    pub level: Level,
    /// The technique that the puzzles must use.
    pub technique: Option<Technique>,
    /// How many such puzzles there should be.
    pub wanted: u32,
}

impl Demand {
    /// For a player who has seen this many. The lead grows with the player's appetite.
    pub(crate) fn ahead_of(
        seen: u32,
        level: Level,
        technique: Option<Technique>,
        plan: Plan,
    ) -> Self {
        let lead = match technique {
            None => (plan.target / 2).clamp(1, 500).max((seen / 2).min(2_000)),
            Some(_) => (seen / 10).max(10),
        };
        Self { level, technique, wanted: seen + lead }
    }

    pub(crate) fn raise(self) -> Statement {
        sql!(
            "INSERT INTO demand (level, technique, wanted) VALUES (?1, ?2, ?3)
             ON CONFLICT (level, technique) DO UPDATE SET wanted = ?3 WHERE demand.wanted < ?3",
            self.level.name(),
            self.technique.map_or("", Technique::name),
            self.wanted
        )
    }
}

impl Store {
    /// Publishes a stocker's plan.
    pub async fn record_plan(&self, plan: Plan) -> Result<(), Error> {
        let update = sql!(
            "UPDATE pool SET target = ?1, cap = ?2, days_back = ?3",
            plan.target,
            plan.cap,
            u32::from(plan.days_back)
        );
        self.database.write(vec![update]).await
    }

    /// The most that players have needed.
    pub async fn demand(&self) -> Result<Vec<Demand>, Error> {
        let select = sql!("SELECT level, nullif(technique, ''), wanted FROM demand");
        self.database
            .read(select, |row| {
                let (level, technique) = (row.parse()?, row.optional(|row| row.parse())?);
                Ok(Demand { level, technique, wanted: row.int()? })
            })
            .await
    }
}
