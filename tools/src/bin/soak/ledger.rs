//! A player who plays each game in memory too, and holds every reply against it.

use std::collections::HashSet;
use std::sync::atomic::Ordering::SeqCst;

use anyhow::{Context, Result, ensure};
use ninefold_core::{Checking, GameState, Puzzle};
use ninefold_proto::v1;
use ninefold_proto::v1::admin_service_client::AdminServiceClient;
use ninefold_proto::v1::game_service_client::GameServiceClient;
use ninefold_proto::v1::puzzle_service_client::PuzzleServiceClient;
use ninefold_tests::model::Model;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::line::Line;

/// A player takes a new name after this many games, long before a shelf of 40 runs out.
const GAMES_PER_NAME: usize = 4;
const CALLS_PER_GAME: usize = 150;

pub(crate) struct Books {
    line: Line,
    rng: Xoshiro256PlusPlus,
    number: u64,
    name: String,
    games: Vec<(String, Model)>,
    puzzles: HashSet<String>,
    requests: HashSet<String>,
}

impl Books {
    pub(crate) fn new(line: Line, number: u64, seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed << 8 | number);
        let (games, puzzles, requests) = Default::default();
        Self { line, rng, number, name: String::new(), games, puzzles, requests }
    }

    /// Plays until the faults are over, and then audits every name. Returns the number of games.
    pub(crate) async fn play(mut self) -> Result<usize> {
        let mut names = Vec::new();
        while !self.line.tally.is_over.load(SeqCst) {
            self.name = format!("{}-{}", self.number, names.len());
            while self.games.len() < GAMES_PER_NAME && !self.line.tally.is_over.load(SeqCst) {
                self.fetch().await?;
                self.play_game().await?;
            }
            let kept = (
                self.games.split_off(0),
                self.puzzles.drain().collect(),
                self.requests.drain().collect(),
            );
            names.push((self.name.clone(), kept));
        }
        let mut count = 0;
        for (name, kept) in names {
            (self.name, (self.games, self.puzzles, self.requests)) = (name, kept);
            self.audit().await.with_context(|| format!("in the audit of {}", self.name))?;
            count += self.games.len();
        }
        Ok(count)
    }

    fn request_id(&mut self) -> String {
        let id = uuid::Builder::from_random_bytes(self.rng.random()).into_uuid().to_string();
        self.requests.insert(id.clone());
        id
    }

    async fn fetch(&mut self) -> Result<()> {
        let (player_id, request_id) = (self.name.clone(), self.request_id());
        let request = v1::FetchPuzzlesRequest {
            player_id,
            request_id,
            level: 2,
            count: 3,
            ..Default::default()
        };
        let request = &request;
        let call = |to| async { PuzzleServiceClient::new(to).fetch_puzzles(request.clone()).await };
        for puzzle in self.line.insist(call).await?.puzzles {
            ensure!(self.puzzles.insert(puzzle.id), "a puzzle came twice");
        }
        Ok(())
    }

    async fn play_game(&mut self) -> Result<()> {
        let request = &v1::CreateGameRequest {
            player_id: self.name.clone(),
            request_id: self.request_id(),
            source: Some(v1::create_game_request::Source::Level(2)),
            options: Some(Model::options(Checking::On)),
            ..Default::default()
        };
        let call = |to| async { GameServiceClient::new(to).create_game(request.clone()).await };
        let game = self.line.insist(call).await?.game.context("no game")?;
        ensure!(self.puzzles.insert(game.puzzle.context("no puzzle")?.id), "a puzzle came twice");
        let mut model = Model::new(Puzzle::new(game.board.parse()?)?, Checking::On);
        for _ in 0..CALLS_PER_GAME {
            if model.state() == GameState::Active && !self.line.tally.is_over.load(SeqCst) {
                let now = self.act(game.id.clone(), &mut model).await?;
                model.check(&now.context("no game")?)?;
            }
        }
        self.games.push((game.id, model));
        Ok(())
    }

    /// No move has an etag, so only its request id keeps it from being made twice.
    async fn act(&mut self, game_id: String, model: &mut Model) -> Result<Option<v1::Game>> {
        let (player_id, request_id) = (self.name.clone(), self.request_id());
        Ok(match self.rng.random_range(0..20) {
            0 => {
                model.take_hint()?;
                let request =
                    &v1::TakeHintRequest { player_id, game_id, request_id, ..Default::default() };
                let call =
                    |to| async { GameServiceClient::new(to).take_hint(request.clone()).await };
                self.line.insist(call).await?.game
            }
            1 => {
                model.grant_life()?;
                let request = &v1::GrantLifeRequest { player_id, game_id, request_id };
                let call =
                    |to| async { GameServiceClient::new(to).grant_life(request.clone()).await };
                self.line.insist(call).await?.game
            }
            _ => {
                let moves = model.play_at_random(&mut self.rng, 8)?;
                let request = &v1::MakeMovesRequest {
                    player_id,
                    game_id,
                    request_id,
                    moves,
                    ..Default::default()
                };
                let call =
                    |to| async { GameServiceClient::new(to).make_moves(request.clone()).await };
                self.line.insist(call).await?.game
            }
        })
    }

    /// The database must hold what the books do, and nothing else.
    async fn audit(&self) -> Result<()> {
        let mut request =
            v1::ExportPlayerRequest { player_id: self.name.clone(), ..Default::default() };
        let mut all = v1::ExportPlayerResponse::default();
        loop {
            let asked = &request;
            let call =
                |to| async { AdminServiceClient::new(to).export_player(asked.clone()).await };
            let page = self.line.insist(call).await?;
            all.games.extend(page.games);
            all.seen_puzzle_ids.extend(page.seen_puzzle_ids);
            all.requests.extend(page.requests);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                break;
            }
        }
        ensure!(all.games.len() == self.games.len(), "there are {} games", all.games.len());
        for (id, model) in &self.games {
            let is_this =
                |one: &&v1::ExportedGame| one.game.as_ref().is_some_and(|game| game.id == *id);
            let stored = all.games.iter().find(is_this).context("a game is lost")?;
            model.check(stored.game.as_ref().context("no game")?)?;
            model.check_log(&stored.moves)?;
        }
        ensure!(HashSet::from_iter(all.seen_puzzle_ids) == self.puzzles, "other puzzles are seen");
        let ids: HashSet<_> = all.requests.into_iter().map(|one| one.request_id).collect();
        ensure!(ids == self.requests, "other request ids are recorded");
        Ok(())
    }
}
