//! Crashes and outages under load. No acknowledged move is lost, and no life is charged twice.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::future::join_all;
use tokio::task::JoinHandle;

use crate::support::*;

on_each_store!(kill_9_again_and_again, clients_hang_up_in_mid_call, the_disk_fills_up);

/// Players who make one mistake after another, retry each, and count what was acknowledged.
struct Crowd {
    players: Vec<(Game, Arc<AtomicUsize>, JoinHandle<()>)>,
    is_done: Arc<AtomicBool>,
}

/// It costs a life every time that it is applied.
fn mistake(game: &Game, number: usize) -> Value {
    let moves = [place(game.spots[0], game.spots[0].wrong()), json!({ "undo": {} })];
    game.request(&moves).and(json!({ "request_id": number.to_string() }))
}

impl Crowd {
    async fn start(api: &Client) -> Self {
        let (mut players, is_done) = (Vec::new(), Arc::new(AtomicBool::new(false)));
        for player in 0..8 {
            let game = Game::start(api, &player.to_string(), json!({ "lives": 100_000 })).await;
            let count = Arc::new(AtomicUsize::new(0));
            let (api, own, acknowledged, is_done) =
                (api.clone(), game.clone(), count.clone(), is_done.clone());
            let task = tokio::spawn(async move {
                for number in (1..5000).take_while(|_| !is_done.load(Ordering::SeqCst)) {
                    let reply = api.insist("MakeMoves", mistake(&own, number)).await;
                    assert_eq!(reply["game"]["mistakes"], number);
                    acknowledged.store(number, Ordering::SeqCst);
                }
            });
            players.push((game, count, task));
        }
        Self { players, is_done }
    }

    fn counts(&self) -> Vec<usize> {
        self.players.iter().map(|(_, count, _)| count.load(Ordering::SeqCst)).collect()
    }

    async fn progress(&self) {
        let before = self.counts();
        let is_ahead =
            async || self.counts().iter().zip(&before).all(|(now, before)| *now >= before + 5);
        eventually("every player moves on", is_ahead).await;
    }

    async fn check(self) {
        self.progress().await;
        self.is_done.store(true, Ordering::SeqCst);
        for (game, count, task) in self.players {
            task.await.unwrap();
            let (count, game) = (count.load(Ordering::SeqCst), game.get().await);
            assert!(game["mistakes"] == count && game["lives_left"] == 100_000 - count);
        }
    }
}

async fn kill_9_again_and_again(store: Store) {
    let mut world = World::new(store).await;
    let crowd = Crowd::start(&world.api).await;
    for round in 0..10 {
        // Killed in mid-work when the next one replaces it.
        world.daemons[0] = world.database.daemon(&["--target=20000"]);
        crowd.progress().await;
        let victim = round % world.servers.len();
        world.servers[victim].restart(Signal::KILL);
    }
    crowd.check().await;
    let entries = world.database.sql("SELECT sum(version) FROM games");
    assert_eq!(world.database.sql("SELECT 2 * count(*) FROM requests"), entries);
    let gaps =
        "SELECT level FROM puzzles GROUP BY level HAVING count(position) <> max(position) + 1";
    assert_eq!(world.database.sql(gaps), "");
}

async fn clients_hang_up_in_mid_call(store: Store) {
    let World { api, servers, .. } = &World::new(store).await;
    let players = (0..4).map(async |player| {
        let game = Game::start(api, &player.to_string(), json!({ "unlimited_lives": true })).await;
        for number in 1..=60 {
            let own_connection = servers[number % servers.len()].client();
            let patience = Duration::from_micros(number as u64 * 150);
            drop(
                tokio::time::timeout(
                    patience,
                    own_connection.call("MakeMoves", mistake(&game, number)),
                )
                .await,
            );
            drop(own_connection);
            assert_eq!(
                api.ok("MakeMoves", mistake(&game, number)).await["game"]["mistakes"],
                number
            );
        }
    });
    join_all(players).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn postgres_crashes_and_comes_back() {
    if !has("initdb") {
        return;
    }
    let mut world = World::new(Store::Postgres).await;
    let (api, crowd) = (world.servers[0].client(), Crowd::start(&world.api).await);
    for _ in 0..2 {
        crowd.progress().await;
        world.database.postgres.as_mut().unwrap().crash().unwrap();
        api.await_health("", "NOT_SERVING").await;
        api.await_health("liveness", "SERVING").await;
        api.fails("ListGames", json!({ "player_id": "p" }))
            .await
            .is(Code::Unavailable, "DATABASE_UNAVAILABLE");
        api.ok("FetchPuzzles", json!({ "level": "LEVEL_EASY" })).await;
        world.daemons[0].wait_for("cannot stock the pool").unwrap();
        world.database.postgres.as_mut().unwrap().start().unwrap();
        api.await_health("", "SERVING").await;
    }
    crowd.check().await;
    api.insist("FetchPuzzles", json!({ "player_id": "keen", "level": "LEVEL_HARD", "count": 100 }))
        .await;
    eventually("a daemon is back at work", async || api.stock().await[3] > 10).await;
}

/// A small file system of its own.
struct Disk(tempfile::TempDir);

impl Disk {
    fn mount() -> Option<Self> {
        let folder = tempfile::tempdir().unwrap();
        let mut mount = Command::new("mount");
        let mounted =
            mount.args(["-t", "tmpfs", "-o", "size=64m", "none"]).arg(folder.path()).output();
        mounted.is_ok_and(|output| output.status.success()).then_some(Self(folder))
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        drop(Command::new("umount").arg("--lazy").arg(self.0.path()).output());
    }
}

async fn the_disk_fills_up(store: Store) {
    let Some(disk) = Disk::mount() else { return skip("only root can mount a small disk") };
    let (path, mut database) = (disk.0.path(), Database::new(store));
    match &database.postgres {
        None => database.name = path.join("pool.db").display().to_string(),
        Some(postgres) => {
            for node in postgres.workers.iter().chain([postgres]) {
                let own = path.join(node.port.to_string());
                std::fs::create_dir(&own).unwrap();
                ninefold_tests::postgres::hand_over(&own).unwrap();
                node.sql(&format!("CREATE TABLESPACE small LOCATION '{}'", own.display())).unwrap();
            }
            postgres.sql("ALTER ROLE ninefold SET default_tablespace = small").unwrap();
        }
    }
    let (daemon, server) = (database.daemon(&[]), database.server(&[]));
    daemon.wait_for("the pool is stocked").unwrap();
    let (api, crowd) = (server.client(), Crowd::start(&server.client()).await);
    let game = Game::start(&api, "witness", json!({ "unlimited_lives": true })).await;

    let filler = path.join("filler");
    std::fs::write(&filler, vec![0; 64 << 20]).unwrap_err();
    let mut number = 1;
    let failure = loop {
        match api.call("MakeMoves", mistake(&game, number)).await {
            Ok(_) => number += 1,
            Err(failure) => break failure,
        }
    };
    failure.is(Code::Unavailable, "DISK_FULL");
    assert_eq!(game.get().await["mistakes"], number - 1);

    std::fs::remove_file(filler).unwrap();
    assert_eq!(api.insist("MakeMoves", mistake(&game, number)).await["game"]["mistakes"], number);
    crowd.check().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_backup_under_load_has_all_that_was_acknowledged_before_it() {
    let World { api, database, .. } = &World::new(Store::Sqlite).await;
    let (crowd, copy) = (Crowd::start(api).await, Database::new(Store::Sqlite));
    crowd.progress().await;
    let counts = crowd.counts();
    database.pool(&["backup", &copy.name], "").ok();
    database.pool(&["backup", &copy.name], "").fails_with("it exists already");

    assert_eq!(copy.sql("PRAGMA integrity_check"), "ok");
    assert_eq!(
        copy.sql("SELECT 2 * count(*) FROM requests"),
        copy.sql("SELECT sum(version) FROM games")
    );
    let restored = copy.server(&[]);
    for ((game, ..), count) in crowd.players.iter().zip(counts) {
        let before = restored.client().ok("GetGame", game.key.clone()).await;
        assert!(before["game"]["mistakes"].number() >= count);
        assert_eq!(
            restored.client().ok("MakeMoves", mistake(game, count)).await["game"],
            before["game"]
        );
    }
    crowd.check().await;
}

/// With every sync failing, a move can be acknowledged only by a server that does not wait for one.
#[tokio::test]
async fn no_move_is_acknowledged_without_an_fsync() {
    if !has("strace") {
        return;
    }
    let database = Database::filled(Store::Sqlite);
    let server = database.server(&[]);
    let (api, id) = (server.client(), server.program.id().to_string());
    let game = Game::start(&api, "p", json!({})).await;
    let mut strace = Command::new("strace");
    strace.args(["-f", "-e", "trace=fsync,fdatasync", "-e", "inject=fsync,fdatasync:error=EIO"]);
    let mut strace = Program::start(strace.args(["-p", &id])).unwrap();
    if strace.wait_for("attached").is_err() {
        return skip("this user may not trace a process");
    }
    api.fails("MakeMoves", mistake(&game, 1)).await.is(Code::Unavailable, "DATABASE_UNAVAILABLE");
    strace.stop(Signal::TERM).unwrap();
    assert_eq!(api.insist("MakeMoves", mistake(&game, 1)).await["game"]["mistakes"], 1);
}
