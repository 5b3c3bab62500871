//! The commands that answer every grid, whether or not it is a puzzle.

use std::io::Write;

use ninefold_core::{Solutions, solve};
use ninefold_formats::{Entry, Fields, Format, Writer};

use crate::arguments::{self, Threads};
use crate::input::{Batch, Input};
use crate::output::stdout;

/// Write a line for each puzzle: its solution, `multiple` or `none`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold solve puzzles.txt > solutions.txt")]
pub(crate) struct Solve {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    threads: Threads,
}

impl Solve {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut output = stdout();
        self.input.process(self.threads.count().get(), Batch::QuickWork, solve, |_, verdicts| {
            for verdict in verdicts {
                match verdict {
                    Solutions::Unique(solution) => output.write_all(&solution.grid().to_ascii())?,
                    Solutions::Multiple => output.write_all(b"multiple")?,
                    Solutions::None => output.write_all(b"none")?,
                }
                output.write_all(b"\n")?;
            }
            output.flush()?;
            Ok(Vec::new())
        })
    }
}

/// Rewrite puzzles' givens in another format; `grade` adds solutions and grades
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold convert pack.opensudoku --format jsonl > pack.jsonl")]
pub(crate) struct Convert {
    #[command(flatten)]
    input: Input,
    /// What to write
    #[arg(long, default_value_t, value_parser = arguments::format())]
    format: Format,
}

impl Convert {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut writer = Writer::new(stdout(), self.format, Fields::Givens);
        self.input.process(
            1,
            Batch::QuickWork,
            |&grid| Entry::new(grid),
            |_, entries| {
                entries.iter().try_for_each(|entry| writer.write(entry))?;
                writer.flush()?;
                Ok(Vec::new())
            },
        )
    }
}
