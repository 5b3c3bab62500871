//! A wrong clock destroys nothing, and is reported.

use std::process::Command;

use crate::support::*;

on_each_store!(a_clock_that_jumps_ages_nothing, a_clock_that_is_wrong_from_the_start_ages_nothing);

/// A server whose clock is off by what the file `offset` says at each moment.
fn server_with_offset(database: &Database, offset: &str, flags: &[&str]) -> Server {
    let file = database.path("offset");
    std::fs::write(&file, offset).unwrap();
    let library =
        Run::of(Command::new("faketime").args(["-m", "-f", "+0", "printenv", "LD_PRELOAD"]), "");
    let variables = [
        ("LD_PRELOAD", library.out.trim()),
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
