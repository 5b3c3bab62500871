use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::player::{Kind, Player};

#[derive(Default)]
pub(crate) struct Run {
    /// Shortest first.
    latencies: Vec<Duration>,
    elapsed: Duration,
}

/// Has every player call for this long, and adds the calls to `total`. At a set pace, a call's
/// latency counts from when it was due, so that a stall shows in every call that it held up.
pub(crate) async fn run(
    players: &mut [Player],
    kind: Kind,
    pace: Option<f64>,
    length: Duration,
    total: &mut Run,
) -> Result<()> {
    let (start, count) = (Instant::now(), players.len());
    let callers = players.iter_mut().enumerate().map(async |(first, player)| {
        let mut latencies = Vec::new();
        for turn in (first..).step_by(count).take_while(|_| start.elapsed() < length) {
            let due = pace.map(|pace| start + Duration::from_secs_f64(turn as f64 / pace));
            if let Some(due) = due {
                tokio::time::sleep_until(due.into()).await;
            }
            let begun = due.unwrap_or_else(Instant::now);
            player.call(kind).await?;
            latencies.push(begun.elapsed());
        }
        anyhow::Ok(latencies)
    });
    total.latencies.extend(try_join_all(callers).await?.into_iter().flatten());
    total.elapsed += start.elapsed();
    total.latencies.sort();
    Ok(())
}

impl Run {
    pub(crate) const fn calls(&self) -> usize {
        self.latencies.len()
    }

    pub(crate) fn rate(&self) -> f64 {
        self.calls() as f64 / self.elapsed.as_secs_f64()
    }

    pub(crate) fn milliseconds(&self, quantile: f64) -> f64 {
        let latency = self.latencies.get((self.calls() as f64 * quantile) as usize);
        latency.map_or(f64::NAN, |latency| latency.as_secs_f64() * 1e3)
    }
}
