//! Opening, refusing, moving and reaching databases.

use std::os::unix::fs::PermissionsExt;

use ninefold_tests::postgres::PASSWORD;

use crate::support::*;

on_each_store!(a_running_server_stops_writing_to_a_newer_format);

fn daemon_once(database: &str) -> Run {
    Run::of(program("ninefold-daemon", &["--once", "--database", database]).args(SMALL_POOL), "")
}

#[test]
fn a_foreign_or_newer_file_is_refused_untouched() {
    let (text, other, newer) = (
        Database::new(Store::Sqlite),
        Database::new(Store::Sqlite),
        Database::filled(Store::Sqlite),
    );
    std::fs::write(&text.name, "my notes").unwrap();
    other.sql("CREATE TABLE orders (id)");
    newer.sql("PRAGMA user_version = 99");
    for (database, cause) in [
        (text, "not a Ninefold database"),
        (other, "not a Ninefold database"),
        (newer, "format 99"),
    ] {
        let before = std::fs::read(&database.name).unwrap();
        daemon_once(&database.name).fails_with(cause);
        Run::of(
            &mut program(
                "ninefold-server",
                &["--listen=127.0.0.1:0", "--database", &database.name],
            ),
            "",
        )
        .fails_with(cause);
        assert!(std::fs::read(&database.name).unwrap() == before);
        assert_eq!(std::fs::read_dir(database.folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_foreign_or_newer_postgres_is_refused_and_no_password_is_shown() {
    if !has("initdb") {
        return;
    }
    let database = Database::new(Store::Postgres);
    database.sql("CREATE TABLE games (theirs int)");
    let mut said = daemon_once(&database.name).fails_with("left untouched").err;
    database.sql("DROP TABLE games");
    said += &daemon_once(&database.name).err;
    database.sql("UPDATE ninefold_format SET version = 99");
    said += &daemon_once(&database.name).fails_with("format 99").err;
    said += &daemon_once(&database.name.replace(PASSWORD, &PASSWORD.repeat(2)))
        .fails_with("password authentication")
        .err;
    said += &daemon_once(&format!("{}?sslmode=sometimes", database.name)).fails_with("sslmode").err;
    said += &Run::of(
        program("ninefold-daemon", &["--help"]).env("NINEFOLD_DATABASE", &database.name),
        "",
    )
    .ok();
    assert!(!said.contains(PASSWORD), "{said}");
}

#[test]
fn a_new_file_is_for_its_owner_alone() {
    let database = Database::new(Store::Sqlite);
    let _server = database.server(&[]);
    for name in ["pool.db", "pool.db-wal", "pool.db-shm"] {
        let mode = std::fs::metadata(database.path(name)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{name}");
    }
}

async fn a_running_server_stops_writing_to_a_newer_format(store: Store) {
    let database = Database::filled(store);
    let server = database.server(&[]);
    let api = &server.client();
    let game = Game::start(api, "p", json!({})).await;
    database.sql(match store {
        Store::Sqlite => "PRAGMA user_version = 99",
        Store::Postgres | Store::Citus => "INSERT INTO ninefold_format VALUES (99)",
    });
    api.await_health("", "NOT_SERVING").await;
    let request = game.request(&[place(game.spots[0], game.spots[0].right)]);
    api.fails("MakeMoves", request).await.is(Code::Unavailable, "DATABASE_UNAVAILABLE");
    assert_eq!(database.sql("SELECT version FROM games"), "0");
}

#[tokio::test]
async fn pgbouncer_in_transaction_mode_is_enough() {
    if !has("initdb") || !has("pgbouncer") {
        return;
    }
    let mut database = Database::new(Store::Postgres);
    let settings = "default_pool_size = 2\nserver_round_robin = 1\nserver_reset_query_always = 1";
    let (_bouncer, url) = database.postgres.as_ref().unwrap().pgbouncer(settings).unwrap();
    database.name = url;

    let daemon = database.daemon(&[]);
    daemon.wait_for("the pool is stocked").unwrap();
    let server = database.server(&[]);
    let api = &server.client();
    let players = (0..12)
        .map(async |player| Game::start(api, &player.to_string(), json!({})).await.lose().await);
    futures_util::future::join_all(players).await;
    assert!(!(daemon.log() + &server.program.log()).contains("WARN"));
}

#[tokio::test]
async fn one_command_moves_everything_to_postgres() {
    if !has("initdb") {
        return;
    }
    let (from, to) = (Database::filled(Store::Sqlite), Database::new(Store::Postgres));
    let old = from.server(&[]);
    let daily =
        json!({ "daily": { "date": from.sql("SELECT min(day) FROM puzzles"), "level": 2 } });
    Game::create(&old.client(), "p", daily).await.lose().await;
    let game =
        Game::create(&old.client(), "p", json!({ "level": "LEVEL_EASY", "request_id": "r" })).await;
    game.play(&[place(game.spots[0], game.spots[0].wrong())], &["MISTAKE"]).await;

    let everything = async |server: &Server| {
        let api = server.client();
        [
            api.ok("ExportPlayer", json!({ "player_id": "p" })).await,
            api.ok("ListPuzzles", json!({})).await,
            api.ok("GetPoolStatus", json!({})).await,
        ]
    };
    let before = everything(&old).await;

    from.pool(&["move", "--to", &to.name], "").fails_with("stop its servers");
    drop(old);
    from.pool(&["move", "--to", &to.name], "").ok();
    from.pool(&["move", "--to", &to.name], "").fails_with("already holds puzzles");
    let new = to.server(&[]);
    assert_eq!(everything(&new).await, before);
    let undone = new.client().ok("MakeMoves", game.request(&[json!({ "undo": {} })])).await;
    assert_eq!(undone["game"]["board"], game.created["board"]);
}
