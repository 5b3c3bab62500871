//! Hints in a game.

use ninefold_proto::v1;
use ninefold_store::{Event, Method, Reply, StoredGame};
use ninefold_wire::HintRenderer;
use prost::Message;

use super::Api;
use super::play::Played;
use super::receipts::RequestIdentity;
use super::replies::KeptHint;
use crate::error::Result;
use crate::wire::read;

impl Api {
    pub(super) async fn take_hint(
        &self,
        mut request: v1::TakeHintRequest,
    ) -> Result<v1::TakeHintResponse> {
        let call = RequestIdentity::new(Method::TakeHint, &mut request)?;
        let v1::TakeHintRequest { detail, wording, one_step, .. } = request;
        let renderer = &HintRenderer::read(&self.languages, detail, &request.language, wording)?;
        let player = &read::player(&request.player_id)?;
        let play = |mut stored: StoredGame| async move {
            self.store.prepare_hint(player, &mut stored).await?;
            let renderer = renderer.clone();
            self.work_on_game(stored, player, move |mut stored| {
                let game = &mut stored.game;
                let before = game.hints_taken();
                let (hint, position) = if one_step {
                    let hint = game.take_one_step_hint()?;
                    (renderer.one_step(&hint), game.hint_position(Some(&hint)))
                } else {
                    (renderer.hint(&game.take_hint()?), game.hint_position(None))
                };
                let events =
                    Vec::from_iter((game.hints_taken() > before).then_some(Event::HintTaken));
                let kept = KeptHint {
                    position,
                    detail,
                    language: hint.language.clone(),
                    wording,
                    one_step,
                };
                let reply = v1::TakeHintResponse { hint: Some(hint), game: None };
                Ok(Played { stored, events, reply, kept: Reply::Hint(kept.encode_to_vec()) })
            })
            .await
        };
        let (reply, game) = self.change(player, &request.game_id, None, &call, play).await?;
        Ok(v1::TakeHintResponse { game: Some(game), ..reply })
    }
}
