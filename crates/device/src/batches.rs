//! The moves that the server has yet to acknowledge, and the batches in which they go to it.

use ninefold_proto::v1;
use ninefold_wire::{Error, Result, read, write};
use prost::Message;
use sha2::{Digest, Sha256};

/// It is part of a save, so no number may change.
#[derive(Message)]
pub(crate) struct Outbox {
    /// The entries of the server's log that come before `unsent`.
    #[prost(uint32, tag = "1")]
    pub(crate) logged: u32,
    #[prost(message, repeated, tag = "2")]
    pub(crate) unsent: Vec<v1::Move>,
    /// How many of `unsent` are under way. A retry must not gain the moves made since.
    #[prost(uint32, tag = "3")]
    batch_size: u32,
    /// Empty until the first batch.
    #[prost(string, tag = "4")]
    pub(crate) game_id: String,
}

impl Outbox {
    pub(crate) fn next_batch(&mut self, game_id: String) -> Result<Option<v1::MakeMovesRequest>> {
        self.belong_to("game_id", game_id)?;
        if self.batch_size == 0 {
            self.batch_size = self.unsent.len().min(read::MAX_MOVES) as u32;
        }
        Ok(self.batch())
    }

    pub(crate) fn acknowledge(&mut self, request_id: &str) -> Result<()> {
        if request_id.is_empty() {
            return Err(Error::required("request_id"));
        }
        if let Some(batch) = self.batch().filter(|batch| batch.request_id == request_id) {
            self.unsent.drain(..batch.moves.len());
            (self.logged, self.batch_size) = (self.logged.saturating_add(self.batch_size), 0);
        }
        Ok(())
    }

    /// Once the server has accepted a move, the rest can go to no other game.
    pub(crate) fn belong_to(&mut self, field: &str, game_id: String) -> Result<()> {
        if game_id.is_empty() || game_id.len() > 128 {
            return Err(Error::invalid(field, "it must be the id of the server's game"));
        }
        if self.logged > 0 && game_id != self.game_id {
            return Err(Error::invalid(field, format!("this save is of game {}", self.game_id)));
        }
        self.game_id = game_id;
        Ok(())
    }

    /// The batch under way. Its id is a hash of all else in it, as there is no source of chance.
    fn batch(&self) -> Option<v1::MakeMovesRequest> {
        let moves: Vec<_> = self.unsent.iter().take(self.batch_size as usize).cloned().collect();
        let (game_id, etag) = (self.game_id.clone(), write::etag(self.logged));
        let mut batch = v1::MakeMovesRequest { game_id, moves, etag, ..Default::default() };
        let hash = Sha256::digest(batch.encode_to_vec());
        batch.request_id = hash[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        (!batch.moves.is_empty()).then_some(batch)
    }
}
