//! Chooses the threads that grade a puzzle or find its hint, so that slow work waits only for slow work.

use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};

use ninefold_core::{Grade, Level, Puzzle};
use ninefold_store::{PoolPuzzle, ShelfId, StoredGame};

use super::Api;
use crate::error::Result;

impl Api {
    /// Works out a hint on a puzzle of a shelf. Up to `hard` that takes microseconds, unless
    /// there are cages to add up.
    pub(super) async fn shelf_work<T: Send + 'static>(
        &self,
        shelf: ShelfId,
        subject: impl Hash,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let is_quick =
            shelf.level <= if shelf.variant.has_cages() { Level::Easy } else { Level::Hard };
        if is_quick { work() } else { self.hint_workers.run(subject, work).await }
    }

    /// The same on any puzzle that has a grade. A player's own can be built to be slow.
    pub(super) async fn hint_work<T: Send + 'static>(
        &self,
        entry: &PoolPuzzle,
        is_own: bool,
        subject: impl Hash,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if !entry.grade.is_practical() {
            self.impractical_workers.run(subject, work).await
        } else if is_own {
            self.analysis_workers.run(subject, work).await
        } else {
            self.shelf_work(entry.shelf(), subject, work).await
        }
    }

    /// The same on a game.
    pub(super) async fn work_on_game<T: Send + 'static>(
        &self,
        stored: StoredGame,
        subject: impl Hash,
        work: impl FnOnce(StoredGame) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (entry, is_own) = (stored.entry.clone(), stored.is_own_puzzle());
        self.hint_work(&entry, is_own, subject, move || work(stored)).await
    }

    /// The same on a puzzle from outside.
    pub(super) async fn outside_work<T: Send + 'static>(
        &self,
        puzzle: Puzzle,
        work: impl FnOnce(Puzzle) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let subject = puzzle.clone();
        let quickly = move || match puzzle.is_practical() {
            true => work(puzzle).map(Break),
            false => Ok(Continue(move || work(puzzle))),
        };
        self.quickly_or_apart(subject, quickly).await
    }

    /// Proves and grades a puzzle from outside, and works on the outcome.
    pub(super) async fn grading<T: Send + 'static, E: Send + 'static>(
        &self,
        subject: impl Hash,
        prove: impl FnOnce() -> Result<Puzzle, E> + Send + 'static,
        work: impl FnOnce(Result<(Grade, Puzzle), E>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let quickly = move || match prove().map(|puzzle| (puzzle.practical_grade(), puzzle)) {
            Ok((Some(grade), puzzle)) => work(Ok((grade, puzzle))).map(Break),
            Ok((None, puzzle)) => Ok(Continue(move || work(Ok((puzzle.grade(), puzzle))))),
            Err(error) => work(Err(error)).map(Break),
        };
        self.quickly_or_apart(subject, quickly).await
    }

    /// `quickly` gives the answer, or else the work on a puzzle that no player could finish.
    async fn quickly_or_apart<T: Send + 'static, Slow: FnOnce() -> Result<T> + Send + 'static>(
        &self,
        subject: impl Hash,
        quickly: impl FnOnce() -> Result<ControlFlow<T, Slow>> + Send + 'static,
    ) -> Result<T> {
        match self.analysis_workers.run(&subject, quickly).await? {
            Break(answer) => Ok(answer),
            Continue(work) => self.impractical_workers.run(subject, work).await,
        }
    }
}
