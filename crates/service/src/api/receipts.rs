//! Request ids, after Google's AIP-155: a retry gets the first try's reply.

use ninefold_proto::v1;
use ninefold_store::{Changes, Fingerprint, GameId, Method, Receipt, Reply, RequestId};
use prost::Message;
use sha2::{Digest, Sha256};

use crate::error::{Error, Reason, Result};
use crate::wire::read;

/// A call that may be a retry.
pub(super) struct RequestIdentity {
    pub(super) method: Method,
    /// The request id, and a hash of what was asked. That leaves the player out, so that it survives
    /// a merge.
    identity: Option<(RequestId, Fingerprint)>,
}

/// A request that takes a request id.
pub(super) trait Retriable: Message {
    /// Its `request_id` and its `player_id`.
    fn ids(&mut self) -> (&mut String, &mut String);
}

macro_rules! retriable {
    ($($request:ident),*) => {$(
        impl Retriable for v1::$request {
            fn ids(&mut self) -> (&mut String, &mut String) {
                (&mut self.request_id, &mut self.player_id)
            }
        }
    )*};
}

retriable!(
    FetchPuzzlesRequest,
    CreateGameRequest,
    MakeMovesRequest,
    TakeHintRequest,
    GrantLifeRequest,
    GrantHintRequest
);

impl RequestIdentity {
    /// Takes the request id out of the request. What is left must be the same in a retry.
    pub(super) fn new(method: Method, request: &mut impl Retriable) -> Result<Self> {
        let id = request_id(&std::mem::take(request.ids().0))?;
        let identity = id.map(|id| {
            let player = std::mem::take(request.ids().1);
            let without_player = fingerprint(request);
            *request.ids().1 = player;
            (id, without_player)
        });
        Ok(Self { method, identity })
    }

    pub(super) fn id(&self) -> Option<&RequestId> {
        self.identity.as_ref().map(|(id, _)| id)
    }

    /// The stored reply, if the receipt is of this very request.
    pub(super) fn replay(&self, receipt: Receipt) -> Result<Reply> {
        let Receipt { method, fingerprint, reply, .. } = receipt;
        let differs =
            fingerprint.zip(self.identity.as_ref()).is_some_and(|(then, own)| then != own.1);
        if method != self.method || differs {
            let cause = format!("it was used for a different {} request", method.name());
            return Err(Error::new(Reason::RequestIdReused, cause).at("request_id"));
        }
        Ok(reply)
    }

    /// Stores the reply with the changes, if the call has an id.
    pub(super) fn record(&self, changes: &mut Changes<'_>, game: Option<GameId>, reply: Reply) {
        if let Some((id, fingerprint)) = self.identity.clone() {
            let (method, time, fingerprint) = (self.method, changes.now(), Some(fingerprint));
            changes.record(Receipt { id, method, fingerprint, game, time, reply });
        }
    }
}

/// Checks a call's request id, and adds it to the call's log lines.
pub(super) fn request_id(text: &str) -> Result<Option<RequestId>> {
    let id = read::optional::<RequestId>("request_id", text)?;
    Ok(id.inspect(|id| ninefold_process::Call::record_request_id(id.as_str())))
}

fn fingerprint(request: &impl Message) -> Fingerprint {
    let hash = Sha256::digest(request.encode_to_vec());
    std::array::from_fn(|index| hash[index])
}
