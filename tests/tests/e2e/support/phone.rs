//! An app that has the device library, and keeps nothing but its save.

use ninefold_proto::device::v1::request::Action;
use ninefold_proto::device::v1::{
    Acknowledge, CatchUp, Failure, LoadGame, MakeMoves, NextBatch, Request, Response, StartGame,
};
use ninefold_proto::v1;
use ninefold_proto::v1::game_service_client::GameServiceClient;
use prost::Message;
use tonic::transport::Channel;

pub(crate) type Games = GameServiceClient<Channel>;

#[derive(Clone, Default)]
pub(crate) struct Phone {
    pub(crate) save: Vec<u8>,
}

impl Phone {
    pub(crate) fn start(game: &v1::Game) -> Self {
        let (mut phone, puzzle) = (Self::default(), game.puzzle.clone());
        phone.ok(Action::StartGame(StartGame { puzzle, options: game.options }));
        phone
    }

    pub(crate) fn call(&mut self, action: Action) -> Result<Response, Failure> {
        let request = Request { save: self.save.clone(), action: Some(action) };
        let response = Response::decode(&*ninefold_device::call(&request.encode_to_vec())).unwrap();
        if let Some(failure) = response.failure {
            assert!(response.save.is_empty());
            return Err(failure);
        }
        self.save.clone_from(&response.save);
        Ok(response)
    }

    #[track_caller]
    pub(crate) fn ok(&mut self, action: Action) -> Response {
        self.call(action).unwrap()
    }

    pub(crate) fn game(&mut self) -> v1::Game {
        self.ok(Action::LoadGame(LoadGame {})).game.unwrap()
    }

    pub(crate) fn play(&mut self, moves: &[v1::Move]) -> Response {
        self.ok(Action::MakeMoves(MakeMoves { moves: moves.to_vec(), ..Default::default() }))
    }

    /// With the player's id, as a backend passes it on.
    pub(crate) fn batch(&mut self, player: &str, game_id: &str) -> Option<v1::MakeMovesRequest> {
        let batch = self.ok(Action::NextBatch(NextBatch { game_id: game_id.into() })).batch?;
        Some(v1::MakeMovesRequest { player_id: player.into(), ..batch })
    }

    pub(crate) fn acknowledge(&mut self, batch: &v1::MakeMovesRequest) -> Response {
        self.ok(Action::Acknowledge(Acknowledge { request_id: batch.request_id.clone() }))
    }

    /// Sends every unsent move, and checks that the server's game is then this one.
    pub(crate) async fn send(&mut self, server: &mut Games, player: &str, game_id: &str) {
        while let Some(batch) = self.batch(player, game_id) {
            server.make_moves(batch.clone()).await.unwrap();
            self.acknowledge(&batch);
        }
        let theirs = as_on_server(server, player, game_id).await.game.unwrap();
        let [id, etag] = [String::new(), String::new()];
        let (create_time, update_time, end_time, duration) = (None, None, None, None);
        let timeless = v1::Game { create_time, update_time, end_time, duration, ..theirs };
        assert_eq!(self.game(), v1::Game { id, etag, attempt: 0, own_puzzle: false, ..timeless });
    }
}

pub(crate) async fn as_on_server(server: &mut Games, player: &str, game_id: &str) -> CatchUp {
    let (player_id, game_id) = (player.to_owned(), game_id.to_owned());
    let request = v1::GetGameRequest { player_id: player_id.clone(), game_id: game_id.clone() };
    let (game, mut log) = (server.get_game(request).await.unwrap().into_inner().game, Vec::new());
    let mut request = v1::ListMovesRequest { player_id, game_id, ..Default::default() };
    loop {
        let page = server.list_moves(request.clone()).await.unwrap().into_inner();
        log.extend(page.moves);
        if page.next_page_token.is_empty() {
            return CatchUp { game, log };
        }
        request.page_token = page.next_page_token;
    }
}
