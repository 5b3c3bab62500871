//! The commands that answer every grid, whether or not it is a puzzle.

use std::io::Write;

use ninefold_core::Solutions;
use ninefold_core::variants::{Grid, PuzzleError};
use ninefold_formats::variants::{Entry, Record};
use ninefold_formats::{Fields, Format, Writer};

use crate::arguments::{self, Threads};
use crate::input::{Batch, Input, puzzle};
use crate::output::stdout;

/// Write a line for each record: its solution, `multiple`, `none`, `unknown` if a variant's is too loose to tell, or `invalid`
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
        let threads = self.threads.count().get();
        self.input.process(threads, Batch::QuickWork, solve, |batch| {
            let mut faults = Vec::new();
            for item in batch {
                match item {
                    Ok((_, Verdict::Classic(Solutions::Unique(solution)))) => {
                        output.write_all(&solution.grid().to_ascii())?
                    }
                    Ok((_, Verdict::Variant(Ok(solution)))) => write!(output, "{solution}")?,
                    Ok((_, Verdict::Classic(Solutions::Multiple)))
                    | Ok((_, Verdict::Variant(Err(PuzzleError::MultipleSolutions)))) => {
                        output.write_all(b"multiple")?
                    }
                    Ok((record, Verdict::Variant(Err(error @ PuzzleError::WorkBudget)))) => {
                        faults.push((record.line, error.to_string()));
                        output.write_all(b"unknown")?;
                    }
                    Ok(_) => output.write_all(b"none")?,
                    Err(_) => output.write_all(b"invalid")?,
                }
                output.write_all(b"\n")?;
            }
            output.flush()?;
            Ok(faults)
        })?;
        Ok(())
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
            |batch| {
                for (record, ()) in batch.flatten() {
                    writer.write_variant(&Entry::new(record.layout(), record.givens()))?;
                }
                writer.flush()?;
                Ok(Vec::new())
            },
        )?;
        Ok(())
    }
}
