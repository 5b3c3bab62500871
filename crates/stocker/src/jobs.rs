//! Decides what to make next.

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp, ToSpan};
use ninefold_core::{Level, Technique};
use ninefold_store::{Catalogue, Demand, Plan, latest_date_begun};
use rand::seq::SliceRandom;

/// Every shelf gets this many before any gets more.
const FIRST_PUZZLES: u32 = 5;
/// These keep a round to a few seconds, so that a player who is running out does not wait long.
const DAILIES_PER_JOB: usize = 28;
const DAILY_JOBS_PER_ROUND: usize = 10;
const EXTRAS_PER_ROUND: usize = 3;
/// From the first time zone to the last.
const ZONE_SPREAD: SignedDuration = SignedDuration::from_hours(26);

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Order {
    pub(crate) level: Level,
    pub(crate) technique: Option<Technique>,
}

/// How many puzzles of a kind there should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quota {
    pub(crate) order: Order,
    wanted: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Job {
    Shelve(Quota),
    Dailies(Vec<(Level, Date)>),
}

impl Quota {
    const fn new(level: Level, technique: Option<Technique>, wanted: u32) -> Self {
        Self { order: Order { level, technique }, wanted }
    }

    /// How many more are wanted and have room.
    pub(crate) fn shortfall(self, catalogue: &Catalogue, plan: Plan) -> u32 {
        let shelf = catalogue.shelf(self.order.level);
        let room = plan.room(shelf, self.order.technique);
        self.wanted.saturating_sub(shelf.available(self.order.technique)).min(room)
    }
}

/// What is wanted beyond the target: a lead on the players, and some of every technique. They
/// come in random order, so that a slow one cannot starve the rest. Plain puzzles, which every
/// player needs, go first.
pub(crate) fn extra_quotas(demand: &[Demand], per_technique: u32) -> Vec<Quota> {
    let leads = demand.iter().map(|one| Quota::new(one.level, one.technique, one.wanted));
    let lessons =
        Technique::ALL.iter().map(|&one| Quota::new(one.level(), Some(one), per_technique));
    let mut quotas: Vec<Quota> = leads.chain(lessons).collect();
    quotas[..demand.len()].shuffle(&mut rand::rng());
    quotas[..demand.len()].sort_by_key(|quota| quota.order.technique.is_some());
    quotas[demand.len()..].shuffle(&mut rand::rng());
    quotas
}

/// The jobs of the first stage that has any: first puzzles, today's dailies, all else.
pub(crate) fn most_urgent(
    catalogue: &Catalogue,
    plan: Plan,
    extras: &[Quota],
    now: Timestamp,
) -> Vec<Job> {
    let short = |quota: Quota| (quota.shortfall(catalogue, plan) > 0).then_some(Job::Shelve(quota));
    let shelves =
        |wanted| Level::ALL.iter().filter_map(move |&level| short(Quota::new(level, None, wanted)));
    let first: Vec<Job> = shelves(FIRST_PUZZLES.min(plan.target)).collect();
    if !first.is_empty() {
        return first;
    }

    let today = latest_date_begun(now - ZONE_SPREAD)..=latest_date_begun(now);
    let (todays, others): (Vec<_>, Vec<_>) =
        missing_dailies(catalogue, plan, now).partition(|(_, date)| today.contains(date));
    if !todays.is_empty() {
        return vec![Job::Dailies(todays)];
    }

    let dailies = others.chunks(DAILIES_PER_JOB).map(|some| Job::Dailies(some.to_vec()));
    let extras = extras.iter().copied().filter_map(short).take(EXTRAS_PER_ROUND);
    shelves(plan.target).chain(dailies.take(DAILY_JOBS_PER_ROUND)).chain(extras).collect()
}

/// Latest date first.
fn missing_dailies(
    catalogue: &Catalogue,
    plan: Plan,
    now: Timestamp,
) -> impl Iterator<Item = (Level, Date)> {
    let (first, last) = plan.dates(now).into_inner();
    let dates = last.series(-1.day()).take_while(move |&date| date >= first);
    dates
        .flat_map(|date| Level::ALL.iter().map(move |&level| (level, date)))
        .filter(|&(level, date)| catalogue.daily(level, date).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_pool_gets_a_few_of_every_level_and_nothing_else() {
        let extras = extra_quotas(&[], 20);
        let jobs =
            most_urgent(&Catalogue::default(), Plan::default(), &extras, Timestamp::UNIX_EPOCH);
        let first = Level::ALL.iter().map(|&level| Job::Shelve(Quota::new(level, None, 5)));
        assert_eq!(jobs, first.collect::<Vec<_>>());
    }

    #[test]
    fn at_any_hour_every_date_that_a_server_may_offer_is_planned() {
        for hours in 0..24 {
            let now = Timestamp::UNIX_EPOCH + SignedDuration::from_hours(hours);
            let last = latest_date_begun(now) + i32::from(Plan::DAYS_AHEAD).days();
            assert!(Plan::default().dates(now).contains(&last), "{now}");
        }
    }

    #[test]
    fn dailies_run_from_eight_days_ahead_to_the_days_back() {
        let plan = Plan { days_back: 2, ..Plan::default() };
        let now = "2028-03-01T23:59:00Z".parse().unwrap();
        let missing: Vec<_> = missing_dailies(&Catalogue::default(), plan, now).collect();
        assert_eq!(missing.len(), 11 * Level::ALL.len());
        assert_eq!(missing[0].1.to_string(), "2028-03-09");
        assert_eq!(missing[missing.len() - 1].1.to_string(), "2028-02-28");
    }
}
