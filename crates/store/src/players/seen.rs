//! Which puzzles of a shelf a player has been given.

use roaring::RoaringBitmap;

use super::changes::PlayerRow;
use super::receipts::{receipt_columns, receipt_joins};
use super::{PlayerId, Receipt, RequestId};
use crate::sql::{Action, Change, Row, Shape, change, sql};
use crate::{Error, ShelfId, Store};

static SEEN: Shape =
    Shape::new("seen", &["player", "level", "count", "positions"], Action::Upsert { key: 2 });

/// The positions on one shelf that a player has seen.
#[derive(Clone, Debug)]
pub struct Seen {
    pub(crate) shelf: ShelfId,
    pub(crate) positions: RoaringBitmap,
    /// The size when it was read.
    pub(super) stored: u64,
    pub(super) player: Option<PlayerRow>,
}

impl Seen {
    /// Counts a position as seen.
    pub fn insert(&mut self, position: u32) {
        self.positions.insert(position);
    }

    /// The positions from this one on, in order.
    pub fn from(&self, start: u32) -> impl Iterator<Item = u32> {
        self.positions.range(start..)
    }

    /// `None` if it has not grown.
    pub(super) fn change(&self, player: &PlayerId) -> Result<Option<Change>, Error> {
        if self.positions.len() == self.stored {
            return Ok(None);
        }
        let mut positions = self.positions.clone();
        positions.optimize();
        let mut bytes = Vec::with_capacity(positions.serialized_size());
        positions.serialize_into(&mut bytes).map_err(Error::damaged)?;
        Ok(Some(change!(SEEN, player, self.shelf.to_string(), positions.len() as u32, bytes)))
    }
}

impl Store {
    /// What a player has seen of a shelf, and the record of a request id, as of one moment. The
    /// catalogue is then at least as recent.
    pub async fn seen(
        &self,
        player: &PlayerId,
        shelf: ShelfId,
        request: Option<&RequestId>,
    ) -> Result<(Seen, Option<Receipt>), Error> {
        let select = sql!(
            concat!(
                "SELECT (SELECT revision FROM pool), s.positions, p.number, p.version, ",
                receipt_columns!(),
                " FROM (SELECT 1) AS one LEFT JOIN seen s ON s.player = ?1 AND s.level = ?4 ",
                receipt_joins!()
            ),
            player,
            request,
            request.map(RequestId::digest),
            shelf.to_string()
        );
        let decode = |row: &mut Row<'_>| {
            let revision = row.int()?;
            let positions = row.optional(|row| {
                RoaringBitmap::deserialize_from(row.blob()?).map_err(Error::damaged)
            })?;
            Ok((
                revision,
                positions.unwrap_or_default(),
                PlayerRow::decode(row)?,
                Receipt::decode(row)?,
            ))
        };
        let found = self.database.look_up(select, decode).await?;
        let (revision, positions, player, receipt) =
            found.ok_or_else(|| Error::damaged("the pool has no row"))?;
        self.catch_up(revision).await?;
        Ok((Seen { shelf, stored: positions.len(), positions, player }, receipt))
    }
}
