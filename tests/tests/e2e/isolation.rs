//! One caller must not hurt the others. `make floods` measures how little.

use bytes::Bytes;
use futures_util::future::join_all;
use ninefold_tests::http2::{EMPTY_MESSAGE, HEALTH_CHECK, Http2};
use ninefold_tests::puzzles::{AWKWARD, SLOW_TO_HINT, before_first_forcing_chain};

use crate::support::*;

on_each_store!(a_shelf_at_its_cap_still_gets_rare_techniques, demand_for_a_technique_lapses);

/// Floods a server until it sheds calls, while another player follows hints through a whole game.
async fn play_through_flood(database: &Database, method: &str, request: Value) {
    let server = database.server(&["--workers=1", "--max-calls=512"]);
    let (api, flooder) = (server.client(), server.client());
    let game = Game::create(&api, "p", json!({ "level": "LEVEL_EXPERT" })).await;
    let outside = json!({ "givens": game.created["board"] });
    let (is_shed, is_done) = (std::cell::Cell::new(false), std::cell::Cell::new(false));
    let flood = join_all((0..200).map(async |_| {
        while !is_done.get() {
            if let Err(failure) = flooder.call(method, request.clone()).await
                && failure.code == Code::Unavailable
            {
                failure.is(Code::Unavailable, "OVERLOADED");
                is_shed.set(true);
                tokio::time::sleep(std::time::Duration::from_millis(20)).await;
            }
        }
    }));
    let play = async {
        eventually("the flood is shed", async || is_shed.get()).await;
        for &spot in &game.spots {
            api.ok("TakeHint", game.key.clone()).await;
            api.ok("GetHint", outside.clone()).await;
            api.ok("CheckMove", outside.and(digit_at(spot, spot.right))).await;
            game.play(&[place(spot, spot.right)], &["CORRECT"]).await;
        }
        is_done.set(true);
    };
    tokio::join!(flood, play);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn play_goes_on_through_a_flood_of_analysis() {
    let request = json!({ "givens": HARDEST });
    play_through_flood(&Database::filled(Store::Sqlite), "AnalyzePuzzle", request).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn play_goes_on_through_a_flood_of_awkward_givens() {
    let request = json!({ "givens": AWKWARD, "row": 1, "column": 1, "digit": 1 });
    play_through_flood(&Database::filled(Store::Sqlite), "CheckMove", request).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn play_goes_on_through_a_flood_of_hints_on_one_position() {
    let database = Database::filled(Store::Sqlite);
    database.pool(&["import", SLOW_TO_HINT], "").ok();
    let (id, board) = before_first_forcing_chain(SLOW_TO_HINT).unwrap();
    play_through_flood(&database, "GetHint", json!({ "puzzle_id": id, "board": board })).await;
}

#[tokio::test]
async fn unfinished_requests_hold_no_place_among_the_calls() {
    let database = Database::filled(Store::Sqlite);
    let server = database.server(&["--max-calls=4"]);
    let caller = Http2::connect(&server.address, 1024).await.unwrap();
    let path = "/ninefold.v1.AdminService/GetPoolStatus";
    let stalled = caller.leave_open(100, path, &EMPTY_MESSAGE.slice(..4), false).await;
    // The server has seen them all once it answers a later one.
    let (later, _request) =
        caller.leave_open(1, HEALTH_CHECK, &EMPTY_MESSAGE, true).await.remove(0);
    later.await.unwrap();
    Game::start(&server.client(), "p", json!({})).await.lose().await;

    let (reply, mut request) = stalled.into_iter().next().unwrap();
    request.send_data(EMPTY_MESSAGE.slice(4..), true).unwrap();
    assert_eq!(reply.await.unwrap().headers().get("grpc-status"), None);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn whatever_is_left_open_past_the_budget_costs_its_own_connections() {
    let database = Database::filled(Store::Sqlite);
    let large = Bytes::from([&[0, 0, 4, 0, 0][..], &[0; 200_000]].concat());
    for (path, streams, sent, ends) in [
        (HEALTH_CHECK, 1000, Bytes::new(), false),
        (HEALTH_CHECK, 1000, EMPTY_MESSAGE, true),
        ("/grpc.health.v1.Health/Watch", 1000, EMPTY_MESSAGE, true),
        ("/ninefold.v1.PuzzleService/GetHint", 40, large, false),
        ("/grpc.reflection.v1.ServerReflection/ServerReflectionInfo", 10, Bytes::new(), false),
    ] {
        // The budget is then 34 MiB, and each connection holds 8 or more.
        let server = database.server(&["--max-calls=64", "--max-connections=64"]);
        let game = Game::start(&server.client(), "p", json!({})).await;
        let mut callers = Vec::new();
        for _ in 0..8 {
            let caller = Http2::connect(&server.address, 0).await.unwrap();
            callers.push((caller.leave_open(streams, path, &sent, ends).await, caller));
        }
        let mut closed =
            || callers.iter_mut().map(|one| usize::from(one.1.is_closed())).sum::<usize>();
        eventually(&format!("callers of {path} are closed"), async || closed() >= 4).await;
        server.program.wait_for("left too much open").unwrap();
        game.lose().await;
    }
}

async fn a_shelf_at_its_cap_still_gets_rare_techniques(store: Store) {
    let World { api, database, .. } = &World::with(store, &[], &["--cap=30"]).await;
    let keen = json!({ "player_id": "keen", "level": "LEVEL_HARD", "count": 100 });
    let is_exhausted = async || {
        let reply = api.call("FetchPuzzles", keen.clone()).await;
        reply.is_err_and(|failure| failure.reason == "POOL_EXHAUSTED")
    };
    eventually("the shelf is at its cap", is_exhausted).await;
    assert_eq!(database.sql("SELECT count(position) FROM puzzles WHERE level = 'hard'"), "30");

    // The reserve is the 20 between the target and the cap.
    let rare = keen.and(json!({ "player_id": "p", "technique": "TECHNIQUE_NAKED_QUAD" }));
    let mut count = 0;
    while count < 20 {
        count += api.insist("FetchPuzzles", rare.clone()).await["puzzles"].list().len();
    }
    api.fails("FetchPuzzles", rare).await.is(Code::FailedPrecondition, "POOL_EXHAUSTED");
}

async fn demand_for_a_technique_lapses(store: Store) {
    let World { api, database, .. } = &World::new(store).await;
    let rare =
        json!({ "player_id": "p", "level": "LEVEL_EXTREME", "technique": "TECHNIQUE_JELLYFISH" });
    drop(api.call("FetchPuzzles", rare).await);
    let standing = || database.sql("SELECT count(*) FROM demand WHERE technique = 'jellyfish'");
    assert_eq!(standing(), "1");
    eventually("the demand lapses", async || standing() == "0").await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_move_does_not_wait_behind_its_players_hints() {
    let database = Database::filled(Store::Sqlite);
    let server = database.server(&["--workers=1"]);
    let (api, (_, board)) = (&server.client(), before_first_forcing_chain(SLOW_TO_HINT).unwrap());
    let slow = Game::create(api, "p", json!({ "givens": board })).await;
    let other = Game::start(api, "p", json!({})).await;
    let answered = std::cell::Cell::new(0);
    let hints = join_all((0..200).map(async |_| {
        api.ok("TakeHint", slow.key.clone()).await;
        answered.set(answered.get() + 1);
    }));
    let play = async {
        eventually("the hints are under way", async || answered.get() > 5).await;
        other.lose().await;
        answered.get()
    };
    let answered_first = tokio::select! { _ = hints => 200, count = play => count };
    assert!(answered_first < 150, "the move came after {answered_first} hints");
}
