//! A player's running totals for each shelf. Each ending adds to them under the player's guard, so
//! statistics need not read years of results.

use std::time::Duration;

use ninefold_core::GameState;

use super::{GameResult, PlayerId};
use crate::sql::{Row, Step, sql, step};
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
    /// The flawless wins.
    pub flawless: u32,
    /// The least time of a ranked win.
    pub best_time: Option<Duration>,
    /// The ranked wins.
    pub ranked: u32,
    /// The sum of their times.
    pub ranked_time: Duration,
}

impl ShelfStats {
    /// That of the ranked wins, to the millisecond.
    pub fn mean_time(&self) -> Option<Duration> {
        let mean = self.ranked_time.checked_div(self.ranked)?;
        Some(Duration::from_millis(mean.as_millis() as u64))
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.played = self.played.saturating_add(other.played);
        self.won = self.won.saturating_add(other.won);
        self.flawless = self.flawless.saturating_add(other.flawless);
        self.best_time = self.best_time.into_iter().chain(other.best_time).min();
        self.ranked = self.ranked.saturating_add(other.ranked);
        self.ranked_time = self.ranked_time.saturating_add(other.ranked_time);
    }

    /// The player's row, with one more result.
    pub(super) fn update(before: Option<Self>, result: &GameResult) -> Step {
        let time = result.is_ranked.then_some(result.play_time);
        let mut sum = Self {
            shelf: result.shelf,
            played: result.replaces.is_none().into(),
            won: (result.state == GameState::Won).into(),
            flawless: result.is_flawless().into(),
            best_time: time,
            ranked: result.is_ranked.into(),
            ranked_time: time.unwrap_or_default(),
        };
        before.inspect(|before| sum.add(before));
        let Self { shelf, played, won, flawless, best_time, ranked, ranked_time } = sum;
        step!(
            TOTALS_CHANGED,
            &result.player,
            shelf.to_string(),
            played,
            won,
            flawless,
            best_time,
            ranked,
            ranked_time
        )
    }

    pub(super) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self {
            shelf: row.parse()?,
            played: row.int()?,
            won: row.int()?,
            flawless: row.int()?,
            best_time: row.optional(Row::duration)?,
            ranked: row.int()?,
            ranked_time: row.optional(Row::duration)?.unwrap_or_default(),
        })
    }
}

impl Store {
    /// The totals include void results, so those of a player who has any are counted afresh.
    pub(super) async fn totals(
        &self,
        player: &PlayerId,
        has_voids: bool,
    ) -> Result<Vec<ShelfStats>, Error> {
        let text = if has_voids {
            // Only a game that was lost has more than one result.
            "SELECT level, count(*) FILTER (WHERE replaces IS NULL AND state <> 'lost')
                           + count(DISTINCT game) FILTER (WHERE replaces IS NOT NULL OR state = 'lost'),
                    count(*) FILTER (WHERE state = 'won'),
                    count(*) FILTER (WHERE state = 'won' AND attempt = 1 AND mistakes = 0 AND hints = 0
                                       AND solution_seen = 0),
                    min(play_time) FILTER (WHERE ranked = 1), count(*) FILTER (WHERE ranked = 1),
                    CAST(sum(play_time) FILTER (WHERE ranked = 1) AS BIGINT)
             FROM results WHERE player = ?1 AND own = 0 AND voided = 0 GROUP BY level"
        } else {
            "SELECT level, played, won, flawless, best_time, ranked, ranked_time FROM totals WHERE player = ?1"
        };
        self.database.read(sql!(text, player), ShelfStats::decode).await
    }
}
