//! From format 1 to the current one. `releases.rs` checks that what release 1 answered is answered still.

use std::process::Command;

use ninefold_tests::postgres::unprivileged;

use crate::releases::{RELEASE_1, includes};
use crate::support::*;

on_each_store!(a_long_game_of_format_1_undoes_as_it_did, old_request_ids_hold_until_they_expire);

async fn a_long_game_of_format_1_undoes_as_it_did(store: Store) {
    let (database, then) = (RELEASE_1.database(store), RELEASE_1.json("long_game.json"));
    let column = |(index, value): (usize, &Value)| match (index, store) {
        (..4, _) => format!("'{}'", value.text()),
        (..7, _) => value.to_string(),
        (_, Store::Sqlite) => format!("x'{}'", value.text()),
        (_, Store::Postgres) => format!("'\\x{}'", value.text()),
    };
    let mut row: Vec<String> = then["row"].list().iter().enumerate().map(column).collect();
    row.insert(7, "NULL".to_owned());
    database.sql(&format!("INSERT INTO games VALUES ({})", row.join(", ")));

    let server = database.server(&["--keep-abandoned-games=100y"]);
    let (api, key) = (server.client(), json!({ "player_id": "long", "game_id": then["row"][0] }));
    for (number, step) in then["steps"].list().iter().enumerate() {
        let moves = vec![json!({ step["move"].text(): {} }); step["count"].number()];
        let request = key.and(json!({ "moves": moves, "request_id": number.to_string() }));
        let now = api.ok("MakeMoves", request).await["game"].take();
        assert!(includes(&now, &step["game"]), "{step} gave {now}");
    }
    assert_eq!(api.ok("TakeHint", key.clone()).await["game"]["hints_taken"], then["hints_taken"]);
    let log = api.ok("ListMoves", key.and(json!({ "page_size": 1000 }))).await;
    assert!(includes(&log["moves"][then["row"][4].number() - 1], &then["last_logged"]));
    let size = "SELECT length(snapshot) + length(log) FROM games WHERE player = 'long'";
    assert!(database.sql(size).parse::<u32>().unwrap() < 1200);
}

async fn old_request_ids_hold_until_they_expire(store: Store) {
    let database = RELEASE_1.database(store);
    let server = database.server(&["--keep-request-ids=100y"]);
    let fetch = |id| json!({ "player_id": "p1", "level": "LEVEL_MEDIUM", "request_id": id });
    let (api, player) = (server.client(), json!({ "player_id": "p1" }));
    api.fails("FetchPuzzles", fetch("fetch")).await.is(Code::InvalidArgument, "REQUEST_ID_REUSED");
    api.ok("FetchPuzzles", fetch("further")).await;
    let ids = api.ok("ExportPlayer", player.clone()).await["requests"].each("request_id");
    assert_eq!(ids, ["create", "fetch", "further", "hint", "life", "moves"]);

    let _sweeper = database.server(&["--keep-request-ids=1s"]);
    let are_gone = async || api.ok("ExportPlayer", player.clone()).await["requests"] == json!([]);
    eventually("both tables are swept", are_gone).await;
}

async fn assert_whole(database: &Database) {
    let server = database.server(&["--keep-request-ids=100y"]);
    let calls = RELEASE_1.json("calls.json");
    let export = calls.list().iter().find(|call| call["method"] == "ExportPlayer").unwrap();
    let now = server.client().ok("ExportPlayer", export["request"].clone()).await;
    assert!(includes(&now, &export["reply"]), "{now}");
}

#[tokio::test]
async fn a_kill_at_any_write_of_sqlites_migration_loses_nothing() {
    if !has("strace") {
        return;
    }
    let mut formats = Vec::new();
    for write in (1..).step_by(13) {
        let database = RELEASE_1.database(Store::Sqlite);
        let mut strace = Command::new("strace");
        strace.args(["-f", "-o/dev/null", &format!("-einject=pwrite64:signal=KILL:when={write}")]);
        strace.arg(program("ninefold", &[]).get_program());
        let output = strace
            .args(["pool", "import", EASY, "--collection=c", "--database", &database.name])
            .output()
            .unwrap();
        if output.stderr.starts_with(b"strace:") {
            return skip("this user may not trace a process");
        } else if output.status.success() {
            break;
        }
        formats.push(database.sql("PRAGMA user_version"));
        assert_whole(&database).await;
    }
    assert!(formats.iter().filter(|&format| format == "1").count() > 5, "{formats:?}");
}

#[tokio::test]
async fn a_kill_in_the_middle_of_postgresqls_migration_loses_nothing() {
    if !has("initdb") {
        return;
    }
    let database = RELEASE_1.database(Store::Postgres);
    // The migration makes a view and a table before it alters this one.
    let hold = [&database.name, "-Xqc", "BEGIN; LOCK pool; SELECT pg_sleep(600)"];
    let _holder = Program::start(unprivileged("psql").unwrap().args(hold)).unwrap();
    database.await_wait_event("PgSleep").await;
    let mut daemon = database.daemon(&[]);
    database.await_wait_event("relation").await;
    daemon.stop(Signal::KILL).unwrap();
    database
        .sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    assert_eq!(database.sql("SELECT version FROM ninefold_format"), "1");
    assert_whole(&database).await;
}
