//! Starting a game.

use ninefold_core::{GameOptions, GameState};
use ninefold_proto::v1;
use ninefold_proto::v1::create_game_request::Source;
use ninefold_store::{
    Changes, Draw, GameKind, Method, PlayerId, PoolPuzzle, Receipt, Reply, Seen, StoredGame,
};

use super::puzzles::puzzle_not_found;
use super::receipts::Call;
use super::{Api, draw};
use crate::error::{Error, Reason, Result};
use crate::wire::{read, write};

/// Who starts a game, and how.
struct Start {
    player: PlayerId,
    options: GameOptions,
    new_attempt: bool,
    call: Call,
}

/// What a game is to be of.
enum Choice {
    Drawn(Draw),
    OfThePool(PoolPuzzle),
    Own(PoolPuzzle),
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
            new_attempt: request.new_attempt,
            call: Call::new(Method::CreateGame, &mut request)?,
        };
        let choice = self.choice(&start.player, &request).await?;
        let game = self.for_player(&start.player, || self.start(&start, &choice)).await?;
        Ok(v1::CreateGameResponse { game: Some(write::game(&game)) })
    }

    async fn choice(&self, player: &PlayerId, request: &v1::CreateGameRequest) -> Result<Choice> {
        let v1::CreateGameRequest {
            variant,
            technique,
            min_seconds,
            max_seconds,
            regions,
            cages,
            ..
        } = request;
        let draw = |level| {
            let (shelves, filter) =
                read::draw(*variant, level, *technique, [*min_seconds, *max_seconds])?;
            Ok(Choice::Drawn(Draw {
                shelves,
                filter,
                count: 1,
                allow_repeats: request.allow_repeats,
            }))
        };
        let is_own = matches!(request.source, Some(Source::Givens(_)))
            || request.source.is_none() && !cages.is_empty();
        if !is_own {
            read::no_layout(regions, cages)?;
        }
        let filters =
            [("technique", technique), ("min_seconds", min_seconds), ("max_seconds", max_seconds)];
        let entry = match (&request.source, filters.iter().find(|(_, value)| **value != 0)) {
            (Some(Source::Level(level)), _) => return draw(*level),
            (None, _) if !is_own && (*min_seconds != 0 || *max_seconds != 0) => return draw(0),
            (_, Some((field, _))) => {
                return Err(Error::invalid(field, "a filter goes only with level"));
            }
            (Some(Source::Givens(givens)), _) => return self.own(player, givens, request).await,
            (None, _) if is_own => return self.own(player, "", request).await,
            (Some(Source::PuzzleId(id)), _) => {
                // Another server may just have retired it.
                self.store.refresh().await?;
                self.entry(id).await?
            }
            (Some(Source::Daily(daily)), _) => {
                let variant = if daily.variant == 0 { *variant } else { daily.variant };
                self.daily(&daily.date, variant, daily.level)
                    .await
                    .map_err(|error| error.within("daily"))?
            }
            _ => return Err(Error::invalid("level", "it, puzzle_id, daily or givens is required")),
        };
        read::same_variant(*variant, entry.shelf().variant)?;
        Ok(Choice::OfThePool(entry))
    }

    async fn own(
        &self,
        player: &PlayerId,
        givens: &str,
        request: &v1::CreateGameRequest,
    ) -> Result<Choice> {
        let (layout, givens) =
            read::outside(request.variant, givens, &request.regions, &request.cages)?;
        let grade = move || {
            let puzzle = read::playable(layout, givens)?;
            Ok(Choice::Own(PoolPuzzle::own(&puzzle, puzzle.grade())))
        };
        self.analysis_workers.run(player, grade).await
    }

    async fn start(&self, start: &Start, choice: &Choice) -> Result<StoredGame> {
        let shelves = match choice {
            Choice::Drawn(draw) => &draw.shelves[..],
            Choice::OfThePool(entry) | Choice::Own(entry) => &[entry.shelf()],
        };
        let (seen, receipt) = self.store.seen(&start.player, shelves, start.call.id()).await?;
        if let Some(receipt) = receipt {
            return self.started_before(start, receipt).await;
        }
        match choice {
            Choice::Drawn(draw) => {
                let (mut entries, mut changes) =
                    draw::named(&self.store, draw, (&start.player, seen), &[]).await?;
                let drawn = entries.pop().zip(changes.pop());
                let (entry, changes) =
                    drawn.ok_or_else(|| Error::internal("a drawn puzzle is missing"))?;
                self.create(start, changes, entry, GameKind::Ordinary).await
            }
            Choice::OfThePool(chosen) => {
                // The database may have lost it since it was chosen.
                let entry = &self.store.pool().get(chosen.id).ok_or_else(puzzle_not_found)?;
                if entry.date.is_some_and(|date| self.require_begun(date).is_ok()) {
                    self.start_daily(start, &seen, entry).await
                } else {
                    self.start_chosen(start, seen, entry).await
                }
            }
            Choice::Own(entry) => {
                self.create(
                    start,
                    self.store.save_seen(&start.player, &seen)?,
                    entry.clone(),
                    GameKind::Own,
                )
                .await
            }
        }
    }

    async fn start_chosen(
        &self,
        start: &Start,
        mut seen: Seen,
        entry: &PoolPuzzle,
    ) -> Result<StoredGame> {
        let shelf = entry.shelf();
        // A player may have played it offline since being given it, and that must still be recorded.
        let was_given = entry.in_collection
            || entry.position.is_some_and(|position| seen.contains(shelf, position));
        if entry.retired && !was_given {
            return Err(Error::new(Reason::PuzzleRetired, "it is retired").at("puzzle_id"));
        }
        if let Some(position) = entry.position {
            seen.insert(shelf, position);
            draw::keep_ahead(&self.store, std::slice::from_ref(&seen), shelf, None).await?;
        }
        self.create(
            start,
            self.store.save_seen(&start.player, &seen)?,
            entry.clone(),
            GameKind::Ordinary,
        )
        .await
    }

    async fn start_daily(
        &self,
        start: &Start,
        seen: &Seen,
        entry: &PoolPuzzle,
    ) -> Result<StoredGame> {
        let (player, changes) = (&start.player, self.store.save_seen(&start.player, seen)?);
        let Some(played) = self.store.daily_game(player, entry.id).await? else {
            return self.create(start, changes, entry.clone(), GameKind::Daily(1)).await;
        };
        let stands = |game: &StoredGame| {
            !start.new_attempt || matches!(game.game.state(), GameState::Active | GameState::Won)
        };
        match self.store.game(player, played.game, None).await? {
            Some((game, _)) if stands(&game) => self.commit_start(start, changes, game).await,
            _ if start.new_attempt => {
                self.create(start, changes, entry.clone(), GameKind::Daily(played.attempts + 1))
                    .await
            }
            _ => {
                let cause = "this player has had a game of this daily, and it has expired; set new_attempt for another";
                Err(Error::new(Reason::DailyAlreadyPlayed, cause))
            }
        }
    }

    async fn create(
        &self,
        start: &Start,
        mut changes: Changes<'_>,
        entry: PoolPuzzle,
        kind: GameKind,
    ) -> Result<StoredGame> {
        let game = self.store.create_game(&mut changes, entry, start.options, kind)?;
        self.commit_start(start, changes, game).await.inspect(|game| self.metrics.count_start(game))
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
