//! Streaks of dailies.

use jiff::civil::Date;

/// Runs of dates that count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streaks {
    /// The one that reaches today or yesterday.
    pub current: u32,
    /// The longest.
    pub best: u32,
}

impl Streaks {
    /// `dates` rise.
    pub(super) fn of(dates: &[Date], today: Date) -> Self {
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
