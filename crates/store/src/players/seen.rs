//! Which puzzles of a shelf a player has been given.

use ninefold_core::{Level, Technique};
use rand::Rng;
use roaring::RoaringBitmap;

use super::receipts::receipt_columns;
use super::{Changes, PlayerId, Receipt, RequestId};
use crate::pool::pick;
use crate::sql::{Row, sql};
use crate::{Catalogue, Demand, Error, Filter, Store};

/// The positions on one shelf that a player has seen.
#[derive(Clone, Debug)]
pub struct Seen {
    level: Level,
    positions: RoaringBitmap,
    /// The size when it was read. The set only grows, so this serves as its version.
    stored: u32,
}

impl Seen {
    /// Up to `count` positions that match and are not seen, at random. They then count as seen.
    /// With `allow_repeats`, seen ones make up any shortfall.
    pub fn draw(
        &mut self,
        catalogue: &Catalogue,
        filter: &Filter,
        count: usize,
        allow_repeats: bool,
        rng: &mut impl Rng,
    ) -> Vec<u32> {
        let matching = catalogue.shelf(self.level).matching(filter);
        let mut drawn = pick(&(&*matching - &self.positions), count, rng);
        if allow_repeats && drawn.len() < count {
            drawn.extend(pick(&(&*matching & &self.positions), count - drawn.len(), rng));
        }
        self.positions.extend(&drawn);
        drawn
    }

    /// Counts a position as seen.
    pub fn insert(&mut self, position: u32) {
        self.positions.insert(position);
    }

    /// The positions from this one on, in order.
    pub fn from(&self, start: u32) -> impl Iterator<Item = u32> {
        self.positions.range(start..)
    }
}

impl Changes<'_> {
    /// Stores what the player has now seen.
    pub fn save_seen(&mut self, seen: &Seen) -> Result<(), Error> {
        let count = seen.positions.len() as u32;
        if count == seen.stored {
            return Ok(());
        }
        let mut positions = seen.positions.clone();
        positions.optimize();
        let mut bytes = Vec::with_capacity(positions.serialized_size());
        positions.serialize_into(&mut bytes).map_err(Error::damaged)?;
        let (player, level) = (self.player, seen.level.name());
        let statement = if seen.stored == 0 {
            sql!(
                "INSERT INTO seen (player, level, count, positions) VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT DO NOTHING",
                player,
                level,
                count,
                bytes
            )
        } else {
            sql!(
                "UPDATE seen SET count = ?3, positions = ?4
                 WHERE player = ?1 AND level = ?2 AND count = ?5",
                player,
                level,
                count,
                bytes,
                seen.stored
            )
        };
        self.statements.push(statement.or_conflict());
        Ok(())
    }

    /// Asks the stocker for more, if the player is near the end of the shelf, or of the puzzles
    /// on it that use this technique.
    pub fn keep_ahead(&mut self, seen: &Seen, technique: Option<Technique>, catalogue: &Catalogue) {
        let (shelf, plan) = (catalogue.shelf(seen.level), catalogue.plan().unwrap_or_default());
        for technique in [None].into_iter().chain(technique.map(Some)) {
            let used = shelf.positions(technique).intersection_len(&seen.positions) as u32;
            let demand = Demand::ahead_of(used, seen.level, technique, plan);
            if demand.wanted > shelf.available(technique) && plan.room(shelf, technique) > 0 {
                self.statements.push(demand.raise());
            }
        }
    }
}

impl Store {
    /// What a player has seen of a shelf, and the record of a request id, as of one moment. The
    /// catalogue is then at least as recent.
    pub async fn seen(
        &self,
        player: &PlayerId,
        level: Level,
        request: Option<&RequestId>,
    ) -> Result<(Seen, Option<Receipt>), Error> {
        let select = sql!(
            concat!(
                "SELECT pool.revision, s.positions, ",
                receipt_columns!(),
                " FROM pool
                 LEFT JOIN seen s ON s.player = ?1 AND s.level = ?2
                 LEFT JOIN receipts r ON r.player = ?1 AND r.request_id = ?3"
            ),
            player,
            level.name(),
            request
        );
        let decode = |row: &mut Row<'_>| {
            let revision = row.int()?;
            let positions = row.optional(|row| {
                RoaringBitmap::deserialize_from(row.blob()?).map_err(Error::damaged)
            })?;
            Ok((revision, positions.unwrap_or_default(), row.optional(Receipt::decode)?))
        };
        let (revision, positions, receipt) = self.database.read_one(select, decode).await?;
        self.catch_up(revision).await?;
        Ok((Seen { level, stored: positions.len() as u32, positions }, receipt))
    }
}
