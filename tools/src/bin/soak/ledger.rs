//! A player who plays each game in memory too, and holds every reply against it.

use std::collections::HashSet;
use std::sync::Arc;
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
/// On average.
const CALLS_PER_GAME: u32 = 25;
const PUZZLES_PER_FETCH: usize = 3;

/// What the database should hold under one name.
#[derive(Clone, Default)]
struct Account {
    name: String,
    games: Vec<(String, Model)>,
    puzzles: HashSet<String>,
    requests: HashSet<String>,
}

/// A call that the database may lose, and the books before it.
struct AtRisk {
    request_id: String,
    closed: usize,
    account: Account,
}

pub(crate) struct Books {
    line: Line,
    rng: Xoshiro256PlusPlus,
    number: u64,
    account: Account,
    closed: Vec<Account>,
    at_risk: Vec<AtRisk>,
    /// The database's losses that the books allow for.
    losses: u64,
}

impl Books {
    pub(crate) fn new(line: Line, number: u64, seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed << 8 | number);
        let account = Account { name: format!("{number}-0"), ..Account::default() };
        Self { line, rng, number, account, closed: Vec::new(), at_risk: Vec::new(), losses: 0 }
    }

    /// Plays until the faults are over, and then audits every name. Returns the number of games, and
    /// the ids of their results.
    pub(crate) async fn play(mut self) -> Result<(usize, Vec<String>)> {
        let shared = Arc::clone(&self.line.shared);
        loop {
            let is_over = shared.is_over.load(SeqCst);
            let _turn = shared.between_calls.read().await;
            if self.losses < shared.losses.load(SeqCst) {
                self.losses = shared.losses.load(SeqCst);
                self.forget_lost_calls().await?;
            }
            if is_over {
                break;
            }
            self.call().await?;
        }
        let (mut games, mut results) = (0, Vec::new());
        for account in self.closed.iter().chain([&self.account]) {
            results.extend(self.audit(account).await?);
            games += account.games.len();
        }
        Ok((games, results))
    }

    /// The database must have kept the calls up to some point, and none after it.
    async fn forget_lost_calls(&mut self) -> Result<()> {
        let mut stored = (String::new(), v1::ExportPlayerResponse::default());
        for call in std::mem::take(&mut self.at_risk) {
            if stored.0 != call.account.name {
                stored = (call.account.name.clone(), self.export(&call.account.name).await?);
            }
            if !stored.1.requests.iter().any(|one| one.request_id == call.request_id) {
                self.closed.truncate(call.closed);
                self.account = call.account;
                break;
            }
        }
        self.audit(&self.account).await.map(drop)
    }

    /// Makes one call: in the last game while that goes on, or else toward the next.
    async fn call(&mut self) -> Result<()> {
        let games = &self.account.games;
        if games.last().is_some_and(|game| game.1.state() == GameState::Active) {
            return self.act().await;
        } else if games.len() == GAMES_PER_NAME {
            let name = format!("{}-{}", self.number, self.closed.len() + 1);
            self.closed
                .push(std::mem::replace(&mut self.account, Account { name, ..Account::default() }));
            return Ok(());
        }
        let has_fetched = self.account.puzzles.len() > games.len() * (PUZZLES_PER_FETCH + 1);
        if has_fetched { self.create_game().await } else { self.fetch().await }
    }

    /// Every call starts with this, before it changes the books.
    fn request_id(&mut self) -> String {
        let id = uuid::Builder::from_random_bytes(self.rng.random()).into_uuid().to_string();
        if self.line.shared.is_at_risk.load(SeqCst) {
            let (closed, account) = (self.closed.len(), self.account.clone());
            self.at_risk.push(AtRisk { request_id: id.clone(), closed, account });
        }
        self.account.requests.insert(id.clone());
        id
    }

    async fn fetch(&mut self) -> Result<()> {
        let (player_id, request_id) = (self.account.name.clone(), self.request_id());
        let request = v1::FetchPuzzlesRequest {
            player_id,
            request_id,
            level: 2,
            count: PUZZLES_PER_FETCH as i32,
            ..Default::default()
        };
        let request = &request;
        let call = |to| async { PuzzleServiceClient::new(to).fetch_puzzles(request.clone()).await };
        for puzzle in self.line.insist(call).await?.puzzles {
            ensure!(self.account.puzzles.insert(puzzle.id), "a puzzle came twice");
        }
        Ok(())
    }

    async fn create_game(&mut self) -> Result<()> {
        let request = &v1::CreateGameRequest {
            player_id: self.account.name.clone(),
            request_id: self.request_id(),
            source: Some(v1::create_game_request::Source::Level(2)),
            options: Some(Model::options(Checking::On)),
            ..Default::default()
        };
        let call = |to| async { GameServiceClient::new(to).create_game(request.clone()).await };
        let game = self.line.insist(call).await?.game.context("no game")?;
        ensure!(
            self.account.puzzles.insert(game.puzzle.context("no puzzle")?.id),
            "a puzzle came twice"
        );
        let model = Model::new(Puzzle::new(game.board.parse()?)?, Checking::On);
        self.account.games.push((game.id, model));
        Ok(())
    }

    async fn act(&mut self) -> Result<()> {
        let (player_id, request_id) = (self.account.name.clone(), self.request_id());
        let (game_id, model) = self.account.games.last_mut().context("no game")?;
        let game_id = game_id.clone();
        let now = match self.rng.random_range(0..20) {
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
                // With an etag, a server may play from memory. With none, only the request id keeps
                // a move from being made twice.
                let etag = if self.rng.random() { model.etag() } else { String::new() };
                let moves = if self.rng.random_ratio(1, CALLS_PER_GAME) {
                    model.win()?
                } else {
                    model.play_at_random(&mut self.rng, 8)?
                };
                let request = &v1::MakeMovesRequest { player_id, game_id, request_id, moves, etag };
                let call =
                    |to| async { GameServiceClient::new(to).make_moves(request.clone()).await };
                self.line.insist(call).await?.game
            }
        };
        model.check(&now.context("no game")?)
    }

    async fn export(&self, name: &str) -> Result<v1::ExportPlayerResponse> {
        let mut request =
            v1::ExportPlayerRequest { player_id: name.to_owned(), ..Default::default() };
        let mut all = v1::ExportPlayerResponse::default();
        loop {
            let asked = &request;
            let call =
                |to| async { AdminServiceClient::new(to).export_player(asked.clone()).await };
            let page = self.line.insist(call).await?;
            all.games.extend(page.games);
            all.seen_puzzle_ids.extend(page.seen_puzzle_ids);
            all.requests.extend(page.requests);
            all.results.extend(page.results);
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                return Ok(all);
            }
        }
    }

    /// Returns the ids of the account's results.
    async fn audit(&self, account: &Account) -> Result<Vec<String>> {
        let all = self.export(&account.name).await?;
        account.check(&all).with_context(|| format!("in the audit of {}", account.name))?;
        Ok(all.results.into_iter().map(|result| result.id).collect())
    }
}

impl Account {
    /// The database must hold what the books do, and nothing else.
    fn check(&self, all: &v1::ExportPlayerResponse) -> Result<()> {
        ensure!(all.games.len() == self.games.len(), "there are {} games", all.games.len());
        for (id, model) in &self.games {
            let is_this =
                |one: &&v1::ExportedGame| one.game.as_ref().is_some_and(|game| game.id == *id);
            let stored = all.games.iter().find(is_this).context("a game is lost")?;
            let game = stored.game.as_ref().context("no game")?;
            model.check(game)?;
            model.check_log(&stored.moves)?;
            // These games are never reopened.
            let endings =
                all.results.iter().filter(|result| result.game_id == *id).map(|it| it.state);
            let is_over = model.state() != GameState::Active;
            ensure!(endings.eq(is_over.then_some(game.state)), "a game has other results");
        }
        let seen = HashSet::from_iter(all.seen_puzzle_ids.iter().cloned());
        ensure!(seen == self.puzzles, "other puzzles are seen");
        let ids: HashSet<_> = all.requests.iter().map(|one| one.request_id.clone()).collect();
        ensure!(ids == self.requests, "other request ids are recorded");
        Ok(())
    }
}
