use std::io::{IsTerminal, stderr};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, fmt};

/// How to log.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Logs and metrics")]
pub struct LogOptions {
    /// The least severe messages to log: error, warn, info, debug, or trace for each SQL statement
    #[arg(long, env = "NINEFOLD_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: Level,

    /// The form of the lines on standard error
    #[arg(long, env = "NINEFOLD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: Format,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl LogOptions {
    pub(crate) fn install(&self) {
        // Libraries' debug lines hold headers and query parameters, so they stay off.
        let filter = Targets::new()
            .with_default(self.log_level.min(Level::WARN))
            .with_target("ninefold", self.log_level);
        // A full disk or a closed pipe under the log must not stop the work.
        let lines = fmt::layer().with_writer(stderr).with_target(false).log_internal_errors(false);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(stderr().is_terminal()).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(filter).init();
    }
}
