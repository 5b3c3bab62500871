use std::collections::BTreeMap;
use std::io::Write;

use ninefold_core::{Grid, Level, Puzzle, PuzzleError};
use ninefold_store::{Added, NewPuzzle, Store};
use tokio::runtime::Runtime;

use crate::arguments::Threads;
use crate::input::{Batch, Input};
use crate::output::stdout;

/// What became of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Added(Level),
    Ambiguous,
    Unsolvable,
    Duplicate,
    Beyond,
    Solved,
}

impl Fate {
    fn label(self) -> String {
        match self {
            Self::Added(level) => format!("added as {level}"),
            Self::Ambiguous => "ambiguous: more than one solution".to_owned(),
            Self::Unsolvable => "unsolvable: no solution".to_owned(),
            Self::Duplicate => "duplicate: in the pool already, perhaps rearranged".to_owned(),
            Self::Beyond => "beyond the grader: too hard to rate or to give hints for".to_owned(),
            Self::Solved => "solved: no empty cell".to_owned(),
        }
    }
}

pub(super) fn run(
    runtime: &Runtime,
    store: &Store,
    input: &Input,
    threads: &Threads,
) -> anyhow::Result<()> {
    let mut counts = BTreeMap::<Fate, u64>::new();
    let result = input.process(threads.count().get(), Batch::SlowWork, prepare, |records, all| {
        let ready: Vec<NewPuzzle> = all.iter().flatten().copied().collect();
        let mut results = runtime.block_on(store.shelve(&ready, |_| usize::MAX))?.into_iter();
        let mut refusals = Vec::new();
        for (record, prepared) in records.iter().zip(all) {
            let fate = match prepared {
                Ok(new) if results.next() == Some(Added::Yes) => Fate::Added(new.grade().level),
                Ok(_) => Fate::Duplicate,
                Err(fate) => fate,
            };
            *counts.entry(fate).or_default() += 1;
            if !matches!(fate, Fate::Added(_)) {
                refusals.push((record.line, fate.label()));
            }
        }
        Ok(refusals)
    });
    let mut output = stdout();
    counts.iter().try_for_each(|(fate, count)| writeln!(output, "{count:8}  {}", fate.label()))?;
    output.flush()?;
    result
}

fn prepare(givens: &Grid) -> Result<NewPuzzle, Fate> {
    let puzzle = Puzzle::new(*givens).map_err(|error| match error {
        PuzzleError::MultipleSolutions => Fate::Ambiguous,
        _ => Fate::Unsolvable,
    })?;
    let grade = puzzle.grade();
    match (grade.beyond, givens == puzzle.solution().grid()) {
        (Some(_), _) => Err(Fate::Beyond),
        (None, true) => Err(Fate::Solved),
        (None, false) => Ok(NewPuzzle::new(&puzzle, grade)),
    }
}
