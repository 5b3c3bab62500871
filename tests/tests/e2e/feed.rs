//! A reader of the feed gets every result exactly once.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::Duration;

use futures_util::future::join_all;
use ninefold_tests::postgres::unprivileged;

use crate::support::*;

on_each_store!(
    no_result_is_missed_or_doubled_while_servers_are_killed,
    a_pending_result_follows_a_merge_or_a_deletion,
    a_result_enters_the_feed_with_no_reader
);

/// A warehouse, which keeps only its token between calls.
#[derive(Default)]
pub(crate) struct Reader {
    pub(crate) token: String,
    games: Vec<String>,
}

impl Reader {
    async fn read(&mut self, api: &Client) {
        let page =
            api.insist("ListResults", json!({ "page_token": self.token, "page_size": 5 })).await;
        self.games.extend(page["results"].each("game_id"));
        self.token = page["next_page_token"].text().to_owned();
    }

    pub(crate) async fn must_get(&mut self, api: &Client, mut expected: Vec<String>) {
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
pub(crate) async fn end_a_game(api: &Client, player: &str, number: usize) -> String {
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
    let (file, moved) = (Database::filled(Store::Sqlite), Database::new(Store::Postgres));
    carry_on(&file).await;
    file.pool(&["move", "--to", &moved.name], "").ok();
    carry_on(&moved).await;
    let restored = Database::of(moved.postgres.as_ref().unwrap().dumped().unwrap());
    carry_on(&restored).await;

    assert_eq!(BTreeSet::from_iter(&games).len(), 36);
    reader.must_get(&restored.server(&[]).client(), games).await;
}

/// Each change comes right after an ending, and so mostly before its tally.
async fn a_pending_result_follows_a_merge_or_a_deletion(store: Store) {
    let World { api, .. } = &World::new(store).await;
    let kept = join_all((0..8).map(async |number| {
        let [guest, gone] = ["guest", "gone"].map(|name| format!("{name}{number}"));
        let mut games = Vec::new();
        for round in 0..4 {
            games.push(end_a_game(api, &guest, 4 * number + round).await);
            api.ok("MergePlayers", json!({ "from_player_id": guest, "player_id": "p" })).await;
            end_a_game(api, &gone, round).await;
            api.ok("DeletePlayer", json!({ "player_id": gone })).await;
        }
        games
    }));
    let kept = kept.await.concat();
    Reader::default().must_get(api, kept).await;
    assert_eq!(api.ok("ListResults", json!({})).await["results"].each("player_id"), ["p"; 32]);
}

async fn a_result_enters_the_feed_with_no_reader(store: Store) {
    let database = Database::filled(store);
    let server = database.server(&[]);
    end_a_game(&server.client(), "p", 0).await;
    let counts =
        "SELECT (SELECT count(*) FROM feed) || ' ' || (SELECT count(*) FROM pending_results)";
    eventually("it is tallied", async || database.sql(counts) == "1 0").await;
}

#[tokio::test]
async fn an_open_transaction_does_not_hold_the_feed_back() {
    if !has("initdb") {
        return;
    }
    let database = Database::filled(Store::Postgres);
    let other = database.name.replace("/postgres", "/template1");
    let hold = [&other, "-Xqc", "BEGIN; SELECT pg_current_xact_id(); SELECT pg_sleep(600)"];
    let _holder = Program::start(unprivileged("psql").unwrap().args(hold)).unwrap();
    database.await_wait_event("PgSleep").await;
    let server = database.server(&[]);
    let game = end_a_game(&server.client(), "p", 0).await;
    assert_eq!(
        server.client().ok("ListResults", json!({})).await["results"].each("game_id"),
        [game]
    );
}
