//! Finding dailies, and keeping those of coming dates secret.

use jiff::ToSpan;
use jiff::civil::Date;
use ninefold_store::{PoolPuzzle, latest_date_begun};

use super::Api;
use super::draw::require_stocked;
use crate::error::{Error, Reason, Result};
use crate::wire::read;

impl Api {
    pub(super) async fn daily(&self, date: &str, variant: i32, level: i32) -> Result<PoolPuzzle> {
        let (date, shelf) = (read::date("date", date)?, read::shelf(variant, level)?);
        self.require_begun(date)?;
        // The daily of a date that has begun never changes, so the cache needs no refresh.
        let is_settled = date <= latest_date_begun(self.store.now());
        if !is_settled || self.store.pool().daily(shelf, date).is_none() {
            self.store.refresh().await?;
        }
        let pool = self.store.pool();
        pool.daily(shelf, date).ok_or_else(|| {
            let planned = *pool.plan().unwrap_or_default().dates(self.store.now()).start();
            if let Err(error) = require_stocked(&pool, shelf.variant) {
                error
            } else if date >= planned {
                Error::new(Reason::PoolEmpty, format!("a stocker has yet to assign {date}"))
            } else {
                let cause = format!("{date} has no daily, and dates before {planned} get none");
                Error::new(Reason::DailyNotFound, cause)
            }
        })
    }

    pub(super) fn require_begun(&self, date: Date) -> Result<()> {
        let last =
            latest_date_begun(self.store.now()).saturating_add(i32::from(self.days_ahead).days());
        if date > last {
            let cause = format!("the daily of {date} has not begun: the latest is that of {last}");
            return Err(Error::new(Reason::DailyNotBegun, cause));
        }
        Ok(())
    }
}
