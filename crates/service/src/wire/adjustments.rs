//! Checks and builds the messages of adjustments.

use std::time::Duration;

use jiff::civil::Date;
use ninefold_core::Level;
use ninefold_proto::v1;
use ninefold_store::{Adjustment, KeptAdjustment, PlayerId, ShelfId, ShelfStats};
use ninefold_wire::Numbered;

use super::{read, records, write};
use crate::error::{Error, Result};

const MAX_DATES: usize = 10_000;
const MAX_VOIDS: usize = 1000;
const MAX_REASON_BYTES: usize = 1000;
const MAX_GAMES: u32 = 1_000_000;

/// `latest` is the last date that has begun.
pub(crate) fn read(given: &v1::Adjustment, latest: Date) -> Result<Adjustment> {
    let v1::Adjustment { add_stats, streak_dates, void_result_ids, reason, .. } = given;
    if add_stats.is_empty() && streak_dates.is_empty() && void_result_ids.is_empty() {
        return Err(Error::invalid("add_stats", "it, streak_dates or void_result_ids is required"));
    }
    if reason.len() > MAX_REASON_BYTES || reason.contains(char::is_control) {
        let cause = format!("it may have {MAX_REASON_BYTES} bytes, and no control character");
        return Err(Error::invalid("reason", cause));
    }
    let stats = read::each("add_stats", add_stats, ShelfId::all().count(), |field, one| {
        stats(one).map_err(|error| error.at(field))
    })?;
    for (index, one) in stats.iter().enumerate() {
        if stats[..index].iter().any(|earlier| earlier.shelf == one.shelf) {
            return Err(Error::invalid("add_stats", format!("{} is listed twice", one.shelf)));
        }
    }
    let mut dates = read::each("streak_dates", streak_dates, MAX_DATES, |field, text| {
        let date = Some(read::date(field, text)?).filter(|&date| date <= latest);
        date.ok_or_else(|| Error::invalid(field, format!("{text} has not begun")))
    })?;
    dates.sort();
    dates.dedup();
    Ok(Adjustment {
        stats,
        dates,
        voids: read::each("void_result_ids", void_result_ids, MAX_VOIDS, |field, id| {
            read::required(field, id)
        })?,
        reason: reason.clone(),
        request: read::optional("request_id", &given.request_id)?,
    })
}

fn stats(given: &v1::LevelStats) -> Result<ShelfStats> {
    let count = |field, number, (bound, max): (&str, u32)| match read::natural(field, number)? {
        count if count <= max => Ok(count),
        count => Err(Error::invalid(field, format!("{count} is above {bound}, which is {max}"))),
    };
    let played = count("played", given.played, ("the limit", MAX_GAMES))?;
    let won = count("won", given.won, ("played", played))?;
    let flawless = count("flawless", given.flawless, ("won", won))?;
    let time =
        |field, time: Option<_>| time.map(|it| read::positive_duration(field, it)).transpose();
    let (best_time, mean) =
        (time("best_time", given.best_time)?, time("mean_time", given.mean_time)?);
    if mean.is_some() && won == 0 {
        return Err(Error::invalid("mean_time", "it needs at least one game won"));
    } else if mean.is_some() && mean < best_time {
        return Err(Error::invalid("mean_time", "it is less than best_time"));
    }
    // A collection may have a puzzle of a level for which its variant has no shelf.
    let (variant, level) = (read::variant(given.variant)?, Level::required("level", given.level)?);
    let ranked = if mean.is_some() { won } else { 0 };
    let ranked_time = mean.unwrap_or(Duration::ZERO) * ranked;
    let shelf = ShelfId { variant, level };
    Ok(ShelfStats { shelf, played, won, flawless, best_time, ranked, ranked_time })
}

pub(crate) fn write(player: &PlayerId, kept: &KeptAdjustment) -> v1::Adjustment {
    let Adjustment { stats, dates, voids, reason, request } = &kept.adjustment;
    v1::Adjustment {
        player_id: player.as_str().to_owned(),
        add_stats: stats.iter().map(records::level_stats).collect(),
        streak_dates: dates.iter().map(ToString::to_string).collect(),
        void_result_ids: voids.iter().map(ToString::to_string).collect(),
        reason: reason.clone(),
        request_id: request.as_ref().map(|id| id.as_str().to_owned()).unwrap_or_default(),
        create_time: Some(write::time(kept.time)),
    }
}
