//! Times the `ninefold` command beside its peers, as whole processes, and checks what it times.

mod generator;
mod solver;
mod timing;
mod variants;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
struct Options {
    /// A folder with solver/, variants/ and random.txt [default: generated puzzles]
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// A peer that reads a puzzle a line from standard input, proves each unique on one thread,
    /// and writes a solution a line
    #[arg(long = "solver", value_name = "EXECUTABLE")]
    solvers: Vec<PathBuf>,
    /// A peer that reads a puzzle a line from standard input, and writes a rating a line
    #[arg(long = "grader", value_name = "EXECUTABLE")]
    graders: Vec<PathBuf>,
    /// A peer that reads a Killer a line from standard input, as JSON, proves each unique on one
    /// thread, and writes a solution a line
    #[arg(long = "killer-solver", value_name = "EXECUTABLE")]
    killer_solvers: Vec<PathBuf>,
    /// Simon Tatham's Solo
    #[arg(long, value_name = "EXECUTABLE")]
    solo: Option<PathBuf>,
    /// Run only these parts
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "solver,grader,generator,techniques,variants,killers"
    )]
    only: Vec<Part>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    Solver,
    Grader,
    Generator,
    Techniques,
    Variants,
    Killers,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let corpus = options.corpus.as_deref();
    for part in &options.only {
        match part {
            Part::Solver => solver::solving(corpus, &options.solvers)?,
            Part::Grader => solver::grading(corpus, &options.graders)?,
            Part::Generator => generator::levels(options.solo.as_deref())?,
            Part::Techniques => generator::techniques()?,
            Part::Variants => variants::generating(options.solo.as_deref())?,
            Part::Killers => corpus.map_or(Ok(()), |corpus| {
                variants::solving_killers(corpus, &options.killer_solvers)
            })?,
        }
    }
    Ok(())
}
