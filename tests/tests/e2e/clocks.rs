//! A wrong clock destroys nothing, and is reported. Quick calls keep their order.

use std::process::Command;

use crate::support::*;

on_each_store!(
    a_clock_that_jumps_ages_nothing,
    a_clock_that_is_wrong_from_the_start_ages_nothing,
    calls_within_one_millisecond_keep_their_order
);

fn faketime_library() -> String {
    let arguments = ["-m", "-f", "+0", "printenv", "LD_PRELOAD"];
    Run::of(Command::new("faketime").args(arguments), "").out.trim().to_owned()
}

/// A server whose clock is off by what the file `offset` says at each moment.
fn server_with_offset(database: &Database, offset: &str, flags: &[&str]) -> Server {
    let file = database.path("offset");
    std::fs::write(&file, offset).unwrap();
    let library = faketime_library();
    let variables = [
        ("LD_PRELOAD", library.as_str()),
        ("FAKETIME_TIMESTAMP_FILE", &file),
        ("FAKETIME_CACHE_DURATION", "1"),
        ("DONT_FAKE_MONOTONIC", "1"),
    ];
    let flags = [&["--database", &database.name, "--no-generator"], flags].concat();
    Server::start_with(&flags, &variables)
}

/// Makes a mistake that a retry would pay for again, were its request id lost.
async fn retriable_mistake(server: &Server) -> Value {
    let game = Game::start(&server.client(), "p", json!({})).await;
    let moves = [place(game.spots[0], game.spots[0].wrong()), json!({ "undo": {} })];
    let request = game.request(&moves).and(json!({ "request_id": "once" }));
    server.client().ok("MakeMoves", request.clone()).await;
    request
}

/// Waits until the server's sweeps have deleted rows that really are old, and then retries.
async fn survives_the_sweeps(database: &Database, server: &Server, request: Value) {
    let old = Game::create(&server.client(), "old", json!({ "level": 1, "request_id": "r" })).await;
    database.sql("UPDATE games SET created_at = 1, updated_at = 1 WHERE player = 'old'");
    database.sql("UPDATE requests SET created_at = 1 WHERE method = 'c'");
    for kind in ["abandoned_games", "request_ids"] {
        server.program.wait_for(&format!("expired kind=\"{kind}\" deleted=1\n")).unwrap();
    }
    server.client().fails("GetGame", old.key).await.is(Code::NotFound, "GAME_NOT_FOUND");
    assert_eq!(server.client().ok("MakeMoves", request).await["game"]["mistakes"], 1);
}

async fn a_clock_that_jumps_ages_nothing(store: Store) {
    if !has("faketime") {
        return;
    }
    let database = Database::filled(store);
    let server = server_with_offset(&database, "+0", &[]);
    let request = retriable_mistake(&server).await;
    std::fs::write(database.path("offset"), "+1y").unwrap();
    let complaint = match store {
        Store::Sqlite => "ERROR the database's clock has jumped",
        Store::Postgres | Store::Citus => "ERROR this machine's clock differs",
    };
    server.program.wait_for(complaint).unwrap();
    survives_the_sweeps(&database, &server, request).await;
}

async fn a_clock_that_is_wrong_from_the_start_ages_nothing(store: Store) {
    if !has("faketime") {
        return;
    }
    let database = Database::filled(store);
    let request = retriable_mistake(&server_with_offset(&database, "-8d", &[])).await;
    let server = server_with_offset(&database, "+1y", &[]);
    assert!(server.program.log().contains("clock"), "{}", server.program.log());
    survives_the_sweeps(&database, &server, request).await;
}

async fn calls_within_one_millisecond_keep_their_order(store: Store) {
    if !has("faketime") {
        return;
    }
    let database = Database::filled(store);
    // A slow clock makes calls share a millisecond on any machine.
    let library = faketime_library();
    let slow = [("LD_PRELOAD", library.as_str()), ("FAKETIME", "+0 x0.1")];
    let server = Server::start_with(&["--database", &database.name, "--no-generator"], &slow);
    let api = &server.client();
    let last_played = async |player: &str| {
        let request =
            json!({ "player_id": player, "order": "GAME_ORDER_LAST_PLAYED", "page_size": 3 });
        let pages = api.pages("ListGames", request).await;
        Vec::from_iter(pages.iter().flat_map(|page| page["games"].each("id")))
    };

    let attempt = json!({ "daily": daily(0, "LEVEL_EASY"), "separate_attempt": true });
    let mut games = Vec::new();
    for _ in 0..10 {
        games.push(Game::create(api, "guest", attempt.clone()).await);
    }
    let oldest_first = Vec::from_iter(games.iter().map(|game| game.created["id"].text()));
    let newest_first = Vec::from_iter(oldest_first.iter().copied().rev());
    let shown = async || api.stats_on("guest", &attempt["daily"]).await["calendar"].each("game_id");
    for game in games.iter().rev() {
        game.play(&[json!({ "pause": {} })], &["APPLIED"]).await;
    }
    assert_eq!(last_played("guest").await, oldest_first);
    assert_eq!(shown().await, oldest_first[..1]);

    for game in games.iter().rev() {
        game.resign().await;
    }
    assert_eq!(shown().await, oldest_first[..1]);
    api.ok("MergePlayers", json!({ "from_player_id": "guest", "player_id": "p" })).await;
    assert_eq!(last_played("p").await, oldest_first);
    assert_eq!(api.results("p").await.each("game_id"), newest_first);
    assert_eq!(api.ok("ListResults", json!({})).await["results"].each("game_id"), newest_first);
}
