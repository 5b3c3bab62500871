//! The command that makes puzzles.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use ninefold_core::{Grade, Grid, Level, Puzzle, Variant};
use ninefold_tests::naive;

use crate::timing::{Contender, beside, ninefold, race};

/// A level, how many we make, the nearest of Solo's levels, and how many it makes.
const LEVELS: [(Level, usize, &str, usize); 7] = [
    (Level::Beginner, 10_000, "dt", 2000),
    (Level::Easy, 10_000, "db", 1500),
    (Level::Medium, 4000, "di", 150),
    (Level::Hard, 3000, "da", 50),
    (Level::Expert, 3000, "de", 100),
    (Level::Master, 1000, "de", 100),
    (Level::Extreme, 150, "du", 30),
];

pub(crate) fn levels(solo: Option<&Path>) -> Result<()> {
    println!("Generating, with the full grade, on one thread");
    for (level, count, solo_level, solo_count) in LEVELS {
        let is_right = |_, line: &str| grade_of(line).is_some_and(|grade| grade.level == level);
        let ours = |threads| -> Result<_> {
            let arguments =
                format!("generate --level {level} --count {count} --seed 1 --threads {threads}");
            let name = format!("{threads} threads");
            Ok(Contender {
                name,
                command: ninefold(&arguments)?,
                puzzles: count,
                is_right: &is_right,
            })
        };
        let mut contenders = vec![ours(1)?, ours(2)?];
        let is_unique =
            |_, line: &str| from_solo(line).is_some_and(|grid| Puzzle::new(grid).is_ok());
        contenders.extend(solo.map(|solo| {
            let mut command = Command::new(solo);
            command.args(["--generate", &solo_count.to_string(), &format!("3x3{solo_level}")]);
            Contender {
                name: format!("Solo {solo_level}"),
                command,
                puzzles: solo_count,
                is_right: &is_unique,
            }
        }));
        let rates = race("", &mut contenders)?;
        let (speed_up, peers) =
            (rates[1] / rates[0], beside(rates[0], &contenders[2..], &rates[2..]));
        println!("{level:12} {:10.1}/s   two threads {speed_up:.2} times that{peers}", rates[0]);
    }
    Ok(())
}

pub(crate) fn techniques() -> Result<()> {
    println!("Generating by technique, on one thread: 30 puzzles, or as many as a minute gives");
    for technique in Variant::Classic.techniques().iter() {
        let arguments = format!(
            "generate --technique {technique} --count 30 --seed 1 --threads 1 --time-limit 1m"
        );
        let start = Instant::now();
        let output = ninefold(&arguments)?.output()?;
        let (seconds, text) = (start.elapsed().as_secs_f64(), String::from_utf8(output.stdout)?);
        let uses_it =
            |line| grade_of(line).is_some_and(|grade| grade.techniques.contains(technique));
        ensure!(text.lines().all(uses_it), "a puzzle does not use {technique}");
        println!("{technique:22} {:9.1}/s", text.lines().count() as f64 / seconds);
    }
    Ok(())
}

fn grade_of(line: &str) -> Option<Grade> {
    let puzzle = Puzzle::new(line.parse().ok()?).ok()?;
    (naive::solve(puzzle.layout(), puzzle.givens()).len() == 1).then(|| puzzle.grade())
}

/// In `3x3:a1_2c…` a letter is a run of empty cells, and `_` stands between digits.
fn from_solo(id: &str) -> Option<Grid> {
    let cells = id.split_once(':')?.1.bytes().filter(|&byte| byte != b'_').map(|byte| match byte {
        b'a'..=b'z' => ".".repeat(usize::from(byte - b'a' + 1)),
        digit => char::from(digit).to_string(),
    });
    cells.collect::<String>().parse().ok()
}
