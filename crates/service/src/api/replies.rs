//! The reply that a request id has kept, as its method's response.

use ninefold_proto::v1;
use ninefold_store::{Reply, StoredGame};
use ninefold_wire::HintRenderer;
use prost::Message;

use super::Api;
use crate::error::{Error, Result};
use crate::wire::write;

/// A hint is large, so a request id keeps only its position.
///
/// Stored data depends on these numbers. The last four fields are as in the request.
#[derive(Message)]
pub(super) struct KeptHint {
    #[prost(bytes, tag = "1")]
    pub(super) position: Vec<u8>,
    #[prost(int32, tag = "2")]
    pub(super) detail: i32,
    #[prost(string, tag = "3")]
    pub(super) language: String,
    #[prost(int32, tag = "4")]
    pub(super) wording: i32,
    #[prost(bool, tag = "5")]
    pub(super) one_step: bool,
}

impl Api {
    /// A stored reply as its method's response, in protobuf's binary form. A hint is worked out
    /// again, and so is empty without its game.
    pub(super) async fn encoded_reply(
        &self,
        reply: Reply,
        game: Option<&StoredGame>,
    ) -> Result<Vec<u8>> {
        match (reply, game) {
            (Reply::Encoded(bytes), _) => Ok(bytes),
            (Reply::Hint(kept), Some(game)) => {
                // Boxed, because it is rare, and would double the size of every move's future.
                Ok(Box::pin(self.hint_again(game, &kept)).await?.encode_to_vec())
            }
            (Reply::Hint(_), None) => Ok(Vec::new()),
            (Reply::Puzzles { ids, with_solutions }, _) => {
                let mut puzzles = Vec::new();
                for id in ids {
                    let entry = self.store.find(id).await?;
                    let entry =
                        entry.ok_or_else(|| Error::internal("a fetched puzzle is missing"))?;
                    puzzles.push(write::puzzle(&entry, with_solutions)?);
                }
                Ok(v1::FetchPuzzlesResponse { puzzles }.encode_to_vec())
            }
        }
    }

    pub(super) async fn decoded_reply<R: Message + Default>(
        &self,
        reply: Reply,
        game: Option<&StoredGame>,
    ) -> Result<R> {
        R::decode(&self.encoded_reply(reply, game).await?[..]).map_err(Error::internal)
    }

    /// The reply that left these bytes, without its `game`.
    async fn hint_again(&self, stored: &StoredGame, kept: &[u8]) -> Result<v1::TakeHintResponse> {
        let kept = KeptHint::decode(kept).map_err(Error::internal)?;
        let renderer =
            HintRenderer::read(&self.languages, kept.detail, &kept.language, kept.wording)?;
        self.work_on_game(
            stored.clone(),
            stored.id.to_string(),
            move |StoredGame { game, .. }| {
                let hint = if kept.one_step {
                    game.one_step_hint_at(&kept.position).map(|hint| renderer.one_step(&hint))
                } else {
                    game.hint_at(&kept.position).map(|hint| renderer.hint(&hint))
                };
                Ok(v1::TakeHintResponse { hint: Some(hint.map_err(Error::internal)?), game: None })
            },
        )
        .await
    }
}
