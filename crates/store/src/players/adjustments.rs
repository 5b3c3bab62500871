//! Changes that staff make to a player's statistics. One row has all of a player's.

use std::collections::{BTreeMap, HashMap};

use futures_util::future::try_join_all;
use jiff::Timestamp;
use jiff::civil::Date;
use sha2::{Digest, Sha256};

use super::adjustment_codes::{decode, encode};
use super::changes::PlayerRow;
use super::{Changes, PlayerId, RequestId, ResultId, ShelfStats};
use crate::sql::{Commit, Row, Step, sql, step};
use crate::{Error, Store};

/// Of one player's list, which every call for statistics reads.
const MAX_BYTES: usize = 256 << 10;
/// So that a large call leaves the database's queues room for play.
const PLAYERS_READ_AT_ONCE: usize = 100;

/// One change to a player's statistics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjustment {
    /// Games to add.
    pub stats: Vec<ShelfStats>,
    /// Dates that count toward a streak.
    pub dates: Vec<Date>,
    /// Results to leave out.
    pub voids: Vec<ResultId>,
    /// Why.
    pub reason: String,
    /// The caller's name for it.
    pub request: Option<RequestId>,
}

/// An adjustment to make.
#[derive(Clone, Debug)]
pub struct NewAdjustment {
    /// Whose it is.
    pub player: PlayerId,
    /// Tells it from the player's others with the same request id.
    pub number: u32,
    /// What it does.
    pub adjustment: Adjustment,
}

/// An adjustment that has been made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptAdjustment {
    /// What a retry is known by.
    pub(super) key: Vec<u8>,
    /// When it was made.
    pub time: Timestamp,
    /// What it does.
    pub adjustment: Adjustment,
}

/// Why an adjustment cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CannotAdjust {
    /// Its request id is another's.
    #[error("it was used for a different adjustment of this player")]
    Reused,
    /// It voids a result that the player lacks.
    #[error("the player has no result {0}")]
    NoSuchResult(ResultId),
    /// The player has too many.
    #[error("the player's adjustments would take more than {} KiB", MAX_BYTES >> 10)]
    Full,
}

/// The outcome, or the index of the adjustment at fault.
type Checked<T> = Result<T, (usize, CannotAdjust)>;

impl NewAdjustment {
    /// The player is part of it, so that a merge keeps both players' adjustments of one request.
    fn key(&self) -> Vec<u8> {
        let Some(request) = &self.adjustment.request else {
            return rand::random::<[u8; 16]>().into();
        };
        let name = format!("{}\n{}\n{}", self.player.as_str(), request.as_str(), self.number);
        Sha256::digest(name)[..16].into()
    }
}

fn decode_row(row: &mut Row<'_>) -> Result<Vec<KeptAdjustment>, Error> {
    decode(row.blob()?)
}

impl Store {
    /// A player's adjustments, oldest first.
    pub async fn adjustments(&self, player: &PlayerId) -> Result<Vec<KeptAdjustment>, Error> {
        let mut found =
            self.database.look_up(player.as_str(), vec![step!(ADJUSTMENTS, player)]).await?;
        Ok(found.next(decode_row)?.unwrap_or_default())
    }

    /// Makes all of the adjustments or none, and tells how many had not been made before. It is a
    /// conflict if any of the players' rows changes meanwhile.
    pub async fn adjust(&self, all: &[NewAdjustment]) -> Result<Checked<usize>, Error> {
        let mut by_player = BTreeMap::<_, Vec<_>>::new();
        for (index, new) in all.iter().enumerate() {
            by_player.entry(&new.player).or_default().push((index, new));
        }
        let (mut players, mut changes, mut count) = (by_player.iter(), Vec::new(), 0);
        while players.len() > 0 {
            let mut reads = Vec::new();
            for (player, own) in players.by_ref().take(PLAYERS_READ_AT_ONCE) {
                reads.push(self.adjust_one(player, own));
            }
            for checked in try_join_all(reads).await? {
                match checked {
                    Ok((own, added)) => {
                        changes.push(own);
                        count += added;
                    }
                    Err(refusal) => return Ok(Err(refusal)),
                }
            }
        }
        self.commit_all(changes).await?;
        Ok(Ok(count))
    }

    async fn adjust_one<'a>(
        &self,
        player: &'a PlayerId,
        all: &[(usize, &NewAdjustment)],
    ) -> Result<Checked<(Changes<'a>, usize)>, Error> {
        let steps = || vec![step!(ADJUSTMENTS, player)];
        let (row, mut found) = self.look_up_player(player, steps).await?;
        let (mut kept, now) = (found.next(decode_row)?.unwrap_or_default(), self.clock.now());
        let has_voids = all.iter().any(|(_, new)| !new.adjustment.voids.is_empty());
        let positions =
            if has_voids { self.result_positions(player).await? } else { HashMap::new() };
        let (before, mut rows) = (kept.len(), Vec::new());
        for &(index, new) in all {
            let (key, adjustment) = (new.key(), new.adjustment.clone());
            match kept.iter().find(|one| one.key == key) {
                Some(earlier) if earlier.adjustment == adjustment => continue,
                Some(_) => return Ok(Err((index, CannotAdjust::Reused))),
                None => {}
            }
            match void(player, &adjustment.voids, &positions) {
                Ok(steps) => rows.extend(steps),
                Err(refusal) => return Ok(Err((index, refusal))),
            }
            kept.push(KeptAdjustment { key, time: now.truncated(), adjustment });
        }
        let (added, list) = (kept.len() - before, encode(&kept));
        if added > 0 && list.len() > MAX_BYTES {
            return Ok(Err((all[all.len() - 1].0, CannotAdjust::Full)));
        }
        rows.extend((added > 0).then(|| step!(ADJUSTED, player, list)));
        let commit = Commit { guards: vec![PlayerRow::guard(row, player)], rows };
        // A retry writes too, and so waits until the synchronous standbys have the first try.
        Ok(Ok((Changes { player, now, commit, must_write_guard: true, game: None }, added)))
    }

    async fn result_positions(&self, player: &PlayerId) -> Result<HashMap<ResultId, i64>, Error> {
        let select = sql!("SELECT game, number, position FROM results WHERE player = ?1", player);
        let decode = |row: &mut Row<'_>| {
            Ok((ResultId { game: row.parse()?, number: row.int()? }, row.int()?))
        };
        Ok(self.database.read(select, decode).await?.into_iter().collect())
    }
}

fn void(
    player: &PlayerId,
    ids: &[ResultId],
    positions: &HashMap<ResultId, i64>,
) -> Result<Vec<Step>, CannotAdjust> {
    let step = |id: &ResultId| {
        let position = *positions.get(id).ok_or(CannotAdjust::NoSuchResult(*id))?;
        Ok(step!(RESULT_VOIDED, player, position, id.game, id.number, 1_u8))
    };
    ids.iter().map(step).collect()
}
