//! A player's record, worked out from the results whenever it is asked for.

use std::ops::RangeInclusive;
use std::time::Duration;

use jiff::civil::Date;
use ninefold_core::GameState;

use super::results::result_columns;
use super::{GameResult, PlayerId};
use crate::sql::{Row, sql};
use crate::{Error, ShelfId, Store};

/// A player's games of one variant and level, but for those of the player's own puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShelfStats {
    /// The variant and level.
    pub shelf: ShelfId,
    /// The games that have ended.
    pub played: u32,
    /// Those that were won.
    pub won: u32,
    /// Those that were won with no mistake and no hint.
    pub flawless: u32,
    /// The least time of a win, and the mean.
    pub times: Option<[Duration; 2]>,
}

/// Runs of dates of which a daily has been won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streaks {
    /// The one that reaches today or yesterday.
    pub current: u32,
    /// The longest.
    pub best: u32,
}

impl Streaks {
    /// `dates` rise.
    fn of(dates: &[Date], today: Date) -> Self {
        let runs = dates.chunk_by(|a, b| a.tomorrow().is_ok_and(|next| next == *b));
        runs.fold(Self::default(), |so_far, run| {
            let up_to_today = run.partition_point(|&date| date <= today);
            let is_current =
                run[..up_to_today].last().is_some_and(|&last| (today - last).get_days() <= 1);
            Self {
                current: if is_current { up_to_today as u32 } else { so_far.current },
                best: so_far.best.max(run.len() as u32),
            }
        })
    }
}

impl Store {
    /// In the order of the shelves.
    pub async fn shelf_stats(&self, player: &PlayerId) -> Result<Vec<ShelfStats>, Error> {
        // A game has one first result, and at most one win.
        let select = sql!(
            "SELECT level, count(*) FILTER (WHERE replaces IS NULL), count(*) FILTER (WHERE state = 'won'),
                    count(*) FILTER (WHERE state = 'won' AND mistakes = 0 AND hints = 0),
                    min(play_time) FILTER (WHERE state = 'won'),
                    CAST(sum(play_time) FILTER (WHERE state = 'won') AS BIGINT)
             FROM results WHERE player = ?1 AND own = 0 GROUP BY level",
            player
        );
        let decode = |row: &mut Row<'_>| {
            let (shelf, played, won, flawless) = (row.parse()?, row.int()?, row.int()?, row.int()?);
            let times: Option<[u64; 2]> = row.group(2, |row| Ok([row.int()?, row.int()?]))?;
            let times = times.map(|[best, total]| {
                [best, total / u64::from(won).max(1)].map(Duration::from_millis)
            });
            Ok(ShelfStats { shelf, played, won, flawless, times })
        };
        let mut stats = self.database.read(select, decode).await?;
        stats.sort_by_key(|one| one.shelf);
        Ok(stats)
    }

    /// A win counts for its daily's date, whenever it came.
    pub async fn streaks(&self, player: &PlayerId, today: Date) -> Result<Streaks, Error> {
        let select = sql!(
            "SELECT DISTINCT day FROM results WHERE player = ?1 AND day IS NOT NULL AND state = 'won' ORDER BY day",
            player
        );
        Ok(Streaks::of(&self.database.read(select, |row| row.parse()).await?, today))
    }

    /// For each daily of these dates that has a result: its first win, or else its latest result.
    pub async fn calendar(
        &self,
        player: &PlayerId,
        dates: RangeInclusive<Date>,
    ) -> Result<Vec<GameResult>, Error> {
        let select = sql!(
            concat!(
                "SELECT position, ",
                result_columns!(),
                " FROM results WHERE player = ?1 AND day >= ?2 AND day <= ?3"
            ),
            player,
            dates.start().to_string(),
            dates.end().to_string()
        );
        let mut results = self.database.read(select, GameResult::decode).await?;
        results.sort_by_key(|result| (result.date, result.shelf, result.position, result.number));
        let dailies = results.chunk_by(|a, b| (a.date, a.shelf) == (b.date, b.shelf));
        Ok(dailies
            .filter_map(|all| {
                all.iter().find(|one| one.state == GameState::Won).or(all.last()).cloned()
            })
            .collect())
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_streak_lasts_through_the_day_after_its_last_win() {
        let won = [
            date(2028, 2, 20),
            date(2028, 2, 27),
            date(2028, 2, 28),
            date(2028, 2, 29),
            date(2028, 3, 1),
        ];
        let current = |today| Streaks::of(&won, today).current;
        assert_eq!([19, 20, 21, 22, 28].map(|day| current(date(2028, 2, day))), [0, 1, 1, 0, 2]);
        assert_eq!([1, 2, 3].map(|day| current(date(2028, 3, day))), [4, 4, 0]);
        assert_eq!(Streaks::of(&won, date(2030, 1, 1)).best, 4);
    }
}
