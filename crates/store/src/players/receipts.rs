//! The record of a request id, which is committed with the request's effect.
//!
//! New ones go to `requests`. Those of format 1 stay in `receipts`, which can be too large to
//! rewrite, and are read from there until they expire.

use jiff::Timestamp;
use ninefold_core::PuzzleId;

use super::{GameId, PlayerId, RequestId};
use crate::sql::{Row, sql};
use crate::{Error, Store};

/// Finds the player ?1 as `p`, and that player's request with the id ?2 and the digest ?3.
macro_rules! receipt_joins {
    () => {
        "LEFT JOIN players p ON p.name = ?1
         LEFT JOIN requests r ON r.player = p.number AND r.digest = ?3
         LEFT JOIN receipts o ON o.player = ?1 AND o.request_id = ?2"
    };
}

/// The columns that [`Receipt::decode`] reads, or those of one table.
macro_rules! receipt_columns {
    () => {
        concat!(receipt_columns!(requests), ", ", receipt_columns!(receipts))
    };
    (requests) => {
        "r.id, r.method, r.fingerprint, r.game, r.created_at, r.reply"
    };
    (receipts) => {
        "o.request_id, o.method, o.fingerprint, o.game, o.created_at, o.reply"
    };
}
pub(super) use {receipt_columns, receipt_joins};

/// The start of a hash of a request. It misses the reuse of an id once in a trillion.
pub type Fingerprint = [u8; 5];

/// What a request was, and how it was answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    /// The caller's name for it.
    pub id: RequestId,
    /// What was called.
    pub method: Method,
    /// Tells a retry from another request with the same id.
    pub fingerprint: Fingerprint,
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
    /// In the caller's own encoding.
    Encoded(Vec<u8>),
    /// That of [`Method::FetchPuzzles`]. The pool has the rest, and never changes it.
    Puzzles {
        /// In order.
        ids: Vec<PuzzleId>,
        /// Whether they came with their solutions.
        with_solutions: bool,
    },
}

/// A place in the list of a player's records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReceiptCursor {
    /// Among those of format 1, which come first, after this id.
    AfterId(String),
    /// Among the others, from this digest on.
    FromDigest(i64),
}

impl Receipt {
    pub(super) fn decode(row: &mut Row<'_>) -> Result<Option<Self>, Error> {
        Ok(row.group(6, Self::of_requests)?.or(row.group(6, Self::of_receipts)?))
    }
}

impl Store {
    /// Some of a player's records, and where the next are.
    pub async fn receipts(
        &self,
        player: &PlayerId,
        cursor: ReceiptCursor,
        limit: u32,
    ) -> Result<(Vec<Receipt>, Option<ReceiptCursor>), Error> {
        match cursor {
            ReceiptCursor::AfterId(after) => {
                let select = sql!(
                    concat!(
                        "SELECT ",
                        receipt_columns!(receipts),
                        " FROM receipts o
                         WHERE player = ?1 AND request_id > ?2 ORDER BY request_id LIMIT ?3"
                    ),
                    player,
                    after,
                    limit
                );
                let found = self.database.read(select, Receipt::of_receipts).await?;
                let more = found.last().map(|last| ReceiptCursor::AfterId(last.id.as_str().into()));
                Ok((found, more.or(Some(ReceiptCursor::FromDigest(i64::MIN)))))
            }
            ReceiptCursor::FromDigest(start) => {
                let select = sql!(
                    concat!(
                        "SELECT ",
                        receipt_columns!(requests),
                        " FROM requests r
                         WHERE player = (SELECT number FROM players WHERE name = ?1) AND digest >= ?2
                         ORDER BY digest LIMIT ?3"
                    ),
                    player,
                    start,
                    limit
                );
                let found = self.database.read(select, Receipt::of_requests).await?;
                let next = found.last().and_then(|last| last.id.digest().checked_add(1));
                Ok((found, next.map(ReceiptCursor::FromDigest)))
            }
        }
    }
}
