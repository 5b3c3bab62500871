//! PostgreSQL under the settings and the habits of a cluster that others run.

use futures_util::future::join_all;
use ninefold_tests::postgres::unprivileged;

use crate::releases::RELEASE_2;
use crate::support::*;

#[tokio::test]
async fn an_acknowledged_win_survives_a_crash_under_synchronous_commit_off() {
    if !has("initdb") {
        return;
    }
    let mut database = Database::cluster("synchronous_commit = off\nwal_writer_delay = 10s");
    database.fill(&[]);
    let server = database.server(&[]);
    for player in 0..20 {
        Game::start(&server.client(), &player.to_string(), json!({})).await.win(60).await;
    }
    let postgres = database.postgres.as_mut().unwrap();
    postgres.crash().unwrap();
    postgres.start().unwrap();
    assert_eq!(database.sql("SELECT count(*) FROM results WHERE state = 'won'"), "20");
}

#[tokio::test]
async fn every_write_is_at_least_as_durable_as_the_default_and_as_on() {
    if !has("initdb") {
        return;
    }
    let database = Database::filled(Store::Postgres);
    database.sql(
        "CREATE TABLE used (setting text PRIMARY KEY);
         CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
           INSERT INTO used VALUES (current_setting('synchronous_commit')) ON CONFLICT DO NOTHING;
           RETURN NULL;
         END $$",
    );
    for table in ["games", "players", "pool", "uptime_spans"] {
        let events = "AFTER INSERT OR UPDATE OR DELETE";
        database.sql(&format!("CREATE TRIGGER note {events} ON {table} EXECUTE FUNCTION note()"));
    }
    for (default, expected) in [("off", "on"), ("local", "on"), ("remote_apply", "remote_apply")] {
        database.sql(&format!("ALTER ROLE ninefold SET synchronous_commit = {default}"));
        database.sql("DELETE FROM used");
        let mut server = database.server(&[]);
        Game::start(&server.client(), "p", json!({})).await.lose().await;
        server.client().ok("DeletePlayer", json!({ "player_id": "p" })).await;
        server.program.stop(Signal::TERM).unwrap();
        assert_eq!(database.sql("SELECT setting FROM used"), expected);
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_locked_table_makes_no_more_backends_than_connections() {
    if !has("initdb") {
        return;
    }
    let database = Database::filled(Store::Postgres);
    let server = database.server(&["--database-connections=4"]);
    let (api, game) = (server.client(), Game::start(&server.client(), "p", json!({})).await);
    let hold = [&database.name, "-Xqc", "BEGIN; LOCK games; SELECT pg_sleep(600)"];
    let _holder = Program::start(unprivileged("psql").unwrap().args(hold)).unwrap();
    database.await_wait_event("PgSleep").await;

    for _ in 0..2 {
        let lists = (0..3).map(|player| json!({ "player_id": player.to_string() }));
        let calls = lists.map(|list| ("ListGames", list)).chain([("GetGame", game.key.clone())]);
        for failure in join_all(calls.map(|(method, request)| api.fails(method, request))).await {
            failure.is(Code::Unavailable, "DATABASE_UNAVAILABLE");
        }
    }
    let waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'relation'";
    assert!(database.sql(waiting).parse::<u32>().unwrap() <= 4);
    database
        .sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    game.get().await;
}

#[tokio::test]
async fn every_table_may_be_published_for_replication() {
    if !has("initdb") {
        return;
    }
    for database in [Database::new(Store::Postgres), RELEASE_2.database(Store::Postgres)] {
        database.sql("CREATE PUBLICATION everything FOR ALL TABLES");
        database.fill(&["--cap=10"]);
        Game::start(&database.server(&[]).client(), "p", json!({})).await.win(60).await;
        let keyless = "SELECT relname FROM pg_class
            WHERE relkind = 'r' AND relnamespace = CAST('public' AS regnamespace)
            AND oid NOT IN (SELECT indrelid FROM pg_index WHERE indisprimary)";
        assert_eq!(database.sql(keyless), "");
    }
}

/// Only versions from 17 on have the setting, so a trigger raises its error.
#[tokio::test]
async fn a_transaction_timeout_may_be_retried() {
    if !has("initdb") {
        return;
    }
    let database = Database::filled(Store::Postgres);
    database.sql(
        "CREATE FUNCTION time_out() RETURNS trigger LANGUAGE plpgsql
         AS $$ BEGIN RAISE 'transaction timeout' USING ERRCODE = '25P04'; END $$;
         CREATE TRIGGER late BEFORE INSERT ON games EXECUTE FUNCTION time_out()",
    );
    let (server, request) = (database.server(&[]), json!({ "player_id": "p", "level": 1 }));
    let failure = server.client().fails("CreateGame", request).await;
    failure.is(Code::Unavailable, "DATABASE_UNAVAILABLE");
}
