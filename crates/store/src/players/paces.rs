//! Each player's part of the time model, in a row for each variant.

use std::collections::BTreeMap;

use ninefold_core::Variant;

use super::PlayerId;
use crate::sql::{Row, Statement, sql};
use crate::time_model::{Mean, Pace, from_millionths, millionths};
use crate::{Error, Store};

/// Gives a player a row for every variant, with no wins if there was none. On Citus a first pace can
/// commit on its worker after the feed's head is free, and only an insert waits for that.
pub(super) fn hold_paces(player: &PlayerId) -> impl Iterator<Item = Statement> {
    Variant::ALL.iter().map(move |variant| {
        sql!(
            "INSERT INTO paces (player, variant, log_pace, weight, wins, latest_level, latest_log_pace)
             VALUES (?1, ?2, 0, 0, 0, '', 0) ON CONFLICT (player, variant) DO UPDATE SET wins = paces.wins",
            player,
            variant.name()
        )
    })
}

impl Pace {
    pub(crate) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        let (time, wins) = (Mean::decode(row)?, row.int()?);
        Ok(Self { time, wins, latest: Some((row.parse()?, from_millionths(row)?)) })
    }

    /// It is a conflict unless the row rests on this many wins so far.
    pub(crate) fn update(&self, player: &PlayerId, variant: Variant, wins: u32) -> Statement {
        let upsert = sql!(
            "INSERT INTO paces (player, variant, log_pace, weight, wins, latest_level, latest_log_pace)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (player, variant) DO UPDATE
             SET log_pace = ?3, weight = ?4, wins = ?5, latest_level = ?6, latest_log_pace = ?7
             WHERE paces.wins = ?8",
            player,
            variant.name(),
            millionths(self.time.value),
            millionths(self.time.weight),
            self.wins,
            self.latest.map(|(level, _)| level.name()),
            self.latest.map(|(_, pace)| millionths(pace)),
            wins
        );
        upsert.or_conflict()
    }
}

impl Store {
    /// A player's pace in each variant that the player has a ranked win of.
    pub async fn paces(&self, player: &PlayerId) -> Result<BTreeMap<Variant, Pace>, Error> {
        let select = sql!(
            "SELECT variant, log_pace, weight, wins, latest_level, latest_log_pace FROM paces WHERE player = ?1",
            player
        );
        let decode = |row: &mut Row<'_>| Ok((row.parse()?, Pace::decode(row)?));
        Ok(self.database.read(select, decode).await?.into_iter().collect())
    }
}
