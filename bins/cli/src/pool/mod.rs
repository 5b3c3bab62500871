//! Upkeep of a pool, straight on its database.

mod import;
mod report;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use ninefold_core::Level;
use ninefold_core::variants::Variant;
use ninefold_store::{DatabaseOptions, Location, Store};
use tokio::runtime::Runtime;

use self::import::Import;
use crate::arguments::{self, Wanted};
use crate::output::note;

/// Look after a pool's database; except for `move`, servers and daemons may keep running
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold pool status --format json
  ninefold pool import catalogue.csv --database pool.db
  ninefold pool import levels.jsonl --collection campaign
  ninefold pool export --level easy --count 500 --format jsonl > pack.jsonl
  ninefold pool backup backup.db
  ninefold pool move --database pool.db --to postgres://ninefold@localhost/ninefold")]
pub(crate) struct Pool {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    database: DatabaseOptions,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Count the puzzles and dailies of each level
    Status {
        /// The kind of Sudoku
        #[arg(long, default_value_t, value_parser = arguments::variant())]
        variant: Variant,
        /// For people, or for programs
        #[arg(long, value_enum, default_value_t)]
        format: StatusFormat,
    },
    /// Grade puzzles, put them on the shelves or in a collection, and print their ids
    Import(Import),
    /// Write the shelves' puzzles, oldest first, without dailies and retired ones
    Export {
        /// Only this level
        #[arg(long, value_parser = arguments::level())]
        level: Option<Level>,
        /// At most this many of each level
        #[arg(long, value_name = "N")]
        count: Option<usize>,
        #[command(flatten)]
        wanted: Wanted,
    },
    /// Copy a SQLite database, as of one moment, to a new file
    Backup {
        /// The file to create
        file: PathBuf,
    },
    /// Copy all of a SQLite database into an empty PostgreSQL one; stop the servers first
    Move {
        /// The postgres:// URL
        #[arg(long, env = "NINEFOLD_MOVE_TO", hide_env_values = true, value_name = "URL", value_parser = Location::parser())]
        to: Location,
    },
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum StatusFormat {
    #[default]
    Text,
    #[value(alias = "jsonl")]
    Json,
}

impl Pool {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let missing = match &self.database.database {
            Location::File(path) if !path.exists() => Some(path.display()),
            _ => None,
        };
        if let Some(path) = &missing {
            ensure!(matches!(self.action, Action::Import(_)), "there is no database at {path}");
        }
        if let Action::Move { .. } = self.action {
            let source = &self.database.database;
            source.require_unused().with_context(|| format!("cannot move {source}"))?;
        }
        let runtime = Runtime::new()?;
        let store = runtime.block_on(open(&self.database))?;
        if let Some(path) = missing {
            note(format_args!("created a new database at {path}"));
        }
        match self.action {
            Action::Status { variant, format: StatusFormat::Text } => {
                report::status(&store.catalogue(), variant)
            }
            Action::Status { variant, format: StatusFormat::Json } => {
                report::status_as_json(&store.catalogue(), variant)
            }
            Action::Import(import) => import.run(&runtime, &store),
            Action::Export { level, count, wanted } => {
                report::export(&store.catalogue(), level, count, &wanted)
            }
            Action::Backup { file } => {
                runtime.block_on(store.backup(&file)).context("cannot back up")?;
                note(format_args!("backed up to {}", file.display()));
                Ok(())
            }
            Action::Move { to } => {
                ensure!(matches!(to, Location::Url(_)), "--to must be a postgres:// URL");
                let options = DatabaseOptions { database: to, ..self.database };
                let destination = runtime.block_on(open(&options))?;
                let rows =
                    runtime.block_on(store.copy_into(&destination)).context("cannot move")?;
                note(format_args!("copied {rows} rows to {}", options.database));
                Ok(())
            }
        }
    }
}

async fn open(options: &DatabaseOptions) -> anyhow::Result<Store> {
    Store::open(options).await.with_context(|| format!("cannot open {}", options.database))
}
