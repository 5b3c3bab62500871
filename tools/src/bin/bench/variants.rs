//! Generating every variant, and solving Killers.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use ninefold_core::{Level, Puzzle, Variant};
use ninefold_formats::Reader;
use ninefold_tools::published;

use crate::timing::{Contender, beside, name_of, ninefold, race};

/// A run should take about this long.
const SECONDS: f64 = 1.0;

/// What Solo makes that is nearest.
fn solo_parameters(variant: Variant, level: Level) -> Option<String> {
    let (grid, difficulty) = match (variant, level) {
        (Variant::Killer, Level::Hard) => return Some("3x3k".to_owned()),
        (Variant::Killer, Level::Expert) => ("3x3k", Level::Hard),
        (Variant::X, _) => ("3x3x", level),
        (Variant::Jigsaw, _) => ("9j", level),
        (Variant::Size6, Level::Easy | Level::Medium) => ("2x3", level),
        (Variant::Size16, _) => ("4x4", level),
        _ => return None,
    };
    let levels = [(Level::Easy, "db"), (Level::Medium, "di"), (Level::Hard, "da")];
    levels.iter().find(|entry| entry.0 == difficulty).map(|(_, suffix)| format!("{grid}{suffix}"))
}

pub(crate) fn generating(solo: Option<&Path>) -> Result<()> {
    println!("Generating variants, with the grade, on one thread");
    for &variant in &Variant::ALL[1..] {
        for &level in variant.levels() {
            let is_right = |_, line: &str| {
                let record =
                    Reader::new(line.as_bytes()).with_variant(variant).next().and_then(Result::ok);
                let puzzle = record.and_then(|record| {
                    Puzzle::with_layout(record.layout.clone(), record.grid).ok()
                });
                puzzle.is_some_and(|puzzle| puzzle.grade().level == level)
            };
            let (command, puzzles) = sized(|count| {
                ninefold(&format!(
                    "generate --variant {variant} --level {level} --count {count} --seed 1 --threads 1"
                ))
            })?;
            let mut contenders = vec![Contender {
                name: "ninefold".to_owned(),
                command,
                puzzles,
                is_right: &is_right,
            }];
            let is_game_id = |_, line: &str| line.contains(':');
            if let Some((solo, parameters)) = solo.zip(solo_parameters(variant, level)) {
                let (command, puzzles) = sized(|count| {
                    let mut command = Command::new(solo);
                    command.args(["--generate", &count.to_string(), &parameters]);
                    Ok(command)
                })?;
                contenders.push(Contender {
                    name: format!("Solo {parameters}"),
                    command,
                    puzzles,
                    is_right: &is_game_id,
                });
            }
            let rates = race("", &mut contenders)?;
            println!(
                "{variant:8} {level:9} {:10.1}/s{}",
                rates[0],
                beside(rates[0], &contenders[1..], &rates[1..])
            );
        }
    }
    Ok(())
}

/// The command with a count that makes it run for long enough, and that count.
fn sized(command: impl Fn(usize) -> Result<Command>) -> Result<(Command, usize)> {
    let mut count = 10;
    loop {
        let start = Instant::now();
        command(count)?.output()?;
        match start.elapsed().as_secs_f64() {
            seconds if seconds < SECONDS / 5.0 => count *= 4,
            seconds => {
                let count = count.max((count as f64 * SECONDS / seconds) as usize);
                return Ok((command(count)?, count));
            }
        }
    }
}

pub(crate) fn solving_killers(corpus: &Path, peers: &[PathBuf]) -> Result<()> {
    println!("Solving Killers, with proof of uniqueness, on one thread");
    let rows = published::read(&corpus.join("variants"), Variant::Killer)?;
    let (hardest, ordinary): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row.publisher.starts_with("tarek"));
    // They are repeated so that start-up, and a peer's warming up, is noise.
    for (title, rows) in [("ordinary", ordinary.repeat(4)), ("tarek's", hardest.repeat(2))] {
        let is_right = |at: usize, line: &str| line == rows[at].answer;
        let contender =
            |name, command| Contender { name, command, puzzles: rows.len(), is_right: &is_right };
        let mut contenders = vec![contender("ninefold".to_owned(), ninefold("solve --threads 1")?)];
        contenders.extend(peers.iter().map(|peer| contender(name_of(peer), Command::new(peer))));
        let input: String = rows.iter().flat_map(|row| [&row.text, "\n"]).collect();
        let rates = race(&input, &mut contenders)?;
        println!(
            "{title:12} {:10.1}/s{}",
            rates[0],
            beside(rates[0], &contenders[1..], &rates[1..])
        );
    }
    Ok(())
}
