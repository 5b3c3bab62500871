//! How long a large database of release 2 takes to migrate.

use std::time::Instant;

use anyhow::Result;
use ninefold_tests::postgres::Postgres;

use crate::crowd::crowd;
use crate::stage::{execute, folder_on_disk, run};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/release2/format2");
const PLAYERS: u32 = 100_000;
const GAMES: u32 = 500_000;
const RESULTS: u32 = 2_000_000;
const REQUESTS: u32 = 3_000_000;

pub(crate) fn measure(postgres: Option<&Postgres>) -> Result<()> {
    let folder = folder_on_disk()?;
    let file = folder.path().join("old.db").display().to_string();
    match postgres {
        Some(postgres) => drop(postgres.sql(&std::fs::read_to_string(format!("{DATA}.sql"))?)?),
        None => drop(std::fs::copy(format!("{DATA}.sqlite"), &file)?),
    }
    let rows = |count| crowd(0..count, PLAYERS);
    // Each game is a copy of one that was won in 48 moves, with its pages.
    let model = "(SELECT * FROM games WHERE version = 48 AND player = 'p1') AS model";
    // A player has ten puzzles once each, and five twice.
    let puzzle = format!(
        "'0000000000000000000000' || (1000000000 + n % {PLAYERS} % 1000 * 15 + n / {PLAYERS} % 15)"
    );
    for statement in [
        format!(
            "{} INSERT INTO puzzles (id, canonical, givens, level, techniques, grader, retired, revision)
             SELECT '0000000000000000000000' || (1000000000 + n), uuid, givens, level, techniques, grader, 0, n % 5
             FROM (SELECT * FROM puzzles WHERE level = 'easy' LIMIT 1) AS model, crowd",
            rows(15_000)
        ),
        format!("{} INSERT INTO players SELECT player, n, 0 FROM crowd", rows(PLAYERS)),
        format!(
            "{} INSERT INTO games SELECT uuid, crowd.player, {puzzle}, state, version, created_at + n,
                 updated_at + n, ended_at + n, snapshot, log, attempt, endings, own_puzzle FROM {model}, crowd",
            rows(GAMES)
        ),
        format!(
            "{} INSERT INTO game_pages SELECT uuid, kind, number, bytes
             FROM {model} JOIN game_pages ON game = id CROSS JOIN crowd",
            rows(GAMES)
        ),
        format!(
            "{} INSERT INTO results SELECT 1000 + n, uuid, 1, crowd.player, {puzzle}, 'easy', 0, NULL, 1, state,
                 300000, 0, 1, 0, 0, 0, 0, ended_at + n FROM {model}, crowd",
            rows(RESULTS)
        ),
        format!(
            "{} INSERT INTO requests SELECT n % {PLAYERS}, n * 2654435761 % 8999999999, created_at + n,
                 CAST('12345' AS BLOB), request, 'm', CAST('1234567890123456' AS BLOB), CAST('1234' AS BLOB)
             FROM {model}, crowd",
            rows(REQUESTS)
        ),
    ] {
        execute(postgres, &file, &statement)?;
    }
    if let Some(postgres) = postgres {
        postgres.sql("VACUUM ANALYZE")?;
        postgres.sql("CHECKPOINT")?;
    }
    let (start, database) = (Instant::now(), postgres.map_or(file, Postgres::url));
    let flags = ["--once", "--variants=classic", "--target=1", "--database", &database];
    run("ninefold-daemon", &flags)?;
    println!(
        "{GAMES} games, {RESULTS} results and {REQUESTS} request ids: {:.0?}",
        start.elapsed()
    );
    Ok(())
}
