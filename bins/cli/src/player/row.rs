//! One row of an import as an adjustment. The server checks the figures against each other.

use std::str::FromStr;
use std::time::Duration;

use jiff::civil::Date;
use ninefold_core::{Level, Variant};
use ninefold_proto::v1;
use ninefold_store::{RequestId, ShelfId};
use ninefold_wire::{Numbered, write};
use sha2::{Digest, Sha256};

use super::rows::Fields;

const STATS: [&str; 7] =
    ["variant", "level", "played", "won", "flawless", "best_time", "mean_time"];
/// It is part of a request id.
const MAX_SOURCE_BYTES: usize = 64;

pub(super) fn source(text: &str) -> Result<String, String> {
    let is_sound = text.len() <= MAX_SOURCE_BYTES && text.parse::<RequestId>().is_ok();
    let cause = || format!("it must have 1 to {MAX_SOURCE_BYTES} bytes, and no control character");
    is_sound.then(|| text.to_owned()).ok_or_else(cause)
}

/// Its request id names the source and what the row is about, so that neither the file's order nor
/// its other rows matter when it is imported again.
pub(super) fn adjustment(fields: &Fields, source: &str) -> Result<v1::Adjustment, String> {
    let player_id = fields.get("player_id").ok_or("player_id: it is required")?.clone();
    if player_id.contains("E+") && number(&player_id).is_some() {
        return Err(format!(
            "player_id: a spreadsheet has rounded it to {player_id}; export it as text"
        ));
    }
    let stats =
        STATS.iter().any(|name| fields.contains_key(name)).then(|| stats(fields)).transpose()?;
    let streak_dates = field(fields, "streak_dates", dates)?.unwrap_or_default();
    let subject = match &stats {
        Some((shelf, _)) => shelf.to_string(),
        None if streak_dates.is_empty() => {
            return Err("it has no statistics and no dates".to_owned());
        }
        None => format!("dates/{}", hex::encode(&Sha256::digest(streak_dates.concat())[..8])),
    };
    Ok(v1::Adjustment {
        player_id,
        add_stats: stats.into_iter().map(|(_, stats)| stats).collect(),
        streak_dates,
        reason: fields.get("reason").map_or(source, String::as_str).to_owned(),
        request_id: format!("{source}/{subject}"),
        ..Default::default()
    })
}

fn stats(fields: &Fields) -> Result<(ShelfId, v1::LevelStats), String> {
    let variant = field(fields, "variant", |text| named::<Variant>(text, "variant_"))?;
    let level = field(fields, "level", |text| named::<Level>(text, "level_"))?;
    let level = level.ok_or("level: it is required with statistics")?;
    let shelf = ShelfId { variant: variant.unwrap_or_default(), level };
    let won = field(fields, "won", count)?.unwrap_or(0);
    let stats = v1::LevelStats {
        variant: shelf.variant.number(),
        level: level.number(),
        played: field(fields, "played", count)?.unwrap_or(won),
        won,
        flawless: field(fields, "flawless", count)?.unwrap_or(0),
        best_time: field(fields, "best_time", time)?.flatten(),
        mean_time: field(fields, "mean_time", time)?.flatten(),
    };
    Ok((shelf, stats))
}

fn field<T>(
    fields: &Fields,
    name: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    fields
        .get(name)
        .map(|text| read(text.trim()).map_err(|cause| format!("{name}: {cause}")))
        .transpose()
}

/// The API's names will do too.
fn named<T: FromStr<Err: ToString>>(text: &str, prefix: &str) -> Result<T, String> {
    text.to_lowercase()
        .trim_start_matches(prefix)
        .parse()
        .map_err(|cause: T::Err| cause.to_string())
}

/// `1.000` may be one or a thousand, and is refused.
fn count(text: &str) -> Result<i32, String> {
    let is_grouped = text.split_once('.').is_some_and(|(_, rest)| rest == "000");
    let whole =
        number(text).filter(|it| it.fract() == 0.0 && *it <= i32::MAX.into() && !is_grouped);
    whole
        .map(|it| it as i32)
        .ok_or_else(|| format!("{text:?} is not a whole number in plain digits"))
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0)
}

/// Old apps keep 0 for a level that has no time yet.
fn time(text: &str) -> Result<Option<prost_types::Duration>, String> {
    let parts = text.strip_suffix('s').unwrap_or(text).split(':').map(number);
    let seconds = match parts.collect::<Option<Vec<_>>>().as_deref() {
        Some(&[seconds]) => Some(seconds),
        Some(&[minutes, seconds @ ..60.0]) => Some(minutes * 60.0 + seconds),
        Some(&[hours, minutes @ ..60.0, seconds @ ..60.0]) => {
            Some((hours * 60.0 + minutes) * 60.0 + seconds)
        }
        _ => None,
    };
    let time = seconds.map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64));
    let time =
        time.ok_or_else(|| format!("{text:?} is not seconds such as 412.5, M:SS or H:MM:SS"))?;
    Ok(Some(time).filter(|time| !time.is_zero()).and_then(write::duration))
}

/// In order. A list as Python or JSON writes it will do.
fn dates(text: &str) -> Result<Vec<String>, String> {
    let words = text.split(|c: char| c.is_whitespace() || ",;|[]'\"".contains(c));
    let date = |word: &str| match word.parse::<Date>() {
        Ok(_) if word.len() == "YYYY-MM-DD".len() => Ok(word.to_owned()),
        _ => Err(format!("{word:?} is not a date as YYYY-MM-DD")),
    };
    let mut dates =
        words.filter(|word| !word.is_empty()).map(date).collect::<Result<Vec<_>, _>>()?;
    dates.sort();
    dates.dedup();
    Ok(dates)
}
