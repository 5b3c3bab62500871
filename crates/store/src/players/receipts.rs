//! The record of a request id, which is committed with the request's effect.

use jiff::Timestamp;

use super::{Changes, GameId, PlayerId, RequestId};
use crate::sql::{Row, sql};
use crate::{Error, Store};

/// The columns that [`Receipt::decode`] reads, from a table called `r`.
macro_rules! receipt_columns {
    () => {
        "r.request_id, r.method, r.fingerprint, r.game, r.created_at, r.reply"
    };
}
pub(super) use receipt_columns;

/// What a request was, and how it was answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    /// The caller's name for it.
    pub id: RequestId,
    /// What was called.
    pub method: String,
    /// Tells a retry from another request with the same id.
    pub fingerprint: Vec<u8>,
    /// The game that it concerned.
    pub game: Option<GameId>,
    /// When it was answered.
    pub time: Timestamp,
    /// The answer, in the caller's own encoding.
    pub reply: Vec<u8>,
}

impl Receipt {
    pub(super) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self {
            id: row.parse()?,
            method: row.text()?.to_owned(),
            fingerprint: row.blob()?.to_vec(),
            game: row.optional(Row::parse)?,
            time: row.time()?,
            reply: row.blob()?.to_vec(),
        })
    }
}

impl Changes<'_> {
    /// Records a request. It is a conflict if its id has been recorded meanwhile.
    pub fn record(&mut self, receipt: Receipt) {
        let insert = sql!(
            "INSERT INTO receipts (player, request_id, method, fingerprint, game, created_at, reply)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO NOTHING",
            self.player,
            &receipt.id,
            receipt.method,
            receipt.fingerprint,
            receipt.game,
            receipt.time,
            receipt.reply
        );
        self.statements.push(insert.or_conflict());
    }
}

impl Store {
    /// A player's records, in the order of their ids.
    pub async fn receipts(
        &self,
        player: &PlayerId,
        after: &str,
        limit: u32,
    ) -> Result<Vec<Receipt>, Error> {
        let select = sql!(
            concat!(
                "SELECT ",
                receipt_columns!(),
                " FROM receipts r
                 WHERE player = ?1 AND request_id > ?2 ORDER BY request_id LIMIT ?3"
            ),
            player,
            after,
            limit
        );
        self.database.read(select, Receipt::decode).await
    }
}
