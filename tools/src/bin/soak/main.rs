//! Breaks two replicas and their database again and again, under players who keep their own books,
//! and fails if anything acknowledged is lost or anything is done twice.

mod cluster;
mod ledger;
mod line;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::Parser;
use ninefold_tests::program::WAIT_TIMEOUT;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tokio::task::JoinSet;

use crate::cluster::{Cluster, FAULTS};
use crate::ledger::Books;
use crate::line::{Line, Tally};

const PLAYERS: u64 = 16;

#[derive(Parser)]
struct Options {
    /// Use a throw-away PostgreSQL instead of SQLite
    #[arg(long)]
    postgres: bool,
    /// How many faults to inject
    #[arg(long, default_value_t = 1000)]
    faults: usize,
    /// Chooses the faults and the moves, though not how they meet
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Options { postgres, faults, seed } = Options::parse();
    let (mut cluster, tally) = (Cluster::start(postgres).await?, Arc::new(Tally::default()));
    let mut players = JoinSet::new();
    for number in 0..PLAYERS {
        let line = Line::new(&cluster.ports(), Arc::clone(&tally))?;
        players.spawn(Books::new(line, number, seed).play());
    }

    let (mut rng, mut injected) = (Xoshiro256PlusPlus::seed_from_u64(seed), BTreeMap::new());
    for _ in 0..faults {
        // Play must be under way again, or a fault would hit nothing.
        let (before, start) = (tally.answered.load(SeqCst), Instant::now());
        while tally.answered.load(SeqCst) < before + 2 * PLAYERS {
            if let Some(ended) = players.try_join_next() {
                ended??;
                bail!("a player stopped early");
            }
            ensure!(start.elapsed() < WAIT_TIMEOUT, "play has stopped:\n{}", cluster.logs());
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        let fault = FAULTS[rng.random_range(0..FAULTS.len())];
        let length = Duration::from_millis(rng.random_range(20..400));
        cluster.inflict(fault, rng.random_range(0..2), length, &tally).await?;
        *injected.entry(fault).or_insert(0) += 1;
    }

    tally.is_over.store(true, SeqCst);
    let games = players.join_all().await.into_iter().sum::<Result<usize>>()?;
    let [answered, retried, raced] =
        [&tally.answered, &tally.retried, &tally.raced].map(|count| count.load(SeqCst));
    println!("{faults} faults on {}: {injected:?}", if postgres { "PostgreSQL" } else { "SQLite" });
    println!("{answered} calls in {games} games, with {retried} retries and {raced} races");
    println!("nothing was lost or done twice");
    Ok(())
}
