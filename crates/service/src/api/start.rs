//! Starting a game.

use ninefold_core::GameOptions;
use ninefold_proto::v1;
use ninefold_proto::v1::create_game_request::Source;
use ninefold_store::{Changes, Entry, Home, Method, PlayerId, Receipt, Reply, StoredGame};

use super::Api;
use super::draw::{Draw, keep_ahead};
use super::receipts::Call;
use crate::error::{Error, Reason, Result};
use crate::wire::{read, write};

/// Who starts a game, and how.
struct Start {
    player: PlayerId,
    options: GameOptions,
    call: Call,
}

impl Api {
    pub(super) async fn create_game(
        &self,
        mut request: v1::CreateGameRequest,
    ) -> Result<v1::CreateGameResponse> {
        let options = read::game_options(request.options.unwrap_or_default());
        let start = Start {
            player: read::player(&request.player_id)?,
            options: options.map_err(|error| error.at("options"))?,
            call: Call::new(Method::CreateGame, &mut request, |request| &mut request.request_id)?,
        };
        let game = if let Some(Source::Level(level)) = request.source {
            let shelf = read::shelf(request.variant, level)?;
            let filter =
                read::filter(shelf, request.technique, request.min_seconds, request.max_seconds)?;
            let draw = Draw { shelf, filter, count: 1, allow_repeats: request.allow_repeats };
            self.for_player(&start.player, || self.start_drawn(&start, &draw)).await?
        } else {
            let entry = self.chosen_entry(&request).await?;
            read::same_variant(request.variant, entry.shelf().variant)?;
            self.for_player(&start.player, || self.start_chosen(&start, entry.clone())).await?
        };
        Ok(v1::CreateGameResponse { game: Some(write::game(&game)) })
    }

    async fn chosen_entry(&self, request: &v1::CreateGameRequest) -> Result<Entry> {
        let filters = [
            ("technique", request.technique),
            ("min_seconds", request.min_seconds),
            ("max_seconds", request.max_seconds),
        ];
        if let Some((field, _)) = filters.iter().find(|(_, value)| *value != 0) {
            return Err(Error::invalid(field, "a filter goes only with level"));
        }
        match &request.source {
            Some(Source::PuzzleId(id)) => {
                // Another server may just have retired it.
                self.store.refresh().await?;
                self.entry(id).await
            }
            Some(Source::Daily(daily)) => {
                let variant = if daily.variant == 0 { request.variant } else { daily.variant };
                self.daily(&daily.date, variant, daily.level)
                    .await
                    .map_err(|error| error.within("daily"))
            }
            _ => Err(Error::invalid("level", "it, puzzle_id or daily is required")),
        }
    }

    async fn start_drawn(&self, start: &Start, draw: &Draw) -> Result<StoredGame> {
        let (seen, receipt) = self.store.seen(&start.player, draw.shelf, start.call.id()).await?;
        if let Some(receipt) = receipt {
            return self.started_before(start, receipt).await;
        }
        let (mut entries, mut changes) = draw.named(&self.store, &start.player, seen).await?;
        let entry = entries.pop().ok_or_else(|| Error::internal("a drawn puzzle is missing"))?;
        let game = changes.create_game(entry, start.options)?;
        self.commit_start(start, changes, game).await
    }

    async fn start_chosen(&self, start: &Start, entry: Entry) -> Result<StoredGame> {
        let (player, shelf) = (&start.player, entry.shelf());
        let (mut seen, receipt) = self.store.seen(player, shelf, start.call.id()).await?;
        if let Some(receipt) = receipt {
            return self.started_before(start, receipt).await;
        }
        match entry.home {
            Home::Shelf(position) if !entry.retired => {
                seen.insert(position);
                keep_ahead(&self.store, &seen, None).await?;
            }
            Home::Daily(_) => {
                if let Some(id) = self.store.daily_game(player, entry.id).await? {
                    let cause = "this player has had a game of this daily, and it has expired";
                    let found = self.store.game(player, id, None).await?;
                    let (game, _) = found.ok_or(Error::new(Reason::DailyAlreadyPlayed, cause))?;
                    return self
                        .commit_start(start, self.store.save_seen(player, &seen)?, game)
                        .await;
                }
            }
            _ => return Err(Error::new(Reason::PuzzleRetired, "it is retired").at("puzzle_id")),
        }
        let mut changes = self.store.save_seen(player, &seen)?;
        let game = changes.create_game(entry, start.options)?;
        self.commit_start(start, changes, game).await
    }

    async fn commit_start(
        &self,
        start: &Start,
        mut changes: Changes<'_>,
        game: StoredGame,
    ) -> Result<StoredGame> {
        start.call.record(&mut changes, Some(game.id), Reply::Encoded(Vec::new()));
        self.store.commit(changes).await?;
        Ok(game)
    }

    async fn started_before(&self, start: &Start, receipt: Receipt) -> Result<StoredGame> {
        let game = receipt.game;
        start.call.replay(receipt)?;
        let id = game.ok_or_else(|| Error::internal("a receipt lacks its game"))?;
        let found = self.store.game(&start.player, id, None).await?;
        let expired = || Error::new(Reason::GameNotFound, "this request's game has expired");
        Ok(found.ok_or_else(expired)?.0)
    }
}
