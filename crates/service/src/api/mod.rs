//! The handlers. Each checks its request, loads, asks the core, and stores.

mod accounts;
mod adjustments;
mod admin;
mod choice;
mod chosen_dailies;
mod collections;
mod copies;
mod dailies;
mod draw;
mod drills;
mod export;
mod hints;
mod history;
mod judge;
mod metrics;
mod play;
mod puzzle_stats;
mod puzzles;
mod reasoning;
mod receipts;
mod records;
mod replies;
mod start;
mod turns;
mod workers;

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use ninefold_core::language::Languages;
use ninefold_proto::v1;
use ninefold_proto::v1::admin_service_server::{AdminService, AdminServiceServer};
use ninefold_proto::v1::game_service_server::{GameService, GameServiceServer};
use ninefold_proto::v1::puzzle_service_server::{PuzzleService, PuzzleServiceServer};
use ninefold_store::{PlayerId, PoolPuzzle, Store, retry_conflicts};
use tonic::service::Routes;
use tonic::{Request, Response, Status};

pub(crate) use self::metrics::PlayMetrics;
use self::puzzle_stats::RecentStats;
use self::turns::{Queue, Turns};
use self::workers::Workers;
use crate::error::{Error, Result};
use crate::options::{Limits, MAX_ADMIN_MESSAGE_BYTES, MAX_MESSAGE_BYTES};
use crate::players;
use crate::wire::write;

pub(crate) struct Api {
    store: Store,
    days_ahead: u8,
    languages: Languages,
    metrics: PlayMetrics,
    // Several pools, so that a flood of one kind of work starves none of the others.
    /// For hints on the pool's hardest levels, and pages of its puzzles.
    hint_workers: Workers,
    /// For outside puzzles that are hard to solve.
    solving_workers: Workers,
    /// For reasoning about outside puzzles.
    analysis_workers: Workers,
    /// For reasoning about puzzles that no player could finish, which can take seconds.
    impractical_workers: Workers,
    turns: Turns,
    recent_stats: RecentStats,
}

impl Api {
    pub(crate) fn routes(
        store: Store,
        limits: &Limits,
        days_ahead: u8,
        languages: Languages,
        metrics: PlayMetrics,
    ) -> Routes {
        let api = Arc::new(Self {
            store,
            days_ahead,
            languages,
            metrics,
            hint_workers: Workers::new(limits),
            solving_workers: Workers::new(limits),
            analysis_workers: Workers::new(limits),
            impractical_workers: Workers::new(limits),
            turns: Turns::default(),
            recent_stats: RecentStats::new(),
        });
        let max = MAX_MESSAGE_BYTES;
        Routes::new(PuzzleServiceServer::from_arc(api.clone()).max_decoding_message_size(max))
            .add_service(GameServiceServer::from_arc(api.clone()).max_decoding_message_size(max))
            .add_service(
                AdminServiceServer::from_arc(api)
                    .max_decoding_message_size(MAX_ADMIN_MESSAGE_BYTES),
            )
    }

    /// Runs "read, decide, commit" until no other writer gets in between. Compare-and-swap makes
    /// it right across servers; taking turns only saves this server from racing itself.
    async fn for_player<T, F: Future<Output = Result<T>>>(
        &self,
        player: &PlayerId,
        attempt: impl Fn() -> F,
    ) -> Result<T> {
        let _turn = self.turns.take(player, Queue::Play).await;
        retry_conflicts(Error::is_conflict, attempt).await
    }

    /// As [`Self::for_player`], for a write that joins several.
    async fn for_players<T, F: Future<Output = Result<T>>>(
        &self,
        players: &[&PlayerId],
        attempt: impl Fn() -> F,
    ) -> Result<T> {
        // Every caller must take the turns in one order.
        let players: BTreeSet<_> = players.iter().collect();
        let mut held = Vec::with_capacity(players.len());
        for player in players {
            held.push(self.turns.take(player, Queue::Play).await);
        }
        retry_conflicts(Error::is_conflict, attempt).await
    }

    /// Builds a page of puzzles, which can take milliseconds.
    async fn render(
        &self,
        subject: impl Hash,
        entries: Vec<PoolPuzzle>,
        with_solutions: bool,
    ) -> Result<Vec<v1::Puzzle>> {
        let render =
            move || entries.iter().map(|entry| write::puzzle(entry, with_solutions)).collect();
        self.hint_workers.run(subject, render).await
    }
}

/// Implements tonic's traits with the inherent methods of the same names. No handler sees a player's
/// request before it has been checked.
macro_rules! services {
    ($($service:ident { $($method:ident($request:ident) -> $response:ident;)* })*) => {$(
        #[tonic::async_trait]
        impl $service for Api {$(
            async fn $method(
                &self,
                request: Request<v1::$request>,
            ) -> Result<Response<v1::$response>, Status> {
                Ok(Response::new(Api::$method(self, players::admit(request)?).await?))
            }
        )*}
    )*};
}

services! {
    PuzzleService {
        fetch_puzzles(FetchPuzzlesRequest) -> FetchPuzzlesResponse;
        get_puzzle(GetPuzzleRequest) -> GetPuzzleResponse;
        get_daily_puzzle(GetDailyPuzzleRequest) -> GetDailyPuzzleResponse;
        get_puzzle_stats(GetPuzzleStatsRequest) -> GetPuzzleStatsResponse;
        list_collection(ListCollectionRequest) -> ListCollectionResponse;
        list_collections(ListCollectionsRequest) -> ListCollectionsResponse;
        check_move(CheckMoveRequest) -> CheckMoveResponse;
        check_board(CheckBoardRequest) -> CheckBoardResponse;
        get_hint(GetHintRequest) -> GetHintResponse;
        get_drill(GetDrillRequest) -> GetDrillResponse;
        analyze_puzzle(AnalyzePuzzleRequest) -> AnalyzePuzzleResponse;
    }
    GameService {
        create_game(CreateGameRequest) -> CreateGameResponse;
        get_game(GetGameRequest) -> GetGameResponse;
        list_games(ListGamesRequest) -> ListGamesResponse;
        list_moves(ListMovesRequest) -> ListMovesResponse;
        make_moves(MakeMovesRequest) -> MakeMovesResponse;
        take_hint(TakeHintRequest) -> TakeHintResponse;
        grant_life(GrantLifeRequest) -> GrantLifeResponse;
        grant_hint(GrantHintRequest) -> GrantHintResponse;
        merge_players(MergePlayersRequest) -> MergePlayersResponse;
        list_results(ListResultsRequest) -> ListResultsResponse;
        get_player_stats(GetPlayerStatsRequest) -> GetPlayerStatsResponse;
    }
    AdminService {
        get_pool_status(GetPoolStatusRequest) -> GetPoolStatusResponse;
        list_puzzles(ListPuzzlesRequest) -> ListPuzzlesResponse;
        retire_puzzle(RetirePuzzleRequest) -> RetirePuzzleResponse;
        restore_puzzle(RestorePuzzleRequest) -> RestorePuzzleResponse;
        put_collection(PutCollectionRequest) -> PutCollectionResponse;
        delete_collection(DeleteCollectionRequest) -> DeleteCollectionResponse;
        set_daily(SetDailyRequest) -> SetDailyResponse;
        list_dailies(ListDailiesRequest) -> ListDailiesResponse;
        adjust_players(AdjustPlayersRequest) -> AdjustPlayersResponse;
        list_adjustments(ListAdjustmentsRequest) -> ListAdjustmentsResponse;
        export_player(ExportPlayerRequest) -> ExportPlayerResponse;
        delete_player(DeletePlayerRequest) -> DeletePlayerResponse;
    }
}
