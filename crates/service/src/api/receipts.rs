//! Request ids, after Google's AIP-155: a retry gets the first try's reply.

use ninefold_store::{Changes, GameId, Receipt, RequestId};
use prost::Message;
use sha2::{Digest, Sha256};

use crate::error::{Error, Reason, Result};
use crate::wire::read;

/// A call that may be a retry.
pub(super) struct Call {
    method: &'static str,
    /// The request id, and a hash of what was asked.
    identity: Option<(RequestId, Vec<u8>)>,
}

impl Call {
    /// Takes the request id out of the request. What is left must be the same in a retry.
    pub(super) fn new<R: Message>(
        method: &'static str,
        request: &mut R,
        id: fn(&mut R) -> &mut String,
    ) -> Result<Self> {
        let id = read::optional("request_id", &std::mem::take(id(request)))?;
        let identity = id.map(|id| (id, Sha256::digest(request.encode_to_vec())[..16].to_vec()));
        Ok(Self { method, identity })
    }

    pub(super) fn id(&self) -> Option<&RequestId> {
        self.identity.as_ref().map(|(id, _)| id)
    }

    /// The stored reply, if the receipt is of this very request.
    pub(super) fn replay<R: Message + Default>(&self, receipt: &Receipt) -> Result<R> {
        let fingerprint = self.identity.as_ref().map(|(_, fingerprint)| fingerprint);
        if receipt.method != self.method || fingerprint != Some(&receipt.fingerprint) {
            let cause = format!("it was used for a different {} request", receipt.method);
            return Err(Error::new(Reason::RequestIdReused, cause).at("request_id"));
        }
        R::decode(&receipt.reply[..]).map_err(Error::internal)
    }

    /// Stores the reply with the changes, if the call has an id.
    pub(super) fn record(
        &self,
        changes: &mut Changes<'_>,
        game: Option<GameId>,
        reply: &impl Message,
    ) {
        if let Some((id, fingerprint)) = self.identity.clone() {
            let (method, reply) = (self.method.to_owned(), reply.encode_to_vec());
            changes.record(Receipt { id, method, fingerprint, game, time: changes.now(), reply });
        }
    }
}
