//! Breaks two replicas and their database again and again, under players who keep their own books,
//! and fails if anything is done twice, or lost other than by a failover or a restore.

mod cluster;
mod ledger;
mod line;
mod reader;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use ninefold_tests::postgres::Postgres;
use ninefold_tests::program::WAIT_TIMEOUT;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tokio::task::JoinSet;

use crate::cluster::{Cluster, FAULTS, LOSSES};
use crate::ledger::Books;
use crate::line::{Line, Shared};
use crate::reader::Reader;

const PLAYERS: u64 = 16;
/// One fault in so many loses writes. Those take seconds.
const FAULTS_PER_LOSS: usize = 20;

#[derive(Parser)]
struct Options {
    /// Use a throw-away PostgreSQL instead of SQLite
    #[arg(long)]
    postgres: bool,
    /// Use a throw-away Citus with two workers, which loses no writes
    #[arg(long, conflicts_with = "postgres")]
    citus: bool,
    /// How many faults to inject
    #[arg(long, default_value_t = 1000)]
    faults: usize,
    /// Chooses the faults and the moves, though not how they meet
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Options { postgres, citus, faults, seed } = Options::parse();
    let (store, server) = match (postgres, citus) {
        (true, _) => ("PostgreSQL", Some(Postgres::new("")?)),
        (_, true) => ("Citus", Some(Postgres::citus("", 2)?)),
        _ => ("SQLite", None),
    };
    let (mut cluster, shared) = (Cluster::start(server).await?, Arc::new(Shared::default()));
    let reader =
        tokio::spawn(Reader::new(Line::new(&cluster.ports(), Arc::clone(&shared))?).follow());
    let mut players = JoinSet::new();
    for number in 0..PLAYERS {
        let line = Line::new(&cluster.ports(), Arc::clone(&shared))?;
        players.spawn(Books::new(line, number, seed).play());
    }

    let (mut rng, mut injected) = (Xoshiro256PlusPlus::seed_from_u64(seed), BTreeMap::new());
    for number in 1..=faults {
        // Play must be under way again, or a fault would hit nothing.
        let (before, start) = (shared.answered.load(SeqCst), Instant::now());
        while shared.answered.load(SeqCst) < before + 2 * PLAYERS {
            if let Some(ended) = players.try_join_next() {
                ended?.with_context(|| cluster.logs())?;
                bail!("a player stopped early");
            }
            ensure!(start.elapsed() < WAIT_TIMEOUT, "play has stopped:\n{}", cluster.logs());
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        let fault = match number % FAULTS_PER_LOSS {
            0 if !citus => LOSSES[number / FAULTS_PER_LOSS % LOSSES.len()],
            _ => FAULTS[rng.random_range(0..FAULTS.len())],
        };
        let length = Duration::from_millis(rng.random_range(20..400));
        cluster.inflict(fault, rng.random_range(0..2), length, &shared).await?;
        *injected.entry(fault).or_insert(0) += 1;
    }

    shared.is_over.store(true, SeqCst);
    let books = players.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    let (games, results): (Vec<_>, Vec<_>) = books.into_iter().unzip();
    let (games, results, mut reader) =
        (games.iter().sum::<usize>(), results.concat(), reader.await??);
    reader.check(&results).await?;
    let [answered, retried, raced] =
        [&shared.answered, &shared.retried, &shared.raced].map(|count| count.load(SeqCst));
    println!("{faults} faults on {store}: {injected:?}");
    println!("{answered} calls in {games} games, with {retried} retries and {raced} races");
    println!(
        "{} results in the feed, of which {} came again after a loss",
        results.len(),
        reader.repeats
    );
    println!("nothing that the database kept was lost, skipped or done twice");
    Ok(())
}
