//! Request ids, after Google's AIP-155: a retry gets the first try's reply.

use ninefold_proto::v1;
use ninefold_store::{Changes, Fingerprint, GameId, Method, Receipt, Reply, RequestId, Store};
use prost::Message;
use sha2::{Digest, Sha256};

use crate::error::{Error, Reason, Result};
use crate::wire::{read, write};

/// A call that may be a retry.
pub(super) struct Call {
    pub(super) method: Method,
    /// The request id, and hashes of what was asked. The first leaves the player out, so that it
    /// survives a merge. Release 1 stored the second.
    identity: Option<(RequestId, [Fingerprint; 2])>,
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

impl Call {
    /// Takes the request id out of the request. What is left must be the same in a retry.
    pub(super) fn new(method: Method, request: &mut impl Retriable) -> Result<Self> {
        let id = read::optional("request_id", &std::mem::take(request.ids().0))?;
        let identity = id.map(|id| {
            let player = std::mem::take(request.ids().1);
            let without_player = fingerprint(request);
            *request.ids().1 = player;
            (id, [without_player, fingerprint(request)])
        });
        Ok(Self { method, identity })
    }

    pub(super) fn id(&self) -> Option<&RequestId> {
        self.identity.as_ref().map(|(id, _)| id)
    }

    /// The stored reply, if the receipt is of this very request.
    pub(super) fn replay(&self, receipt: Receipt) -> Result<Reply> {
        let Receipt { id, method, fingerprint, reply, .. } = receipt;
        let is_same =
            self.identity.as_ref().is_some_and(|own| own.0 == id && own.1.contains(&fingerprint));
        if method != self.method || !is_same {
            let cause = format!("it was used for a different {} request", method.name());
            return Err(Error::new(Reason::RequestIdReused, cause).at("request_id"));
        }
        Ok(reply)
    }

    /// Stores the reply with the changes, if the call has an id.
    pub(super) fn record(&self, changes: &mut Changes<'_>, game: Option<GameId>, reply: Reply) {
        if let Some((id, [fingerprint, _])) = self.identity.clone() {
            let (method, time) = (self.method, changes.now());
            changes.record(Receipt { id, method, fingerprint, game, time, reply });
        }
    }
}

fn fingerprint(request: &impl Message) -> Fingerprint {
    let hash = Sha256::digest(request.encode_to_vec());
    std::array::from_fn(|index| hash[index])
}

/// A stored reply as its method's response, in protobuf's binary form.
pub(super) async fn encoded(store: &Store, reply: Reply) -> Result<Vec<u8>> {
    match reply {
        Reply::Encoded(bytes) => Ok(bytes),
        Reply::Puzzles { ids, with_solutions } => {
            let mut puzzles = Vec::new();
            for id in ids {
                let entry = store.find(id).await?;
                let entry = entry.ok_or_else(|| Error::internal("a fetched puzzle is missing"))?;
                puzzles.push(write::puzzle(&entry, with_solutions)?);
            }
            Ok(v1::FetchPuzzlesResponse { puzzles }.encode_to_vec())
        }
    }
}

pub(super) async fn decoded<R: Message + Default>(store: &Store, reply: Reply) -> Result<R> {
    R::decode(&encoded(store, reply).await?[..]).map_err(Error::internal)
}
