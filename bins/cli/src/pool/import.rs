use std::collections::BTreeMap;
use std::io::Write;

use ninefold_core::variants::PuzzleError;
use ninefold_formats::variants::Record;
use ninefold_store::{Added, NewPuzzle, ShelfId, Store};
use tokio::runtime::Runtime;

use crate::arguments::Threads;
use crate::input::{Batch, Input, puzzle};
use crate::output::stdout;

/// What became of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Added(ShelfId),
    Ambiguous,
    Unsolvable,
    Duplicate,
    Beyond,
    Solved,
    TooLoose,
    NoShelf(ShelfId),
}

impl Fate {
    fn label(self) -> String {
        match self {
            Self::Added(shelf) => format!("added as {shelf}"),
            Self::Ambiguous => "ambiguous: more than one solution".to_owned(),
            Self::Unsolvable => "unsolvable: no solution".to_owned(),
            Self::Duplicate => "duplicate: in the pool already, perhaps rearranged".to_owned(),
            Self::Beyond => "beyond the grader: too hard to rate or to give hints for".to_owned(),
            Self::Solved => "solved: no empty cell".to_owned(),
            Self::TooLoose => "too loose: its solutions could not be counted".to_owned(),
            Self::NoShelf(ShelfId { variant, level }) => {
                format!("too hard: it is {level}, and {variant} has no such shelf")
            }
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
        let ready: Vec<NewPuzzle> = all.iter().flatten().cloned().collect();
        let mut results = runtime.block_on(store.shelve(&ready, |_| usize::MAX))?.into_iter();
        let mut refusals = Vec::new();
        for (record, prepared) in records.iter().zip(all) {
            let fate = match prepared {
                Ok(new) if results.next() == Some(Added::Yes) => Fate::Added(new.shelf()),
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

fn prepare(record: &Record) -> Result<NewPuzzle, Fate> {
    let puzzle = puzzle(record).map_err(|error| match error {
        PuzzleError::MultipleSolutions => Fate::Ambiguous,
        PuzzleError::WorkBudget => Fate::TooLoose,
        _ => Fate::Unsolvable,
    })?;
    let grade = puzzle.grade();
    let shelf = ShelfId { variant: puzzle.layout().variant(), level: grade.level };
    match (grade.beyond, puzzle.givens() == puzzle.solution()) {
        (Some(_), _) => Err(Fate::Beyond),
        (None, true) => Err(Fate::Solved),
        (None, false) if shelf.variant.check_level(shelf.level).is_err() => {
            Err(Fate::NoShelf(shelf))
        }
        (None, false) => Ok(NewPuzzle::new(&puzzle, grade)),
    }
}
