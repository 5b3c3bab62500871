//! A reader of the feed gets every result exactly once.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::Duration;

use futures_util::future::join_all;
use ninefold_tests::postgres::unprivileged;

use crate::support::*;

on_each_store!(no_result_is_missed_or_doubled_while_servers_are_killed);

/// A warehouse, which keeps only its token between calls.
#[derive(Default)]
struct Reader {
    token: String,
    games: Vec<String>,
}

impl Reader {
    async fn read(&mut self, api: &Client) {
        let page =
            api.insist("ListResults", json!({ "page_token": self.token, "page_size": 5 })).await;
        self.games.extend(page["results"].each("game_id"));
        self.token = page["next_page_token"].text().to_owned();
    }

    async fn must_get(&mut self, api: &Client, mut expected: Vec<String>) {
        eventually("the reader catches up", async || {
            self.read(api).await;
            self.games.len() >= expected.len()
        })
        .await;
        self.read(api).await;
        self.games.sort();
        expected.sort();
        assert_eq!(self.games, expected);
    }
}

/// Returns the game's id.
async fn end_a_game(api: &Client, player: &str, number: usize) -> String {
    let request =
        json!({ "level": "LEVEL_EASY", "allow_repeats": true, "request_id": number.to_string() });
    let game = Game::create(api, player, request).await;
    api.insist("MakeMoves", game.request(&[json!({ "resign": {} })])).await;
    game.created["id"].text().to_owned()
}

async fn no_result_is_missed_or_doubled_while_servers_are_killed(store: Store) {
    let database = Database::filled(store);
    let mut servers = vec![database.server(&[]), database.server(&[])];
    let api = &Client::new(servers.iter().flat_map(|server| server.client().channels).collect());
    let (mut reader, ended, is_done) = (Reader::default(), Cell::new(0), Cell::new(false));
    let play = async |player: usize| {
        let mut games = Vec::new();
        while !is_done.get() {
            games.push(end_a_game(api, &player.to_string(), games.len()).await);
            ended.set(ended.get() + 1);
        }
        games
    };
    let kill = async {
        for round in 0..8 {
            eventually("more games end", async || ended.get() >= 60 * (round + 1)).await;
            let mut victim = servers.remove(0);
            let restart = tokio::task::spawn_blocking(move || {
                victim.restart(Signal::KILL);
                victim
            });
            servers.push(restart.await.unwrap());
        }
        is_done.set(true);
    };
    let read = async {
        while !is_done.get() {
            // Only a reader at the very end of the feed can overtake a commit.
            let before = reader.games.len();
            reader.read(api).await;
            tokio::time::sleep(Duration::from_millis(u64::from(reader.games.len() == before)))
                .await;
        }
    };
    let (games, (), ()) = tokio::join!(join_all((0..8).map(play)), kill, read);
    reader.must_get(api, games.concat()).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_slow_commit_is_not_overtaken() {
    if !has("initdb") {
        return;
    }
    let World { servers, database, .. } = &World::new(Store::Postgres).await;
    let [one, other] = [0, 1].map(|replica| servers[replica].client());
    database.sql(
        "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(2); RETURN NULL; END';
         CREATE TRIGGER slow AFTER INSERT ON results FOR EACH ROW WHEN (NEW.player = 'slow') EXECUTE FUNCTION dawdle()",
    );
    let mut reader = Reader::default();
    let overtake = async {
        let sleeping = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
        eventually("the commit dawdles", async || database.sql(sleeping) == "1").await;
        let game = end_a_game(&other, "quick", 0).await;
        reader.read(&other).await;
        game
    };
    let (slow, quick) = tokio::join!(end_a_game(&one, "slow", 0), overtake);
    reader.must_get(&other, vec![slow, quick]).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_token_holds_across_a_move_and_a_restore() {
    if !has("initdb") {
        return;
    }
    let (mut reader, mut games) = (Reader::default(), Vec::new());
    let mut carry_on = async |database: &Database| {
        let mut server = database.server(&[]);
        for _ in 0..12 {
            games.push(end_a_game(&server.client(), "p", games.len()).await);
        }
        // It stops in the middle of what this database wrote.
        while reader.games.len() + 12 <= games.len() {
            reader.read(&server.client()).await;
        }
        server.program.stop(Signal::TERM).unwrap();
    };
    let (file, moved, restored) = (
        Database::filled(Store::Sqlite),
        Database::new(Store::Postgres),
        Database::new(Store::Postgres),
    );
    carry_on(&file).await;
    file.pool(&["move", "--to", &moved.name], "").ok();
    // The first cluster has been through many more transactions than the second.
    moved.sql(
        "DO 'BEGIN FOR n IN 1..2000 LOOP PERFORM pg_current_xact_id(); COMMIT; END LOOP; END'",
    );
    carry_on(&moved).await;
    let dump = Run::of(unprivileged("pg_dump").unwrap().arg(&moved.name), "").ok();
    Run::of(
        unprivileged("psql").unwrap().args([&restored.name, "-Xq", "-vON_ERROR_STOP=1"]),
        &dump,
    )
    .ok();
    carry_on(&restored).await;

    assert_eq!(BTreeSet::from_iter(&games).len(), 36);
    reader.must_get(&restored.server(&[]).client(), games).await;
}
