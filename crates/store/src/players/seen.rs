//! Which puzzles of the shelves a player has been given.

use futures_util::future::try_join_all;
use roaring::RoaringBitmap;

use super::changes::PlayerRow;
use super::receipts::{receipt_columns, receipt_joins};
use super::{PlayerId, Receipt, RequestId};
use crate::sql::{Action, Change, Row, RowWrite, change, sql};
use crate::{Error, ShelfId, Store};

static SEEN: RowWrite =
    RowWrite::new("seen", &["player", "level", "count", "positions"], Action::Upsert { key: 2 });

/// The positions that a player has seen, on the shelves that were asked about.
#[derive(Clone, Debug)]
pub struct Seen {
    shelves: Vec<OnShelf>,
    pub(super) player: Option<PlayerRow>,
}

#[derive(Clone, Debug)]
struct OnShelf {
    shelf: ShelfId,
    positions: RoaringBitmap,
    /// The size when it was read.
    stored: u64,
}

impl Seen {
    /// Counts a position as seen.
    pub fn insert(&mut self, shelf: ShelfId, position: u32) {
        self.shelves
            .iter_mut()
            .filter(|one| one.shelf == shelf)
            .for_each(|one| _ = one.positions.insert(position));
    }

    /// Whether a position has been seen.
    pub fn contains(&self, shelf: ShelfId, position: u32) -> bool {
        self.positions(shelf).is_some_and(|positions| positions.contains(position))
    }

    /// A shelf's positions from this one on, in order.
    pub fn from(&self, shelf: ShelfId, start: u32) -> impl Iterator<Item = u32> {
        self.positions(shelf).into_iter().flat_map(move |positions| positions.range(start..))
    }

    pub(crate) fn positions(&self, shelf: ShelfId) -> Option<&RoaringBitmap> {
        self.shelves.iter().find(|one| one.shelf == shelf).map(|one| &one.positions)
    }

    /// Both must be of the same shelves.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.shelves
            .iter_mut()
            .zip(&other.shelves)
            .for_each(|(own, other)| own.positions |= &other.positions);
    }

    pub(super) fn was_empty(&self) -> bool {
        self.shelves.iter().all(|one| one.stored == 0)
    }

    /// A row for each shelf on which it has grown.
    pub(super) fn changes(&self, player: &PlayerId) -> Result<Vec<Change>, Error> {
        let change = |one: &OnShelf| {
            let mut positions = one.positions.clone();
            positions.optimize();
            let mut bytes = Vec::with_capacity(positions.serialized_size());
            positions.serialize_into(&mut bytes).map_err(Error::damaged)?;
            Ok(change!(SEEN, player, one.shelf.to_string(), positions.len() as u32, bytes))
        };
        self.shelves.iter().filter(|one| one.positions.len() != one.stored).map(change).collect()
    }
}

impl Store {
    /// What a player has seen of these shelves, and the record of a request id. The cached pool is
    /// then at least as recent.
    ///
    /// Every draw, new game and merge starts here, so a deletion that has begun is finished first.
    pub async fn seen(
        &self,
        player: &PlayerId,
        shelves: &[ShelfId],
        request: Option<&RequestId>,
    ) -> Result<(Seen, Option<Receipt>), Error> {
        let (first, others) =
            shelves.split_first().ok_or_else(|| Error::Refused("no shelf was named".to_owned()))?;
        // The player's row is read first, so any later change to the other shelves is a conflict.
        let (mut seen, receipt) = loop {
            let found = self.seen_on(player, *first, request).await?;
            if !found.0.player.is_some_and(|row| row.is_being_deleted) {
                break found;
            }
            Box::pin(self.delete_player(player)).await?;
        };
        for (more, _) in
            try_join_all(others.iter().map(|&shelf| self.seen_on(player, shelf, None))).await?
        {
            seen.shelves.extend(more.shelves);
        }
        Ok((seen, receipt))
    }

    /// All as of one moment.
    async fn seen_on(
        &self,
        player: &PlayerId,
        shelf: ShelfId,
        request: Option<&RequestId>,
    ) -> Result<(Seen, Option<Receipt>), Error> {
        let select = sql!(
            concat!(
                "SELECT (SELECT revision FROM pool), s.positions, p.number, p.version, p.deleting, ",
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
        Ok((
            Seen { shelves: vec![OnShelf { shelf, stored: positions.len(), positions }], player },
            receipt,
        ))
    }
}
