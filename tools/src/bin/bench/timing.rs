use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// Contenders take turns this many times, so that a busy spell of the machine hits them alike.
const ROUNDS: usize = 5;

pub(crate) struct Contender<'a> {
    pub(crate) name: String,
    pub(crate) command: Command,
    /// How many puzzles one run handles.
    pub(crate) puzzles: usize,
    /// Judges one line of the output, by its number from 0.
    pub(crate) is_right: &'a (dyn Fn(usize, &str) -> bool + Sync),
}

pub(crate) fn ninefold(arguments: &str) -> Result<Command> {
    let mut command = ninefold_tests::program::command("ninefold")?;
    command.args(arguments.split(' '));
    Ok(command)
}

pub(crate) fn name_of(peer: &Path) -> String {
    peer.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Each contender's best rate. A shared machine only ever slows a run down.
pub(crate) fn race(input: &str, contenders: &mut [Contender<'_>]) -> Result<Vec<f64>> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    let mut rates = vec![0.0_f64; contenders.len()];
    for round in 0..ROUNDS {
        for (contender, best) in contenders.iter_mut().zip(&mut rates) {
            file.rewind()?;
            *best = best.max(run(contender, &file, round == 0).context(contender.name.clone())?);
        }
    }
    Ok(rates)
}

/// Each peer's rate, and the ratio of ours to it.
pub(crate) fn beside(ours: f64, peers: &[Contender<'_>], rates: &[f64]) -> String {
    let each = peers.iter().zip(rates);
    each.map(|(peer, rate)| format!("   {} {rate:.1}/s, ratio {:.2}", peer.name, ours / rate))
        .collect()
}

/// Puzzles a second. Every run must give the full count, and the first is checked line by line.
fn run(contender: &mut Contender<'_>, input: &File, is_checked: bool) -> Result<f64> {
    let mut output = tempfile::tempfile()?;
    let start = Instant::now();
    let status =
        contender.command.stdin(input.try_clone()?).stdout(output.try_clone()?).status()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(status.success(), "it failed with {status}");

    output.rewind()?;
    let text = std::io::read_to_string(output)?;
    let count = text.lines().count();
    ensure!(count == contender.puzzles, "it wrote {count} lines, not {}", contender.puzzles);
    let wrong =
        text.lines().enumerate().find(|&(at, line)| is_checked && !(contender.is_right)(at, line));
    ensure!(wrong.is_none(), "it gave a wrong answer: {wrong:?}");
    Ok(count as f64 / seconds)
}
