//! What the sweeps cost the moves, in a SQLite database with many request ids and none due.

use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::Connection;

use crate::player::{Kind, Player};
use crate::stage::Stage;

/// As in the server, which counts from its start.
const SWEEP_PAUSE: Duration = Duration::from_secs(10);
const SWEEPS: u32 = 6;
/// A move that was under way this near to a sweep's start may have met it.
const WINDOW: Duration = Duration::from_millis(250);
const MOVE_PAUSE: Duration = Duration::from_millis(5);
const IDS_PER_PLAYER: u32 = 200;

pub(crate) async fn measure(stage: &mut Stage, ids: u32) -> Result<()> {
    add_request_ids(&stage.database, ids)?;
    stage.restart()?;
    let start = Instant::now();
    let mut player = Player::join(stage.channels().await?.remove(0), 0, 100).await?;
    let (mut near, mut other) = (Vec::new(), Vec::new());
    while start.elapsed() < SWEEP_PAUSE * SWEEPS + WINDOW {
        let begun = start.elapsed();
        player.call(Kind::Move).await?;
        let ended = start.elapsed();
        let meets =
            |sweep| begun < SWEEP_PAUSE * sweep + WINDOW && SWEEP_PAUSE * sweep < ended + WINDOW;
        if (1..=SWEEPS).any(meets) { &mut near } else { &mut other }.push(ended - begun);
        tokio::time::sleep(MOVE_PAUSE).await;
    }
    for (title, mut times) in [("around a sweep", near), ("at other times", other)] {
        times.sort();
        let (count, median, slowest) =
            (times.len(), times[times.len() / 2], times[times.len() - 1]);
        println!("{count} moves {title}: p50 {median:.1?}, slowest {slowest:.1?}");
    }
    Ok(())
}

/// They are spread over the last six days.
fn add_request_ids(file: &str, count: u32) -> Result<()> {
    let connection = Connection::open(file)?;
    connection.execute_batch("PRAGMA cache_size = -2000000")?;
    let (now, span) = (Timestamp::now().as_millisecond(), 6 * 86_400_000_i64);
    connection.execute(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)
         INSERT INTO requests (player, created_at, fingerprint, id, method, game, reply)
         SELECT n / ?2, ?3 - ?4 + ?4 * n / ?1, randomblob(5), randomblob(17), 'm', randomblob(16),
                randomblob(4)
         FROM numbers",
        (count, IDS_PER_PLAYER, now, span),
    )?;
    Ok(connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
}
