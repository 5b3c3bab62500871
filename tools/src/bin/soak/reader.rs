//! A reader who follows the feed through all of the faults, with one token after another.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ninefold_proto::v1;
use ninefold_proto::v1::game_service_client::GameServiceClient;
use ninefold_tests::program::WAIT_TIMEOUT;

use crate::line::Line;

const PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct Reader {
    line: Line,
    token: String,
    /// The id of each result, and how many losses there had been when it last came.
    read: HashMap<String, u64>,
    pub(crate) repeats: usize,
}

impl Reader {
    pub(crate) fn new(mut line: Line) -> Self {
        line.can_race = false;
        Self { line, token: String::new(), read: HashMap::new(), repeats: 0 }
    }

    /// Reads until the faults are over.
    pub(crate) async fn follow(mut self) -> Result<Self> {
        while !self.line.shared.is_over.load(SeqCst) {
            self.read_page().await?;
            tokio::time::sleep(PAUSE).await;
        }
        Ok(self)
    }

    /// Each result that the database holds must have come, and any other must since have been lost.
    pub(crate) async fn check(&mut self, stored: &[String]) -> Result<()> {
        ensure!(!stored.is_empty(), "no game has ended, so the feed was not tried");
        let start = Instant::now();
        while !stored.iter().all(|id| self.read.contains_key(id)) {
            ensure!(start.elapsed() < WAIT_TIMEOUT, "the feed has skipped a result");
            self.read_page().await?;
        }
        self.read_page().await?;
        let (losses, stored) =
            (self.line.shared.losses.load(SeqCst), HashSet::<_>::from_iter(stored));
        let is_known = |(id, &then): (_, &u64)| then < losses || stored.contains(id);
        ensure!(self.read.iter().all(is_known), "the feed has a result that no player has");
        Ok(())
    }

    async fn read_page(&mut self) -> Result<()> {
        let _turn = self.line.shared.between_calls.read().await;
        let request =
            &v1::ListResultsRequest { page_token: self.token.clone(), ..Default::default() };
        let call = |to| async { GameServiceClient::new(to).list_results(request.clone()).await };
        let page = self.line.insist(call).await?;
        let losses = self.line.shared.losses.load(SeqCst);
        for result in page.results {
            let before = self.read.insert(result.id, losses);
            ensure!(before != Some(losses), "a result came twice, though no write was lost");
            self.repeats += usize::from(before.is_some());
        }
        self.token = page.next_page_token;
        Ok(())
    }
}
