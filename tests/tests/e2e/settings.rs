//! Retention and the stock plan belong to the database, and not to the process that started last.

use crate::releases::RELEASE_2;
use crate::support::*;

on_each_store!(
    a_flag_that_is_left_out_inherits,
    a_flag_that_is_given_changes_a_running_stockers_plan,
    a_server_with_no_flags_deletes_nothing_just_after_an_upgrade,
    a_server_on_the_wrong_database_says_so_and_is_not_ready
);

fn status(database: &Database) -> Value {
    database.pool(&["status", "--format=json"], "").ok().parse().unwrap()
}

/// Makes every finished game look decades old, and returns how many there are.
fn age_finished_games(database: &Database) -> String {
    database.sql("UPDATE games SET ended_at = 1 WHERE ended_at IS NOT NULL");
    finished_games(database)
}

fn finished_games(database: &Database) -> String {
    database.sql("SELECT count(ended_at) FROM games")
}

async fn a_flag_that_is_left_out_inherits(store: Store) {
    let database = Database::new(store);
    database.fill(&["--variants=classic,6x6", "--cap=40"]);
    let production = database.server(&["--keep-finished-games=100y"]);
    Game::start(&production.client(), "p", json!({})).await.lose().await;
    age_finished_games(&database);
    let before = status(&database);

    // It stocks too, as the manual's staff server does. Request ids show when it has swept.
    let staff = Server::start(&["--database", &database.name, "--daily-days-ahead=7"]);
    Game::create(&staff.client(), "q", json!({ "level": 1, "request_id": "old" })).await;
    drop(production);
    database.sql("UPDATE requests SET created_at = 1");
    staff.program.wait_for("expired kind=\"request_ids\"").unwrap();

    assert_eq!(finished_games(&database), "1");
    for setting in ["target", "cap", "stocked_variants", "keep_seconds"] {
        assert_eq!(status(&database)[setting], before[setting], "{setting}");
    }
    assert!(database.pool(&["status"], "").ok().contains("--keep-finished-games 100years"));
    assert!(!staff.program.log().contains("changed a setting"));
}

async fn a_flag_that_is_given_changes_a_running_stockers_plan(store: Store) {
    let database = Database::new(store);
    let running = database.daemon(&["--cap=20"]);
    running.wait_for("the pool is stocked").unwrap();
    let server = database.server(&["--target=12", "--cap=20"]);
    let log = server.program.log();
    assert!(log.contains("changed a setting of the database flag=--target from=10 to=12"), "{log}");
    assert_eq!(log.matches("changed a setting").count(), 1);
    eventually("the stocker follows", async || server.client().stock().await == [12; 7]).await;

    // Neither a contradiction nor a start that fails changes anything.
    let start = |flags: &[&str]| {
        Run::of(program("ninefold-server", &["--database", &database.name]).args(flags), "")
    };
    start(&["--listen=127.0.0.1:0", "--target=21"]).fails_with("--target 21 is above --cap 20");
    start(&["--listen", &server.address, "--target=13"]).fails_with("cannot listen");
    status(&database).has(json!({ "target": 12, "cap": 20 }));
}

#[test]
fn a_stocker_after_a_single_run_makes_puzzles_for_techniques() {
    let database = Database::new(Store::Sqlite);
    let daemon = || program("ninefold-daemon", &["--database", &database.name]);
    Run::of(daemon().args(["--once", "--target=1", "--daily-days-back=0"]), "").ok();
    Program::start(&mut daemon()).unwrap().wait_for("flag=--per-technique to=20").unwrap();
}

/// Release 2 did not store its periods, so they are unknown until the server with the flags starts.
async fn a_server_with_no_flags_deletes_nothing_just_after_an_upgrade(store: Store) {
    let database = RELEASE_2.database(store);
    let count = age_finished_games(&database);
    let staff = database.server(&[]);
    let game = Game::start(&staff.client(), "q", json!({})).await;
    tokio::time::sleep(std::time::Duration::from_secs(11)).await;
    assert_eq!(finished_games(&database), count);

    database.sql("UPDATE pool SET upgraded_at = 1");
    eventually("the default applies", async || finished_games(&database) == "0").await;
    game.get().await;
}

async fn a_server_on_the_wrong_database_says_so_and_is_not_ready(store: Store) {
    let (database, monitor) = (Database::new(store), free_address());
    let server = database.server(&["--metrics-listen", &monitor]);
    let log = server.program.log();
    assert!(log.contains("created a new, empty database") && log.contains("no puzzles"), "{log}");
    let probe = http(&monitor, "GET /readyz", &[], "");
    assert!(probe.status == 503 && probe.text().contains("check --database"), "{probe:?}");
    server.client().await_health("", "NOT_SERVING").await;

    assert!(!database.fill(&[]).contains("created"));
    server.client().await_health("", "SERVING").await;
}
