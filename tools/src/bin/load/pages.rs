//! How many pages a call of play reads, as the players grow tenfold.

use anyhow::Result;

use crate::crowd::crowd;
use crate::player::{Kind, Player};
use crate::stage::{Stage, execute};

const CALLS: usize = 400;
const KINDS: [(&str, Kind); 4] = [
    ("named fetch", Kind::NamedFetch),
    ("CreateGame", Kind::Create),
    ("MakeMoves", Kind::MoveWithRead),
    ("mixed play", Kind::Play),
];
const SQLITE_PAGE_BYTES: u64 = 4096;
const PLAYERS_PAGES: &str = "SELECT sum(heap_blks_hit + heap_blks_read + idx_blks_hit + idx_blks_read)
    FROM pg_statio_user_tables WHERE relname IN ('players', 'seen', 'games', 'game_pages', 'results', 'requests')";

pub(crate) async fn measure(stage: &mut Stage, players: u32) -> Result<()> {
    // Their names are spread among the crowd's.
    let mut player = Player::join(stage.channels().await?.remove(0), 0, CALLS).await?;
    for numbers in [0..players, players..10 * players] {
        add_players(stage, &crowd(numbers.clone(), u32::MAX))?;
        print!("{:>9} players:", numbers.end);
        for (title, kind) in KINDS {
            // PostgreSQL's backends report their counts as they end.
            stage.restart()?;
            player.channel = stage.channels().await?.remove(0);
            let before = pages_read(stage)?;
            for _ in 0..CALLS {
                player.call(kind).await?;
            }
            if stage.postgres.is_some() {
                stage.restart()?;
            }
            print!("  {title} {:.1}", (pages_read(stage)? - before) as f64 / CALLS as f64);
        }
        println!();
    }
    Ok(())
}

/// For SQLite, those that were not in its own cache. For PostgreSQL, all of the players' tables.
fn pages_read(stage: &Stage) -> Result<u64> {
    match &stage.postgres {
        Some(postgres) => Ok(postgres.sql(PLAYERS_PAGES)?.parse()?),
        None => Ok(stage.bytes_read()? / SQLITE_PAGE_BYTES),
    }
}

/// Each gets a shelf's seen puzzles, a game, a result, progress and a request id.
fn add_players(stage: &Stage, crowd: &str) -> Result<()> {
    let model = "(SELECT * FROM games WHERE player = '0-0' LIMIT 1) AS model";
    for rows in [
        "players SELECT player, 0, 0 FROM crowd".to_owned(),
        "seen SELECT player, 'easy', 1, request FROM crowd".to_owned(),
        format!(
            "games SELECT uuid, crowd.player, puzzle, state, version, created_at, updated_at, ended_at,
                 snapshot, log, last_result, own_puzzle, attempt, kind, expected_time, microsecond FROM {model}, crowd"
        ),
        format!(
            "results SELECT crowd.player, n, uuid, 1, NULL, puzzle, 'easy', 0, NULL, 1, 'won', 1, 0, 0, 0, 0, 0, 0, n,
                 n, 0, NULL, 1, 0, 1, 0, 0 FROM {model}, crowd"
        ),
        format!("progress SELECT crowd.player, puzzle, 1, uuid, 0, 1, 1, NULL FROM {model}, crowd"),
        format!("requests SELECT created_at, crowd.player, request, 'm', NULL, NULL, request FROM {model}, crowd"),
    ] {
        execute(stage.postgres.as_ref(), &stage.database, &format!("{crowd} INSERT INTO {rows} ORDER BY crowd.player"))?;
    }
    // Or autovacuum's reads would be counted with the calls'.
    stage.postgres.iter().try_for_each(|postgres| postgres.sql("VACUUM ANALYZE").map(drop))
}
