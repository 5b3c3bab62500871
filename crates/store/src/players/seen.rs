//! Which puzzles of the shelves a player has been given.

use ninefold_core::Variant;
use roaring::RoaringBitmap;

use super::changes::PlayerRow;
use super::{PlayerId, Receipt, RequestId};
use crate::pool::Revision;
use crate::sql::{Row, Step, step};
use crate::{Error, Pace, ShelfId, Store};

/// The positions that a player has seen, on the shelves that were asked about.
#[derive(Clone, Debug)]
pub struct Seen {
    shelves: Vec<OnShelf>,
    pub(super) player: Option<PlayerRow>,
    /// How often the pool had been loaded when this was read.
    pub(super) pool_loads: u64,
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

    /// A row for each shelf on which it has grown.
    pub(super) fn steps(&self, player: &PlayerId) -> Result<Vec<Step>, Error> {
        let step = |one: &OnShelf| {
            let mut positions = one.positions.clone();
            positions.optimize();
            let mut bytes = Vec::with_capacity(positions.serialized_size());
            positions.serialize_into(&mut bytes).map_err(Error::damaged)?;
            Ok(step!(SEEN_MORE, player, one.shelf.to_string(), positions.len() as u32, bytes))
        };
        self.shelves.iter().filter(|one| one.positions.len() != one.stored).map(step).collect()
    }
}

impl Store {
    /// What a player has seen of these shelves, and the record of a request id. The cached pool is
    /// then at least as recent.
    pub async fn seen(
        &self,
        player: &PlayerId,
        shelves: &[ShelfId],
        request: Option<&RequestId>,
    ) -> Result<(Seen, Option<Receipt>), Error> {
        let (seen, _, receipt) = self.seen_and_pace(player, shelves, None, request).await?;
        Ok((seen, receipt))
    }

    /// As [`Self::seen`], with the player's pace in a variant, or with none a typical player's.
    pub async fn seen_and_pace(
        &self,
        player: &PlayerId,
        shelves: &[ShelfId],
        variant: Option<Variant>,
        request: Option<&RequestId>,
    ) -> Result<(Seen, Pace, Option<Receipt>), Error> {
        let steps = || {
            let mut steps = vec![step!(POOL_REVISION, 1_i64)];
            steps.extend(shelves.iter().map(|shelf| step!(SEEN, player, shelf.to_string())));
            steps.extend(variant.map(|variant| step!(PACE, player, variant.name())));
            steps.extend(request.map(|request| step!(REQUEST, player, request.pack())));
            steps
        };
        let (row, mut found) = self.look_up_player(player, steps).await?;
        let revision = found.next(Revision::decode)?;
        self.catch_up(revision.ok_or_else(|| Error::damaged("the pool has no row"))?).await?;
        let on_shelf = |&shelf| {
            let decode = |row: &mut Row<'_>| {
                RoaringBitmap::deserialize_from(row.blob()?).map_err(Error::damaged)
            };
            let positions = found.next(decode)?.unwrap_or_default();
            Ok(OnShelf { shelf, stored: positions.len(), positions })
        };
        let shelves = shelves.iter().map(on_shelf).collect::<Result<_, Error>>()?;
        let seen = Seen { shelves, player: row, pool_loads: self.pool().loads };
        let pace = if variant.is_some() { found.next(Pace::decode)? } else { None };
        let receipt = self.next_receipt(player, &mut found).await?;
        Ok((seen, pace.unwrap_or_default(), receipt))
    }
}
