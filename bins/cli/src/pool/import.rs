use std::collections::{BTreeMap, HashSet};
use std::io::Write;

use anyhow::{Context, bail, ensure};
use ninefold_core::PuzzleError;
use ninefold_formats::Record;
use ninefold_store::{
    Added, Collected, CollectionEdit, CollectionName, NewPuzzle, Placement, ShelfId, Store,
};
use tokio::runtime::Runtime;

use crate::arguments::Threads;
use crate::input::{Input, Work, puzzle};
use crate::output::{is_closed_pipe, note, stdout};

#[derive(clap::Args)]
pub(super) struct Import {
    #[command(flatten)]
    input: Input,
    /// Put them at the end of this collection, in order, where no fetch hands them out
    #[arg(long, value_name = "NAME")]
    collection: Option<CollectionName>,
    /// Make them the collection's whole list, unless any is refused
    #[arg(long, requires = "collection")]
    replace: bool,
    #[command(flatten)]
    threads: Threads,
}

/// What became of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Imported {
    Added(ShelfId),
    Ambiguous,
    Unsolvable,
    Duplicate,
    InCollection,
    CollectionFull,
    Daily,
    Beyond,
    Impractical,
    Solved,
    TooLoose,
    NoShelf(ShelfId),
}

impl Imported {
    fn label(self) -> String {
        match self {
            Self::Added(shelf) => format!("added as {shelf}"),
            Self::Ambiguous => "ambiguous: more than one solution".to_owned(),
            Self::Unsolvable => "unsolvable: no solution".to_owned(),
            Self::Duplicate => "duplicate: in the pool already, perhaps rearranged".to_owned(),
            Self::InCollection => "duplicate: in the collection already".to_owned(),
            Self::CollectionFull => {
                format!("no room: a collection may have {} puzzles", Store::MAX_IN_COLLECTION)
            }
            Self::Daily => "daily: a daily cannot be in a collection".to_owned(),
            Self::Beyond => "beyond the grader: too hard to rate or to give hints for".to_owned(),
            Self::Impractical => "too hard for a shelf: no player could finish it".to_owned(),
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
        match self.collection.as_ref().filter(|_| self.replace) {
            Some(name) => self.replace(runtime, store, name),
            None => self.append(runtime, store),
        }
    }

    fn replace(
        &self,
        runtime: &Runtime,
        store: &Store,
        name: &CollectionName,
    ) -> anyhow::Result<()> {
        let (mut lines, mut puzzles, mut ids) = (Vec::new(), Vec::new(), HashSet::new());
        let (threads, prepare) = (self.threads.count().get(), |one: &_| self.prepare(store, one));
        let read = self.input.process(threads, Work::Import, prepare, |batch| {
            let mut refusals = Vec::new();
            for (record, prepared) in batch.flatten() {
                match prepared {
                    Ok(new) if ids.insert(new.id()) => {
                        lines.push(record.line);
                        puzzles.push(new);
                    }
                    Ok(_) => refusals.push((record.line, Imported::InCollection.label())),
                    Err(refusal) => refusals.push((record.line, refusal.label())),
                }
            }
            let max = Store::MAX_IN_COLLECTION;
            ensure!(puzzles.len() <= max, "a collection may have {max} puzzles");
            Ok(refusals)
        });
        ensure!(read.context("the collection is unchanged")? > 0, "the collection is unchanged");
        let size = runtime.block_on(collect(store, name, &puzzles, Placement::Replace))?.size;
        let mut output = stdout();
        for (line, new) in lines.iter().zip(&puzzles) {
            writeln!(output, "line {line}: {}", new.id())?;
        }
        writeln!(output, "{size:8}  in the collection")?;
        Ok(output.flush()?)
    }

    fn append(&self, runtime: &Runtime, store: &Store) -> anyhow::Result<()> {
        let (mut counts, mut output) = (BTreeMap::<Imported, u64>::new(), stdout());
        let (threads, prepare) = (self.threads.count().get(), |one: &_| self.prepare(store, one));
        let result = self.input.process(threads, Work::Import, prepare, |batch| {
            let all: Vec<_> = batch.flatten().collect();
            let ready: Vec<NewPuzzle> = all.iter().flat_map(|(_, new)| new).cloned().collect();
            let mut results = runtime.block_on(self.add(store, &ready))?.into_iter();
            let mut refusals = Vec::new();
            for (record, prepared) in all {
                let result = match &prepared {
                    Ok(_) => results.next().context("a puzzle went missing")?,
                    Err(result) => *result,
                };
                *counts.entry(result).or_default() += 1;
                match (result, prepared) {
                    (Imported::Added(_), Ok(new)) => {
                        writeln!(output, "line {}: {}", record.line, new.id())?;
                    }
                    _ => refusals.push((record.line, result.label())),
                }
            }
            output.flush()?;
            Ok(refusals)
        });
        // Other commands may end quietly at a closed pipe, because their output is all that they do.
        if result.as_ref().is_err_and(is_closed_pipe) {
            bail!("the output was closed, so the import stopped; run it again for the rest");
        }
        for (result, count) in counts {
            writeln!(output, "{count:8}  {}", result.label())?;
        }
        output.flush()?;
        ensure!(result? > 0, "nothing was imported");
        Ok(())
    }

    fn prepare(&self, store: &Store, record: &Record) -> Result<NewPuzzle, Imported> {
        let puzzle = puzzle(record).map_err(|error| match error {
            PuzzleError::MultipleSolutions => Imported::Ambiguous,
            PuzzleError::WorkBudget => Imported::TooLoose,
            _ => Imported::Unsolvable,
        })?;
        let grade = match self.collection {
            Some(_) => puzzle.grade(),
            None => puzzle.practical_grade().ok_or(Imported::Impractical)?,
        };
        let shelf = ShelfId { variant: puzzle.layout().variant(), level: grade.level };
        let is_daily = || store.pool().get(puzzle.id()).is_some_and(|it| it.date.is_some());
        match self.collection {
            _ if grade.beyond.is_some() => Err(Imported::Beyond),
            _ if puzzle.givens() == puzzle.solution() => Err(Imported::Solved),
            None if shelf.variant.check_level(shelf.level).is_err() => {
                Err(Imported::NoShelf(shelf))
            }
            Some(_) if is_daily() => Err(Imported::Daily),
            _ => Ok(NewPuzzle::new(&puzzle, grade)),
        }
    }

    /// Returns a result for each puzzle.
    async fn add(&self, store: &Store, puzzles: &[NewPuzzle]) -> anyhow::Result<Vec<Imported>> {
        let Some(name) = &self.collection else {
            let results = store.shelve(puzzles, |_| usize::MAX).await?;
            let result = |(new, result): (&NewPuzzle, _)| match result {
                Added::Yes => Imported::Added(new.shelf()),
                _ => Imported::Duplicate,
            };
            return Ok(puzzles.iter().zip(results).map(result).collect());
        };
        let Collected { added, left_out, .. } =
            collect(store, name, puzzles, Placement::Fill).await?;
        let mut added = HashSet::<_>::from_iter(added);
        let result = |new: &NewPuzzle| match new.id() {
            id if added.remove(&id) => Imported::Added(new.shelf()),
            id if left_out.contains(&id) => Imported::CollectionFull,
            _ => Imported::InCollection,
        };
        Ok(puzzles.iter().map(result).collect())
    }
}

async fn collect(
    store: &Store,
    name: &CollectionName,
    puzzles: &[NewPuzzle],
    placement: Placement,
) -> anyhow::Result<Collected> {
    let ids = &Vec::from_iter(puzzles.iter().map(NewPuzzle::id));
    let collected = store.collect(name, CollectionEdit { ids, puzzles, placement }).await??;
    for id in &collected.shelved {
        note(format_args!("players may have seen {id}: it, or a copy, was on a shelf"));
    }
    let is_listed = |id: &&_| !collected.left_out.contains(id);
    let is_retired = |id: &&_| store.pool().get(**id).is_some_and(|entry| entry.retired);
    for id in ids.iter().filter(is_listed).filter(is_retired) {
        note(format_args!("{id} is retired, so players will not see it"));
    }
    Ok(collected)
}
