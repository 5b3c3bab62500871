//! Plays a game by following hints, with safe retries.
//!
//!     cargo run -p ninefold-example -- http://127.0.0.1:50051

use std::time::Duration;

use anyhow::{Context, Result};
use ninefold_proto::v1::create_game_request::Source;
use ninefold_proto::v1::game_service_client::GameServiceClient;
use ninefold_proto::v1::r#move::Action;
use ninefold_proto::v1::{
    CreateGameRequest, GameState, Level, MakeMovesRequest, Move, TakeHintRequest,
};
use tonic::transport::Endpoint;
use tonic::{Code, Response, Status};
use uuid::Uuid;

const PLAYER: &str = "rust-example";

#[tokio::main]
async fn main() -> Result<()> {
    let url = std::env::args().nth(1).unwrap_or("http://127.0.0.1:50051".to_owned());
    let channel = Endpoint::new(url)?.timeout(Duration::from_secs(5)).connect_lazy();
    let mut client = GameServiceClient::new(channel);

    let request = CreateGameRequest {
        player_id: PLAYER.to_owned(),
        source: Some(Source::Level(Level::Hard.into())),
        request_id: Uuid::now_v7().to_string(),
        ..Default::default()
    };
    let mut game =
        retry(async || client.create_game(request.clone()).await).await?.game.context("no game")?;

    while game.state() == GameState::Active {
        let request = TakeHintRequest {
            player_id: PLAYER.to_owned(),
            game_id: game.id.clone(),
            request_id: Uuid::now_v7().to_string(),
            ..Default::default()
        };
        let hint = retry(async || client.take_hint(request.clone()).await).await?.hint;
        let entry =
            hint.and_then(|mut hint| hint.steps.pop()?.placements.pop()).context("no step")?;

        let request = MakeMovesRequest {
            player_id: PLAYER.to_owned(),
            game_id: game.id.clone(),
            moves: vec![Move { action: Some(Action::Place(entry)), ..Default::default() }],
            request_id: Uuid::now_v7().to_string(),
            ..Default::default()
        };
        game = retry(async || client.make_moves(request.clone()).await)
            .await?
            .game
            .context("no game")?;
    }
    println!("{} with {} lives left", game.state().as_str_name(), game.lives_left());
    Ok(())
}

/// Every try carries the same `request_id`, so the call takes effect once.
async fn retry<T>(mut call: impl AsyncFnMut() -> Result<Response<T>, Status>) -> Result<T, Status> {
    for pause in [250, 500, 1000, 2000] {
        match call().await {
            // tonic reports its own time limit as Cancelled, and a broken connection as Unknown.
            Err(status)
                if matches!(status.code(), Code::Unavailable | Code::Cancelled | Code::Unknown) =>
            {
                tokio::time::sleep(Duration::from_millis(pause)).await;
            }
            result => return result.map(Response::into_inner),
        }
    }
    call().await.map(Response::into_inner)
}
