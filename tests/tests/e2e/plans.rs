//! No statement reads through a table that grows with the players. Each database is asked for the
//! plan of every statement that the programs run, and the store's source tells whether that is all.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::learning::figures;
use crate::releases::RELEASE_1;
use crate::support::*;
use crate::tables::{KEEP, SHARED};

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn on_sqlite() {
    no_statement_scans_a_table_that_grows_with_the_players(Store::Sqlite).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn on_postgres() {
    if has("initdb") {
        no_statement_scans_a_table_that_grows_with_the_players(Store::Postgres).await;
    }
}

const TRACE: [&str; 2] = ["--log-level=trace", "--log-format=json"];
/// More than the longest page of results, and fewer than `keen` has.
const MAX_ROWS: f64 = 1100.0;
/// PostgreSQL rightly scans a small table. These rows are dated so that they never expire.
const CROWD: &str = "
    CREATE TEMP TABLE crowd AS SELECT n, 'crowd' || n AS name, 9e12 AS at,
        CAST(CAST(md5(CAST(n AS text)) AS uuid) AS text) AS game FROM generate_series(1, 5000) n;
    INSERT INTO players SELECT name, 0 FROM crowd UNION ALL SELECT 'keen', 0;
    INSERT INTO seen SELECT name, 'easy', 0, '' FROM crowd;
    INSERT INTO totals SELECT name, 'easy', 1, 1, 1, 1, 1, 1 FROM crowd;
    INSERT INTO paces SELECT name, 'classic', 0, 1, 1, 'easy', 0 FROM crowd;
    INSERT INTO puzzle_stats (puzzle) SELECT md5(name) FROM crowd;
    INSERT INTO adjustments SELECT name, '' FROM crowd;
    INSERT INTO games SELECT game, name, 'p', 'won', 0, at, at, at, '', '', 1 FROM crowd;
    INSERT INTO game_pages SELECT name, game, 'log', 0, '' FROM crowd;
    CREATE TEMP TABLE whose AS SELECT * FROM crowd,
        LATERAL (SELECT name AS player, 1 AS number UNION ALL SELECT 'keen', 2 WHERE n <= 1500) AS owners;
    INSERT INTO requests SELECT at, player, CAST(name AS bytea), 'l', NULL, NULL, '' FROM whose;
    INSERT INTO feed
    SELECT player, n, game, number, NULL, md5(''), 'easy', 0, NULL, 1, 'won', 0, 0, 0, 0, 0, 0, 0, 0,
           0, NULL, NULL, 0, 0, 0, 0 FROM whose;
    INSERT INTO results SELECT * FROM feed WHERE position <= 5000;
    INSERT INTO progress SELECT player, md5(name), 1, game, 0 FROM whose;
    ANALYZE;
    ALTER ROLE ninefold SET session_preload_libraries = auto_explain";
const EXPLAINING: &str = "logging_collector = on\nauto_explain.log_min_duration = 0
    auto_explain.log_analyze = on\nauto_explain.log_timing = off\nauto_explain.log_format = json
    auto_explain.log_nested_statements = on\nfsync = off";

async fn no_statement_scans_a_table_that_grows_with_the_players(store: Store) {
    let database = match store {
        Store::Sqlite => Database::new(store),
        _ => Database::cluster(EXPLAINING),
    };
    RELEASE_1.load_into(&database);
    let mut log = database.fill(&[&TRACE[..], &["--cap=20"]].concat());
    log += &database.server(&[&TRACE[..], &KEEP].concat()).stop();
    if store == Store::Postgres {
        database.sql(CROWD);
    }
    log += &use_everything(&database).await;

    let events = log.lines().map(|line| line.parse::<Value>().unwrap());
    let statements: BTreeSet<_> =
        events.filter_map(|event| Some(event["statement"].as_str()?.to_owned())).collect();
    let scans = match store {
        Store::Sqlite => scans_of_sqlite(&database, &statements),
        _ => scans_of_postgres(&database),
    };
    assert!(scans.is_empty(), "{scans:#?}");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/store/src/players");
    let mut pieces = sql_in(&source);
    assert!(pieces.len() > 50, "only {pieces:?} were found");
    pieces.retain(|piece| !statements.iter().any(|statement| statement.contains(piece)));
    assert!(pieces.is_empty(), "make `use_everything` run these: {pieces:#?}");
}

/// Returns the servers' logs.
async fn use_everything(database: &Database) -> String {
    let server = database.server(&[&TRACE[..], &KEEP].concat());
    let api = &server.client();
    let pair = json!({ "player_id": "p1", "other_player_ids": ["guest"], "level": "LEVEL_EASY" });
    for _ in ["call", "retry"] {
        api.ok("FetchPuzzles", pair.and(json!({ "request_id": "f" }))).await;
    }
    let today = json!({ "daily": daily(0, "LEVEL_EASY") });
    Game::create(api, "guest", today.and(json!({ "request_id": "r" }))).await.win(60).await;
    for player in ["p1", "stays"] {
        let game = Game::create(api, player, today.and(json!({ "request_id": "r" }))).await;
        let pair = [place(game.spots[0], game.spots[0].right), json!({ "undo": {} })];
        api.ok("MakeMoves", game.request(&vec![pair; 100].concat())).await;
        api.ok("ListMoves", game.key.clone()).await;
        api.ok("GrantLife", game.key.and(json!({ "request_id": "idle" }))).await;
    }
    Game::start(api, "stays", json!({})).await.lose().await;
    figures(api, &today, 3, 1).await;
    api.ok("MergePlayers", json!({ "from_player_id": "guest", "player_id": "p1" })).await;
    database.sql("DELETE FROM game_pages WHERE game IN (SELECT id FROM games WHERE player = 'p1')");
    for filter in [json!({}), today, json!({ "order": "GAME_ORDER_LAST_PLAYED", "state": 1 })] {
        api.ok("ListGames", filter.and(json!({ "player_id": "p1" }))).await;
    }
    let void = json!({ "player_id": "p1", "void_result_ids": [api.results("p1").await[0]["id"]] });
    api.ok("AdjustPlayers", json!({ "adjustments": [void] })).await;
    api.stats("p1").await;
    api.stats("stays").await;
    api.ok("PutCollection", json!({ "name": "c", "puzzles": [{ "givens": EASY }] })).await;
    api.ok("ListCollection", json!({ "name": "c", "player_id": "keen" })).await;
    api.ok("ListResults", json!({})).await;
    let game_id = api.results("p1").await[0]["game_id"].take();
    api.ok("ListResults", json!({ "player_id": "p1", "game_id": game_id })).await;
    database.sql("INSERT INTO players VALUES ('half deleted', 0, 1)");
    api.ok("FetchPuzzles", json!({ "player_id": "half deleted", "level": "LEVEL_EASY" })).await;
    for player in ["p1", "keen"].map(|player| json!({ "player_id": player })) {
        api.ok("ListResults", player.clone()).await;
        api.pages("ExportPlayer", player.clone()).await;
        api.ok("DeletePlayer", player).await;
    }
    let log = server.stop();

    let brief = ["--keep-finished-games=1s", "--keep-abandoned-games=1s", "--keep-request-ids=1s"];
    let sweeper = database.server(&[&TRACE[..], &brief].concat());
    for table in ["games", "requests"] {
        let left = format!("SELECT count(*) FROM {table} WHERE created_at < 9000000000000");
        eventually(table, async || database.sql(&left) == "0").await;
    }
    let log = log + &sweeper.stop();
    // A sweep with the default periods.
    database.sql("UPDATE pool SET keep_request_ids = NULL");
    let usual = database.server(&TRACE);
    usual.program.wait_for("SELECT upgraded_at").unwrap();
    log + &usual.stop()
}

/// The string literals of these files that are SQL, or pieces of it.
fn sql_in(folder: &Path) -> Vec<String> {
    let is_sql = |text: &&str| {
        ["SELECT", "INSERT", "UPDATE", "DELETE", "FROM", "WHERE", "ORDER BY", "JOIN"]
            .iter()
            .any(|word| text.contains(word))
    };
    let files = std::fs::read_dir(folder).unwrap();
    // Only Citus runs those statements.
    let paths =
        files.map(|file| file.unwrap().path()).filter(|path| !path.ends_with("citus_expiry.rs"));
    let sources = paths.map(|path| std::fs::read_to_string(path).unwrap());
    let literals = |source: String| {
        Vec::from_iter(source.split('"').skip(1).step_by(2).filter(is_sql).map(String::from))
    };
    sources.flat_map(literals).collect()
}

/// The puzzles' figures are shared, but are read during play.
fn is_small(table: &str) -> bool {
    SHARED.contains(&table) && table != "puzzle_stats"
}

/// With no statistics, SQLite plans as if every table were large.
fn scans_of_sqlite(database: &Database, statements: &BTreeSet<String>) -> BTreeSet<String> {
    let connection = rusqlite::Connection::open(&database.name).unwrap();
    // A plan shows aliases, so whatever is not known to be small counts as large.
    let small = ["CONSTANT", "ninefold_clock", "pragma_user_version", "batch", "page", "numbers"];
    let is_scan = |step: &str| {
        let name = step.split(' ').nth(1).unwrap_or_default();
        let reads_all =
            step.starts_with("SCAN") || step.contains("AUTOMATIC") || step.contains("ANY(");
        reads_all && !name.starts_with("(subquery") && !small.contains(&name) && !is_small(name)
    };
    let mut scans = BTreeSet::new();
    for statement in statements {
        let mut explain = connection.prepare(&format!("EXPLAIN QUERY PLAN {statement}")).unwrap();
        let steps = explain.raw_query().mapped(|row| row.get::<_, String>("detail"));
        let found = steps.map(Result::unwrap).filter(|step| is_scan(step));
        scans.extend(found.map(|step| format!("{step} in {statement}")));
    }
    scans
}

/// Reads the plans that PostgreSQL logged as it ran them, with the rows that each step read.
fn scans_of_postgres(database: &Database) -> BTreeSet<String> {
    let indexes = database.sql(
        "SELECT CAST(indexrelid AS regclass), pg_get_indexdef(indexrelid, 1, true) FROM pg_index",
    );
    let first_columns: BTreeMap<_, _> =
        indexes.lines().filter_map(|it| it.split_once('|')).collect();
    let log = database.sql("SELECT pg_read_file(pg_current_logfile())");
    let (mut scans, mut count) = (BTreeSet::new(), 0);
    for entry in log.split("ms  plan:").skip(1) {
        let plan: Value =
            serde_json::Deserializer::from_str(entry).into_iter().next().unwrap().unwrap();
        // The test's own statements have their values in their text.
        let text = plan["Query Text"].text();
        let mut steps =
            Vec::from_iter((text.contains('$') || text.contains(" = v1")).then_some(&plan["Plan"]));
        while let Some(step) = steps.pop() {
            steps.extend(step["Plans"].as_array().into_iter().flatten());
            let table = step["Relation Name"].as_str().filter(|table| !is_small(table));
            if let Some(table) = table.filter(|_| step["Node Type"] != "ModifyTable") {
                count += 1;
                if is_scan(step, &first_columns) {
                    scans.insert(format!("{} of {table} in {text}", step["Node Type"]));
                }
            }
        }
    }
    assert!(count > 100, "only {count} steps were logged");
    scans
}

fn is_scan(step: &Value, first_columns: &BTreeMap<&str, &str>) -> bool {
    let number = |name: &str| step[name].as_f64().unwrap_or(0.0);
    let rows = (number("Actual Rows") + number("Rows Removed by Filter")) * number("Actual Loops");
    let has_start = match (step["Index Name"].as_str(), step["Index Cond"].as_str()) {
        (Some(index), Some(condition)) => condition.contains(first_columns[index]),
        _ => step["Node Type"] == "Bitmap Heap Scan",
    };
    !has_start || rows > MAX_ROWS
}
