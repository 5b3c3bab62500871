use clap::value_parser;
use ninefold_store::{Plan, Variants};

/// What the pool is stocked with, and how fast.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Stock")]
pub struct StockOptions {
    /// Generator threads [default: every core in the daemon, half of them in the server]
    #[arg(long, env = "NINEFOLD_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,

    /// The least number of puzzles on each level's shelf; a variant's start with 100 at most
    #[arg(long, env = "NINEFOLD_TARGET", value_name = "N", default_value_t = Plan::default().target, value_parser = shelf_size())]
    target: u32,

    /// The most that a shelf grows to, to stay ahead of its players
    #[arg(long, env = "NINEFOLD_CAP", value_name = "N", default_value_t = Plan::default().cap, value_parser = shelf_size())]
    cap: u32,

    /// The least number of puzzles that use each technique, on that technique's shelf
    #[arg(long, env = "NINEFOLD_PER_TECHNIQUE", value_name = "N", default_value_t = Plan::default().per_technique)]
    per_technique: u32,

    /// How many past dates get dailies
    #[arg(long, env = "NINEFOLD_DAILY_DAYS_BACK", value_name = "DAYS", default_value_t = Plan::default().days_back, value_parser = value_parser!(u16).range(..=3660))]
    daily_days_back: u16,

    /// Which to stock, with commas between: classic, 4x4, 6x6, 16x16, x, windoku, jigsaw, killer or all
    #[arg(long, env = "NINEFOLD_VARIANTS", value_name = "NAMES", default_value_t)]
    variants: Variants,
}

impl StockOptions {
    pub(crate) const fn plan(&self) -> Plan {
        Plan {
            target: self.target,
            cap: self.cap,
            days_back: self.daily_days_back,
            per_technique: self.per_technique,
            variants: self.variants,
        }
    }
}

fn shelf_size() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=10_000_000)
}
