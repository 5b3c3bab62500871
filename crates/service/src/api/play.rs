//! Changing a game.

use ninefold_proto::v1;
use ninefold_store::{Event, Method, Reply, StoredGame, retry_conflicts};
use ninefold_wire::HintRenderer;
use prost::Message;

use super::Api;
use super::metrics::GameCounts;
use super::receipts::{self, Call};
use super::turns::Queue;
use crate::error::{Error, Reason, Result};
use crate::wire::{read, write};

/// What a call did to a game.
struct Played<R> {
    stored: StoredGame,
    events: Vec<Event>,
    /// The reply without its `game`.
    reply: R,
}

impl Api {
    pub(super) async fn make_moves(
        &self,
        mut request: v1::MakeMovesRequest,
    ) -> Result<v1::MakeMovesResponse> {
        let etag = std::mem::take(&mut request.etag);
        let call = Call::new(Method::MakeMoves, &mut request)?;
        read::count_moves(&request.moves)?;
        let (moves, etag) = (&request.moves, &etag);
        let play = |mut stored: StoredGame| async move {
            let moves = &read::moves(stored.entry.shelf().variant, moves)?;
            if !etag.is_empty() && *etag != write::etag(stored.version) {
                let cause = "the game has changed since this etag; get it again";
                return Err(Error::new(Reason::StaleEtag, cause).at("etag"));
            }
            self.store.prepare_moves(&mut stored, moves).await?;
            let results = stored.game.play_timed(moves)?;
            let events = moves.iter().zip(&results).filter_map(|(&made, result)| {
                result.outcome.changed_game().then_some(Event::Move(made, result.outcome))
            });
            let results = results.iter().map(write::move_result).collect();
            let reply = v1::MakeMovesResponse { results, game: None };
            Ok(Played { stored, events: events.collect(), reply })
        };
        let (reply, game) = self.change(&request.player_id, &request.game_id, &call, play).await?;
        Ok(v1::MakeMovesResponse { game: Some(game), ..reply })
    }

    pub(super) async fn take_hint(
        &self,
        mut request: v1::TakeHintRequest,
    ) -> Result<v1::TakeHintResponse> {
        let call = Call::new(Method::TakeHint, &mut request)?;
        let renderer = &HintRenderer::read(
            &self.languages,
            request.detail,
            &request.language,
            request.wording,
        )?;
        let player = &request.player_id;
        let play = |mut stored: StoredGame| async move {
            self.store.prepare_hint(&mut stored).await?;
            let (shelf, is_own) = (stored.entry.shelf(), stored.is_own_puzzle);
            let renderer = renderer.clone();
            let work = move || {
                let game = &mut stored.game;
                let before = game.hints_taken();
                let hint = Some(renderer.take_hint(game, request.one_step)?);
                let events = Vec::from_iter((game.hints_taken() > before).then_some(Event::Hint));
                Ok(Played { stored, events, reply: v1::TakeHintResponse { hint, game: None } })
            };
            // A player's own puzzle can be built to be slow, so it must not hold up the pool's hints.
            if is_own {
                self.analysis_workers.run(player, work).await
            } else {
                self.hint_work(shelf, player, work).await
            }
        };
        let (reply, game) = self.change(&request.player_id, &request.game_id, &call, play).await?;
        Ok(v1::TakeHintResponse { game: Some(game), ..reply })
    }

    pub(super) async fn grant_life(
        &self,
        mut request: v1::GrantLifeRequest,
    ) -> Result<v1::GrantLifeResponse> {
        let call = Call::new(Method::GrantLife, &mut request)?;
        let play = |mut stored: StoredGame| async move {
            let granted = stored.game.grant_life()?;
            let events = Vec::from_iter(granted.then_some(Event::Life));
            Ok(Played { stored, events, reply: v1::GrantLifeResponse { granted, game: None } })
        };
        let (reply, game) = self.change(&request.player_id, &request.game_id, &call, play).await?;
        Ok(v1::GrantLifeResponse { game: Some(game), ..reply })
    }

    pub(super) async fn grant_hint(
        &self,
        mut request: v1::GrantHintRequest,
    ) -> Result<v1::GrantHintResponse> {
        let call = Call::new(Method::GrantHint, &mut request)?;
        let play = |mut stored: StoredGame| async move {
            let granted = stored.game.grant_hint()?;
            let events = Vec::from_iter(granted.then_some(Event::HintGranted));
            Ok(Played { stored, events, reply: v1::GrantHintResponse { granted, game: None } })
        };
        let (reply, game) = self.change(&request.player_id, &request.game_id, &call, play).await?;
        Ok(v1::GrantHintResponse { game: Some(game), ..reply })
    }

    /// Loads a game, plays, and commits the game, its log and the request id as one.
    async fn change<R: Message + Default, F: Future<Output = Result<Played<R>>>>(
        &self,
        player: &str,
        id: &str,
        call: &Call,
        play: impl Fn(StoredGame) -> F,
    ) -> Result<(R, v1::Game)> {
        let (player, id) = (read::player(player)?, read::game_id(id)?);
        let queue = if call.method == Method::TakeHint { Queue::Hints } else { Queue::Play };
        let _turn = self.turns.take(&player, queue).await;
        retry_conflicts(Error::is_conflict, || async {
            let found = self.store.game(&player, id, call.id()).await?;
            let (mut stored, receipt) = found.ok_or_else(read::game_not_found)?;
            if let Some(receipt) = receipt {
                let reply = receipts::decoded(&self.store, call.replay(receipt)?).await?;
                return Ok((reply, write::game(&stored)));
            }
            self.store.record_missing_result(&player, &mut stored).await?;
            let before = GameCounts::of(&stored);
            let Played { mut stored, events, reply } = play(stored).await?;
            let mut changes = self.store.save_game(&player, &mut stored, &events);
            call.record(&mut changes, Some(id), Reply::Encoded(reply.encode_to_vec()));
            self.store.commit(changes).await?;
            self.metrics.count_change(before, &stored);
            Ok((reply, write::game(&stored)))
        })
        .await
    }
}
