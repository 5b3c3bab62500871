//! On PostgreSQL concurrent calls share statements, and must share nothing else.

use futures_util::future::join_all;
use ninefold_tests::postgres::unprivileged;

use crate::support::*;

async fn start_games(api: &Client, count: usize) -> Vec<Game> {
    let start = async |player: usize| {
        Game::start(api, &player.to_string(), json!({ "unlimited_lives": true })).await
    };
    join_all((0..count).map(start)).await
}

/// It counts a mistake every time that it is applied.
fn mistake(game: &Game) -> Value {
    let moves = [place(game.spots[0], game.spots[0].wrong()), json!({ "undo": {} })];
    game.request(&moves).and(json!({ "request_id": uuid::Uuid::now_v7().to_string() }))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_bad_row_or_a_locked_one_fails_no_other_call() {
    if !has("initdb") {
        return;
    }
    let database = Database::filled(Store::Postgres);
    let server = database.server(&[]);
    let (api, games) = (&server.client(), start_games(&server.client(), 64).await);
    database.sql("ALTER TABLE games ADD CHECK (player <> '30' OR version = 0)");
    database.sql("UPDATE games SET snapshot = 'damaged' WHERE player = '31'");
    let hold = "BEGIN; SELECT 1 FROM games WHERE player = '32' FOR UPDATE; SELECT pg_sleep(600)";
    let _holder =
        Program::start(unprivileged("psql").unwrap().args([&database.name, "-Xqc", hold])).unwrap();
    let holders = "FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
    eventually("the row is locked", async || {
        database.sql(&format!("SELECT count(*) {holders}")) == "1"
    })
    .await;

    let replies = join_all(games.iter().map(|game| api.call("MakeMoves", mistake(game)))).await;
    let failed = replies
        .iter()
        .enumerate()
        .filter_map(|(player, reply)| Some((player, reply.as_ref().err()?.code)));
    assert_eq!(
        Vec::from_iter(failed),
        [(30, Code::Internal), (31, Code::Internal), (32, Code::Unavailable)]
    );
    assert_eq!(
        database.sql("SELECT sum(version), (SELECT count(*) FROM requests) FROM games"),
        "122|61"
    );

    // Tries that their caller has given up on stop waiting for the row.
    for _ in 0..10 {
        let call = api.call("MakeMoves", mistake(&games[32]));
        drop(tokio::time::timeout(std::time::Duration::from_millis(150), call).await);
    }
    let waiting =
        database.sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'");
    assert!(waiting.parse::<u32>().unwrap() < 5, "{waiting}");
    database.sql(&format!("SELECT pg_terminate_backend(pid) {holders}"));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn replicas_that_batch_the_same_games_never_deadlock() {
    if !has("initdb") {
        return;
    }
    let World { api, servers, database, .. } =
        &World::with(Store::Postgres, &["--log-level=debug"], &[]).await;
    let games = start_games(api, 48).await;
    let play = async |server: &Server, games: Vec<&Game>| {
        let api = &server.client();
        for _ in 0..15 {
            join_all(games.iter().map(|game| api.ok("MakeMoves", mistake(game)))).await;
        }
    };
    tokio::join!(
        play(&servers[0], games.iter().collect()),
        play(&servers[1], games.iter().rev().collect())
    );
    for game in &games {
        assert_eq!(game.get().await["mistakes"], 30);
    }
    assert!(servers.iter().all(|server| !server.program.log().contains("other writers")));
    let transactions = database.sql("SELECT count(DISTINCT xmin::text) FROM requests");
    assert!(transactions.parse::<usize>().unwrap() < 48 * 30 * 3 / 4, "{transactions}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn one_request_id_on_two_games_at_once_takes_effect_once() {
    if !has("initdb") {
        return;
    }
    let World { api, .. } = &World::new(Store::Postgres).await;
    let pairs = start_games(api, 32).await.into_iter().zip(start_games(api, 32).await);
    join_all(pairs.map(async |(one, other)| {
        let call = |game| api.call("MakeMoves", mistake(game).and(json!({ "request_id": "same" })));
        let (first, second) = tokio::join!(call(&one), call(&other));
        assert!(first.is_ok() != second.is_ok());
        first.and(second).unwrap_err().is(Code::InvalidArgument, "REQUEST_ID_REUSED");
        assert_eq!(
            one.get().await["mistakes"].number() + other.get().await["mistakes"].number(),
            1
        );
    }))
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_request_id_takes_few_bytes_with_its_indexes() {
    if !has("initdb") {
        return;
    }
    let database = Database::filled(Store::Postgres);
    let server = database.server(&[]);
    let (api, uuid) = (&server.client(), || uuid::Uuid::now_v7().to_string());
    let games = join_all((0..100).map(async |_| Game::start(api, &uuid(), json!({})).await)).await;
    for (method, limit) in [("TakeHint", 300), ("MakeMoves", 280)] {
        database.sql("TRUNCATE requests");
        join_all(games.iter().map(async |game| {
            for &spot in &game.spots {
                let request = if method == "TakeHint" {
                    game.key.clone()
                } else {
                    game.request(&[place(spot, spot.right)])
                };
                api.ok(method, request.and(json!({ "request_id": uuid() }))).await;
            }
        }))
        .await;
        let bytes =
            database.sql("SELECT pg_total_relation_size('requests') / count(*) FROM requests");
        println!("a request id of {method} takes {bytes} bytes");
        assert!(bytes.parse::<u32>().unwrap() <= limit);
    }
}
