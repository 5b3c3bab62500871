//! The commands that answer every grid, whether or not it is a puzzle.

use std::io::Write;

use ninefold_core::Solutions;
use ninefold_core::variants::{Grid, PuzzleError};
use ninefold_formats::variants::{Entry, Record};
use ninefold_formats::{Fields, Format, Writer};

use crate::arguments::{self, Threads};
use crate::input::{Batch, Input, puzzle};
use crate::output::stdout;

/// Write a line for each puzzle: its solution, `multiple`, `none`, or `unknown` if a variant's is too loose to tell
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
        self.input.process(
            self.threads.count().get(),
            Batch::QuickWork,
            solve,
            |records, verdicts| {
                let mut faults = Vec::new();
                for (record, verdict) in records.iter().zip(verdicts) {
                    match verdict {
                        Verdict::Classic(Solutions::Unique(solution)) => {
                            output.write_all(&solution.grid().to_ascii())?
                        }
                        Verdict::Variant(Ok(solution)) => write!(output, "{solution}")?,
                        Verdict::Classic(Solutions::Multiple)
                        | Verdict::Variant(Err(PuzzleError::MultipleSolutions)) => {
                            output.write_all(b"multiple")?
                        }
                        Verdict::Variant(Err(error @ PuzzleError::WorkBudget)) => {
                            faults.push((record.line, error.to_string()));
                            output.write_all(b"unknown")?;
                        }
                        _ => output.write_all(b"none")?,
                    }
                    output.write_all(b"\n")?;
                }
                output.flush()?;
                Ok(faults)
            },
        )
    }
}

/// A classic grid takes a microsecond to solve, so even widening its solution would show.
enum Verdict {
    Classic(Solutions),
    Variant(Result<Box<Grid>, PuzzleError>),
}

fn solve(record: &Record) -> Verdict {
    match record.to_classic() {
        Some(grid) => Verdict::Classic(ninefold_core::solve(&grid)),
        None => Verdict::Variant(puzzle(record).map(|puzzle| Box::new(*puzzle.solution()))),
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
            |_| (),
            |records, _| {
                for record in records {
                    writer.write_variant(&Entry::new(record.layout(), record.givens()))?;
                }
                writer.flush()?;
                Ok(Vec::new())
            },
        )
    }
}
