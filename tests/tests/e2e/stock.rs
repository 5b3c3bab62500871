//! The daemon, and the generator within the server.

use crate::support::*;

on_each_store!(
    daemons_that_start_together_do_not_overfill,
    a_server_sees_new_puzzles_without_a_restart
);

async fn daemons_that_start_together_do_not_overfill(store: Store) {
    let database = Database::new(store);
    let daemons: Vec<_> = (0..4).map(|_| database.daemon(&["--once", "--target=25"])).collect();
    let server = database.server(&[]);
    for mut daemon in daemons {
        assert!(daemon.wait().unwrap().success(), "{}", daemon.log());
    }
    assert_eq!(server.client().stock().await, [25; 7]);
    assert_eq!(
        database.sql("SELECT count(*) FROM puzzles WHERE position IS NULL AND day IS NULL"),
        "0"
    );
}

async fn a_server_sees_new_puzzles_without_a_restart(store: Store) {
    let database = Database::new(store);
    let server = database.server(&[]);
    let (api, extreme) = (server.client(), json!({ "level": "LEVEL_EXTREME" }));
    api.fails("FetchPuzzles", extreme.clone()).await.is(Code::Unavailable, "POOL_EMPTY");
    let mut daemon = database.daemon(&["--target=50000"]);
    api.insist("FetchPuzzles", extreme).await;
    assert!(daemon.stop(Signal::TERM).unwrap().success());
}

#[test]
fn once_fails_if_it_is_cut_short() {
    let database = Database::new(Store::Sqlite);
    let mut daemon = database.daemon(&["--once", "--target=50000"]);
    daemon.wait_for("stocking the pool").unwrap();
    daemon.signal(Signal::HUP).unwrap();
    daemon.wait_for("nothing to reload").unwrap();
    assert_eq!(daemon.stop(Signal::TERM).unwrap().code(), Some(1));
    assert!(daemon.log().contains("stopped before the pool was stocked"));
}

#[tokio::test]
async fn the_server_stocks_its_own_pool_with_every_technique() {
    let database = Database::new(Store::Sqlite);
    let server = Server::start(&[
        "--database",
        &database.name,
        "--target=1",
        "--per-technique=2",
        "--daily-days-back=0",
    ]);
    let api = server.client();
    for technique in ninefold_core::Variant::Classic.techniques().iter() {
        let name = format!("TECHNIQUE_{}", technique.name().to_uppercase().replace('-', "_"));
        let request = json!({ "level": LEVELS[technique.level() as usize], "technique": name });
        let reply = api.insist("FetchPuzzles", request).await;
        assert!(reply["puzzles"][0]["grade"]["techniques"].list().contains(&json!(name)));
    }
    server.program.wait_for("the pool is stocked").unwrap();
}

#[tokio::test]
async fn a_technique_that_no_stocker_keeps_is_not_promised() {
    let database = Database::filled(Store::Sqlite);
    database.sql("UPDATE puzzles SET techniques = 1");
    let server = database.server(&[]);
    let request = json!({ "level": "LEVEL_HARD", "technique": "TECHNIQUE_HIDDEN_QUAD" });
    let failure = server.client().fails("FetchPuzzles", request).await;
    failure.is(Code::FailedPrecondition, "POOL_EXHAUSTED");
}

#[cfg(target_os = "linux")]
#[test]
fn only_the_generator_runs_at_low_priority() {
    let database = Database::new(Store::Sqlite);
    let server =
        Server::start(&[&["--database", &database.name, "--threads=1"], &SMALL_POOL[..]].concat());
    server.program.wait_for("the pool is stocked").unwrap();
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.program.id())).unwrap();
    let stats =
        threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("stat")).ok());
    let lowest: Vec<_> = stats
        .filter(|stat| stat.rsplit(") ").next().unwrap().split(' ').nth(16) == Some("19"))
        .collect();
    assert!(lowest.len() == 1 && lowest[0].contains("(generator-0)"), "{lowest:?}");
}
