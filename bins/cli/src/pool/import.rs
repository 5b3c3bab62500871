use std::collections::{BTreeMap, HashSet};
use std::io::Write;

use anyhow::{Context, bail, ensure};
use ninefold_core::variants::PuzzleError;
use ninefold_formats::variants::Record;
use ninefold_store::{Added, CollectionName, NewPuzzle, ShelfId, Store};
use tokio::runtime::Runtime;

use crate::arguments::Threads;
use crate::input::{Batch, Input, puzzle};
use crate::output::{is_closed_pipe, note, stdout};

#[derive(clap::Args)]
pub(super) struct Import {
    #[command(flatten)]
    input: Input,
    /// Put them at the end of this collection, in order, where no fetch hands them out
    #[arg(long, value_name = "NAME")]
    collection: Option<CollectionName>,
    #[command(flatten)]
    threads: Threads,
}

/// What became of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Added(ShelfId),
    Ambiguous,
    Unsolvable,
    Duplicate,
    InCollection,
    Daily,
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
            Self::InCollection => "duplicate: in the collection already".to_owned(),
            Self::Daily => "daily: a daily cannot be in a collection".to_owned(),
            Self::Beyond => "beyond the grader: too hard to rate or to give hints for".to_owned(),
            Self::Solved => "solved: no empty cell".to_owned(),
            Self::TooLoose => "too loose: its solutions could not be counted".to_owned(),
            Self::NoShelf(ShelfId { variant, level }) => {
                format!("too hard: it is {level}, and {variant} has no such shelf")
            }
        }
    }
}

impl Import {
    pub(super) fn run(&self, runtime: &Runtime, store: &Store) -> anyhow::Result<()> {
        let (mut counts, mut output) = (BTreeMap::<Fate, u64>::new(), stdout());
        let (threads, prepare) = (self.threads.count().get(), |one: &_| self.prepare(store, one));
        let result = self.input.process(threads, Batch::SlowWork, prepare, |batch| {
            let all: Vec<_> = batch.flatten().collect();
            let ready: Vec<NewPuzzle> = all.iter().flat_map(|(_, new)| new).cloned().collect();
            let mut fates = runtime.block_on(self.add(store, &ready))?.into_iter();
            let mut refusals = Vec::new();
            for (record, prepared) in all {
                let fate = match &prepared {
                    Ok(_) => fates.next().context("a puzzle went missing")?,
                    Err(fate) => *fate,
                };
                *counts.entry(fate).or_default() += 1;
                match (fate, prepared) {
                    (Fate::Added(_), Ok(new)) => {
                        writeln!(output, "line {}: {}", record.line, new.id())?;
                    }
                    _ => refusals.push((record.line, fate.label())),
                }
            }
            output.flush()?;
            Ok(refusals)
        });
        // Other commands may end quietly at a closed pipe, because their output is all that they do.
        if result.as_ref().is_err_and(is_closed_pipe) {
            bail!("the output was closed, so the import stopped; run it again for the rest");
        }
        for (fate, count) in counts {
            writeln!(output, "{count:8}  {}", fate.label())?;
        }
        output.flush()?;
        ensure!(result? > 0, "nothing was imported");
        Ok(())
    }

    fn prepare(&self, store: &Store, record: &Record) -> Result<NewPuzzle, Fate> {
        let puzzle = puzzle(record).map_err(|error| match error {
            PuzzleError::MultipleSolutions => Fate::Ambiguous,
            PuzzleError::WorkBudget => Fate::TooLoose,
            _ => Fate::Unsolvable,
        })?;
        let grade = puzzle.grade();
        let shelf = ShelfId { variant: puzzle.layout().variant(), level: grade.level };
        let is_daily = || store.catalogue().get(puzzle.id()).is_some_and(|it| it.date.is_some());
        match self.collection {
            _ if grade.beyond.is_some() => Err(Fate::Beyond),
            _ if puzzle.givens() == puzzle.solution() => Err(Fate::Solved),
            None if shelf.variant.check_level(shelf.level).is_err() => Err(Fate::NoShelf(shelf)),
            Some(_) if is_daily() => Err(Fate::Daily),
            _ => Ok(NewPuzzle::new(&puzzle, grade)),
        }
    }

    /// Returns a fate for each puzzle.
    async fn add(&self, store: &Store, puzzles: &[NewPuzzle]) -> anyhow::Result<Vec<Fate>> {
        let Some(name) = &self.collection else {
            let results = store.shelve(puzzles, |_| usize::MAX).await?;
            let fate = |(new, result): (&NewPuzzle, _)| match result {
                Added::Yes => Fate::Added(new.shelf()),
                _ => Fate::Duplicate,
            };
            return Ok(puzzles.iter().zip(results).map(fate).collect());
        };
        let mut added = HashSet::new();
        for batch in puzzles.chunks(Store::MOST_AT_ONCE) {
            let collected = store.collect(name, batch).await??;
            for id in collected.shelved {
                note(format_args!("players may have seen {id}: it, or a copy, was on a shelf"));
            }
            added.extend(collected.added);
        }
        let fate = |new: &NewPuzzle| {
            if added.remove(&new.id()) { Fate::Added(new.shelf()) } else { Fate::InCollection }
        };
        Ok(puzzles.iter().map(fate).collect())
    }
}
