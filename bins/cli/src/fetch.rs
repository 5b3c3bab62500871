//! A small gRPC client.

use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use ninefold_core::{Level, Technique};
use ninefold_formats::Entry;
use ninefold_proto::v1;
use ninefold_proto::v1::puzzle_service_client::PuzzleServiceClient;
use ninefold_wire::{Numbered, read};
use tonic::metadata::AsciiMetadataValue;
use tonic::transport::Channel;
use tonic::{Code, Request, Status};

use crate::arguments::{self, Wanted};
use crate::connection::Connection;
use crate::output::graded;

const RETRY_PAUSE: Duration = Duration::from_millis(250);

/// Get puzzles from a running server
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold fetch --level hard
  ninefold fetch --level expert --technique xy-wing --player p1 --count 5 --format jsonl
  NINEFOLD_TOKEN=... ninefold fetch --server https://sudoku.example.com --level easy")]
pub(crate) struct Fetch {
    /// How hard [default: the technique's level]
    #[arg(long, value_parser = arguments::level(), required_unless_present = "technique")]
    level: Option<Level>,
    /// How many, up to 100; it fails if the server has fewer
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(i32).range(1..=100))]
    count: i32,
    /// Only puzzles that this player has not had
    #[arg(long, value_name = "ID")]
    player: Option<String>,
    /// Only puzzles whose solving path uses this
    #[arg(long, value_parser = arguments::technique())]
    technique: Option<Technique>,
    /// Only puzzles that take at least this long
    #[arg(long, value_name = "N")]
    min_seconds: Option<i32>,
    /// Only puzzles that take at most this long
    #[arg(long, value_name = "N")]
    max_seconds: Option<i32>,
    /// Get the daily of this date instead
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = ["count", "player", "technique", "min_seconds", "max_seconds"])]
    daily: Option<String>,
    #[command(flatten)]
    wanted: Wanted,
    #[command(flatten)]
    connection: Connection,
}

impl Fetch {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let Connection { server, token, wait, .. } = &self.connection;
        let mut writer = self.wanted.writer()?;
        let client = PuzzleServiceClient::new(self.connection.channel()?);
        let token = token.as_ref().map(|token| format!("Bearer {}", token.trim()).parse());
        let token = token.transpose().context("the token is not plain ASCII")?;
        let (start, request_id) = (Instant::now(), uuid::Uuid::now_v7().to_string());
        let puzzles = loop {
            match self.call(client.clone(), token.as_ref(), &request_id).await {
                Err(status) if status.code() == Code::Unavailable && start.elapsed() < *wait => {
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
                result => break result.map_err(|status| failure(server, status))?,
            }
        };
        for puzzle in &puzzles {
            writer.write(&entry(puzzle).context("cannot read the server's reply")?)?;
        }
        writer.flush()?;
        let (got, asked) = (puzzles.len(), self.count as usize);
        ensure!(
            got == asked,
            "the server had only {got} of the {asked} puzzles that were asked for"
        );
        Ok(())
    }

    async fn call(
        &self,
        mut client: PuzzleServiceClient<Channel>,
        token: Option<&AsciiMetadataValue>,
        request_id: &str,
    ) -> Result<Vec<v1::Puzzle>, Status> {
        let level = self.level.or(self.technique.map(Technique::level)).map_or(0, Level::number);
        let variant = self.wanted.variant.number();
        if let Some(date) = self.daily.clone() {
            let request =
                v1::GetDailyPuzzleRequest { date, level, variant, include_solution: false };
            let reply = client.get_daily_puzzle(authorized(request, token)).await?;
            return Ok(Vec::from_iter(reply.into_inner().puzzle));
        }
        let request = v1::FetchPuzzlesRequest {
            level,
            variant,
            count: self.count,
            player_id: self.player.clone().unwrap_or_default(),
            technique: self.technique.map_or(0, Technique::number),
            min_seconds: self.min_seconds.unwrap_or(0),
            max_seconds: self.max_seconds.unwrap_or(0),
            request_id: request_id.to_owned(),
            ..Default::default()
        };
        Ok(client.fetch_puzzles(authorized(request, token)).await?.into_inner().puzzles)
    }
}

fn authorized<T>(message: T, token: Option<&AsciiMetadataValue>) -> Request<T> {
    let mut request = Request::new(message);
    if let Some(token) = token {
        request.metadata_mut().insert("authorization", token.clone());
    }
    request
}

fn failure(server: &str, status: Status) -> anyhow::Error {
    let (code, message) = (status.code(), status.message().to_owned());
    if std::error::Error::source(&status).is_none() {
        let advice = if code == Code::Unauthenticated { "; set NINEFOLD_TOKEN" } else { "" };
        return anyhow!("{message} ({code:?}){advice}");
    }
    let cause = anyhow::Error::from(status).root_cause().to_string();
    let advice = if cause.contains("refused") {
        "is it running?"
    } else {
        "do http:// or https:// and the certificates match the server's settings?"
    };
    anyhow!("cannot reach {server}: {cause}; {advice}")
}

fn entry(puzzle: &v1::Puzzle) -> anyhow::Result<Entry> {
    let grade = read::grade(puzzle.grade.as_ref().context("a puzzle has no grade")?)?;
    Ok(graded(&read::puzzle(puzzle)?, grade))
}
