//! The record of a request id, which is committed with the request's effect.

use jiff::Timestamp;
use ninefold_core::PuzzleId;

use super::{GameId, PlayerId, RequestId};
use crate::sql::{Found, sql};
use crate::{Error, Store};

/// The start of a hash of a request. It misses the reuse of an id once in a trillion.
pub type Fingerprint = [u8; 5];

/// What a request was, and how it was answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    /// The caller's name for it.
    pub id: RequestId,
    /// What was called.
    pub method: Method,
    /// Tells a retry from another request with the same id. With none, any of the method is a retry.
    pub fingerprint: Option<Fingerprint>,
    /// The game that it concerned.
    pub game: Option<GameId>,
    /// When it was answered.
    pub time: Timestamp,
    /// The answer.
    pub reply: Reply,
}

/// A call that takes a request id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the API's names")]
pub enum Method {
    FetchPuzzles,
    CreateGame,
    MakeMoves,
    TakeHint,
    GrantLife,
    GrantHint,
}

/// An answer, as it is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Whole, in the caller's own encoding.
    Encoded(Vec<u8>),
    /// That of [`Method::FetchPuzzles`]. The pool has the rest, and never changes it.
    Puzzles {
        /// In order.
        ids: Vec<PuzzleId>,
        /// Whether they came with their solutions.
        with_solutions: bool,
    },
    /// That of [`Method::TakeHint`]: what the caller needs to work the hint out again.
    Hint(Vec<u8>),
}

impl Store {
    /// The record that the next step has found, once the synchronous standbys have it.
    pub(super) async fn next_receipt(
        &self,
        player: &PlayerId,
        found: &mut Found,
    ) -> Result<Option<Receipt>, Error> {
        let receipt = found.next(Receipt::decode)?;
        if receipt.is_some() {
            // Boxed, because it is rare, and would grow every move's future.
            Box::pin(self.database.await_standbys(player.as_str())).await?;
        }
        Ok(receipt)
    }

    /// Some of a player's records: those that come after this id, in an order of the store's own.
    pub async fn receipts(
        &self,
        player: &PlayerId,
        after: Option<&RequestId>,
        limit: u32,
    ) -> Result<Vec<Receipt>, Error> {
        let select = sql!(
            "SELECT id, method, fingerprint, game, created_at, reply FROM requests
             WHERE player = ?1 AND id > ?2 ORDER BY id LIMIT ?3",
            player,
            after.map(RequestId::pack).unwrap_or_default(),
            limit
        );
        self.database.read(select, Receipt::decode).await
    }
}
