//! After the database has lost its latest writes, nothing that it still has is skipped, and nothing
//! is built on what it has lost.

use futures_util::future::join_all;
use ninefold_tests::proxy::Proxy;

use crate::feed::{Reader, end_a_game};
use crate::support::*;

async fn end_games(api: &Client, player: &str, count: usize) -> Vec<String> {
    join_all((0..count).map(|number| end_a_game(api, player, number))).await
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_running_server_follows_a_standby_that_lagged() {
    if !has("initdb") {
        return;
    }
    let old = Database::filled(Store::Postgres);
    let primary = old.postgres.as_ref().unwrap();
    let proxy = Proxy::to(primary.port).await.unwrap();
    let server = Server::start(&["--no-generator", "--database", &primary.url_at(proxy.port)]);
    let (api, mut reader) = (&server.client(), Reader::default());
    let mut games = end_games(api, "kept", 5).await;
    reader.must_get(api, games.clone()).await;

    let new = Database::of(primary.lagging_standby().unwrap());
    old.fill(&["--target=30"]);
    games.extend(end_games(api, "lost", 10).await);
    reader.must_get(api, games.clone()).await;
    assert_eq!(api.stock().await, [30; 7]);

    // The new primary gets past the revision that the server has, with other puzzles.
    new.postgres.as_ref().unwrap().promote().unwrap();
    for target in ["--target=15", "--target=20", "--target=30"] {
        new.fill(&[target]);
    }
    proxy.redirect(new.postgres.as_ref().unwrap().port);
    let later = end_games(api, "later", 30).await;
    reader.must_get(api, [games, later.clone()].concat()).await;
    let other = new.server(&[]);
    for game in later {
        other.client().ok("GetGame", json!({ "player_id": "later", "game_id": game })).await;
    }
    let pool = async |api: &Client| api.pages("ListPuzzles", json!({})).await;
    assert_eq!(pool(api).await, pool(&other.client()).await);
    assert!(server.stop().contains("the database has lost changes to the pool"));
}

/// A commit whose wait for the standby is cancelled can be read on the primary.
#[tokio::test]
async fn a_retry_is_not_acknowledged_before_the_synchronous_standby_has_it() {
    if !has("initdb") {
        return;
    }
    let database = Database::filled(Store::Postgres);
    let server = database.server(&[]);
    let api = &server.client();
    let game = Game::start(api, "p", json!({})).await;
    let wait_for = |standby: &str| {
        database.sql(&format!("ALTER SYSTEM SET synchronous_standby_names = '{standby}'"));
        database.sql("SELECT pg_reload_conf(), pg_sleep(0.5)");
    };
    let request = game.request(&game.winning_moves(60)).and(json!({ "request_id": "win" }));
    wait_for("absent");
    api.fails("MakeMoves", request.clone()).await.is(Code::Unavailable, "DATABASE_UNAVAILABLE");
    eventually("the primary shows it", async || database.sql("SELECT state FROM games") == "won")
        .await;
    api.fails("MakeMoves", request.clone()).await.is(Code::Unavailable, "DATABASE_UNAVAILABLE");
    let repairs = ["p", "q"].map(|id| json!({ "player_id": id, "streak_dates": ["2026-01-01"] }));
    let repair = json!({ "adjustments": repairs, "request_id": "repair" });
    for _ in 0..2 {
        api.fails("AdjustPlayers", repair.clone())
            .await
            .is(Code::Unavailable, "DATABASE_UNAVAILABLE");
        eventually("the primary shows them", async || {
            database.sql("SELECT count(*) FROM adjustments") == "2"
        })
        .await;
    }
    wait_for("");
    api.insist("MakeMoves", request).await["game"].has(json!({ "state": "GAME_STATE_WON" }));
    api.insist("AdjustPlayers", repair).await.has(json!({ "added": 0 }));
}

/// The deletion stands for a failover between a call's read and its commit.
#[tokio::test]
async fn no_game_is_committed_on_a_pool_that_the_database_has_never_had() {
    if !has("initdb") {
        return;
    }
    for store in [Store::Sqlite, Store::Postgres] {
        let database = Database::filled(store);
        let server = database.server(&[]);
        database.sql("DELETE FROM revisions");
        let request = json!({ "player_id": "p", "level": "LEVEL_EASY" });
        server.client().fails("CreateGame", request).await.is(Code::Unavailable, "CONTENDED");
        assert_eq!(database.sql("SELECT count(*) FROM games"), "0");
    }
}

#[tokio::test]
async fn after_a_restore_no_result_is_skipped_and_no_id_comes_again() {
    let database = Database::filled(Store::Sqlite);
    let (mut server, mut reader) = (database.server(&[]), Reader::default());
    let (api, backup) = (&server.client(), database.path("backup.db"));
    let game = Game::start(api, "p", json!({})).await;
    database.pool(&["backup", &backup], "").ok();
    game.lose().await;
    let lost_id = api.results("p").await[0]["id"].take();
    let mut games = [game.key["game_id"].text().to_owned()].to_vec();
    games.extend(end_games(api, "lost", 10).await);
    reader.must_get(api, games.clone()).await;

    server.program.stop(Signal::TERM).unwrap();
    database.pool(&["restore", &backup], "").ok();
    server.start_again();
    games.extend(end_games(api, "later", 30).await);
    game.win(60).await;
    games.push(games[0].clone());
    reader.must_get(api, games).await;
    let results = api.results("p").await;
    assert!(results[0]["id"] != lost_id && results[0]["replaces"] == "");
}

/// Positions are ahead of the clock once it has gone back.
#[tokio::test]
async fn a_token_that_would_skip_results_is_refused() {
    let database = Database::filled(Store::Sqlite);
    let server = database.server(&[]);
    let (api, mut reader) = (&server.client(), Reader::default());
    let rewind = "UPDATE feed_head SET position = 9000000000000000";
    database.sql(rewind);
    reader.must_get(api, end_games(api, "lost", 3).await).await;
    database.sql("DELETE FROM feed");
    database.sql(rewind);

    for count in [0, 1, 5] {
        end_games(api, &format!("later{count}"), count).await;
        let failure = api.fails("ListResults", json!({ "page_token": reader.token })).await;
        failure.is(Code::FailedPrecondition, "FEED_TOKEN_LOST");
    }
    assert_eq!(api.ok("ListResults", json!({})).await["results"].list().len(), 6);
}
