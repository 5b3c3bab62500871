//! The settings that belong to a database, and so hold for all of its processes: what is stocked,
//! and how long things are kept.

use std::time::Duration;

use humantime::format_duration;
use tracing::info;

use crate::sql::{Row, Statement, sql};
use crate::{Error, Expiring, Plan, Store, Variants};

/// Each is `None` if nobody has set it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the flags' names")]
pub struct Settings {
    pub target: Option<u32>,
    pub cap: Option<u32>,
    pub daily_days_back: Option<u16>,
    pub per_technique: Option<u32>,
    pub variants: Option<Variants>,
    pub keep_finished_games: Option<Duration>,
    pub keep_abandoned_games: Option<Duration>,
    pub keep_request_ids: Option<Duration>,
}

impl Settings {
    /// These, and the others' where these have none.
    #[must_use]
    pub fn or(self, others: Self) -> Self {
        Self {
            target: self.target.or(others.target),
            cap: self.cap.or(others.cap),
            daily_days_back: self.daily_days_back.or(others.daily_days_back),
            per_technique: self.per_technique.or(others.per_technique),
            variants: self.variants.or(others.variants),
            keep_finished_games: self.keep_finished_games.or(others.keep_finished_games),
            keep_abandoned_games: self.keep_abandoned_games.or(others.keep_abandoned_games),
            keep_request_ids: self.keep_request_ids.or(others.keep_request_ids),
        }
    }

    /// Fails if they contradict each other.
    pub fn check(self) -> Result<(), Error> {
        match (self.target, self.cap) {
            (Some(target), Some(cap)) if target > cap => {
                Err(Error::Refused(format!("--target {target} is above --cap {cap}")))
            }
            _ => Ok(()),
        }
    }

    /// Each that is set, as its flag and its value.
    pub fn flags(self) -> impl Iterator<Item = (&'static str, String)> {
        let period = |period: Option<Duration>| period.map(format_period);
        let all = [
            ("--target", self.target.map(|it| it.to_string())),
            ("--cap", self.cap.map(|it| it.to_string())),
            ("--daily-days-back", self.daily_days_back.map(|it| it.to_string())),
            ("--per-technique", self.per_technique.map(|it| it.to_string())),
            ("--variants", self.variants.map(|it| it.to_string())),
            ("--keep-finished-games", period(self.keep_finished_games)),
            ("--keep-abandoned-games", period(self.keep_abandoned_games)),
            ("--keep-request-ids", period(self.keep_request_ids)),
        ];
        all.into_iter().filter_map(|(flag, value)| Some((flag, value?)))
    }

    /// How long this is kept, if anybody has said.
    pub const fn period(self, kind: Expiring) -> Option<Duration> {
        match kind {
            Expiring::FinishedGames => self.keep_finished_games,
            Expiring::AbandonedGames => self.keep_abandoned_games,
            Expiring::RequestIds => self.keep_request_ids,
        }
    }

    /// The same, or else the default.
    pub fn period_or_default(self, kind: Expiring) -> Duration {
        self.period(kind).unwrap_or(kind.default_period())
    }

    /// `None` until there is a target, which every stocker sets. No technique is promised until a
    /// stocker that makes them has run.
    pub(crate) fn plan(self) -> Option<Plan> {
        let usual = Plan::default();
        Some(Plan {
            target: self.target?,
            cap: self.cap.unwrap_or(usual.cap),
            days_back: self.daily_days_back.unwrap_or(usual.days_back),
            per_technique: self.per_technique.unwrap_or(0),
            variants: self.variants.unwrap_or(usual.variants),
        })
    }

    pub(crate) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self {
            target: row.optional(Row::int)?,
            cap: row.optional(Row::int)?,
            daily_days_back: row.optional(Row::int)?,
            per_technique: row.optional(Row::int)?,
            variants: row.optional(Row::parse)?,
            keep_finished_games: row.optional(Row::duration)?,
            keep_abandoned_games: row.optional(Row::duration)?,
            keep_request_ids: row.optional(Row::duration)?,
        })
    }

    fn update(self) -> Statement {
        sql!(
            "UPDATE pool SET target = ?1, cap = ?2, days_back = ?3, per_technique = ?4, variants = ?5,
                 keep_finished_games = ?6, keep_abandoned_games = ?7, keep_request_ids = ?8",
            self.target,
            self.cap,
            self.daily_days_back,
            self.per_technique,
            self.variants.unwrap_or_default().to_string(),
            self.keep_finished_games,
            self.keep_abandoned_games,
            self.keep_request_ids
        )
    }
}

impl Store {
    /// Stores the settings that are given, and the defaults for any that the database lacks. It
    /// logs each change.
    pub async fn configure(&self, given: Settings, defaults: Settings) -> Result<(), Error> {
        let (before, after) = self
            .revise(|pool, _| {
                let before = pool.settings();
                let after = given.or(before).or(defaults);
                let checked = after.or(Plan::default().into()).check();
                let update = (checked.is_ok() && after != before).then(|| after.update());
                (Vec::from_iter(update), checked.map(|()| (before, after)))
            })
            .await??;
        for (flag, to) in after.flags() {
            match before.flags().find(|old| old.0 == flag) {
                Some((_, from)) if from == to => {}
                Some((_, from)) => info!(%flag, %from, %to, "changed a setting of the database"),
                None => info!(%flag, %to, "changed a setting of the database"),
            }
        }
        Ok(())
    }
}

/// As a flag takes it. 90 days are `90days`, and not `2months 29days 2h 52m 48s`.
pub fn format_period(period: Duration) -> String {
    let (mixed, days) = (format_duration(period).to_string(), period.as_secs() / 86_400);
    let is_whole_days = period == Duration::from_hours(24 * days);
    if is_whole_days && mixed.contains(' ') { format!("{days}days") } else { mixed }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_period_is_written_as_it_was_given() {
        for text in ["90days", "400days", "1day", "100years", "1day 12h", "500ms"] {
            assert_eq!(super::format_period(humantime::parse_duration(text).unwrap()), text);
        }
    }
}
