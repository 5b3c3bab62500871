use std::num::NonZeroUsize;
use std::ops::Range;

use rayon::prelude::*;

use crate::{Cancel, Generated, Recipe};

/// Threads that make puzzles.
#[derive(Debug)]
pub struct Generator {
    threads: rayon::ThreadPool,
}

/// The system would not start the threads.
#[derive(Debug, thiserror::Error)]
#[error("cannot start the generator's threads: {0}")]
pub struct StartError(String);

impl Generator {
    /// Starts this many threads. They end when the generator is dropped.
    pub fn new(threads: NonZeroUsize) -> Result<Self, StartError> {
        let builder = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.get())
            .thread_name(|index| format!("generator-{index}"));
        Ok(Self { threads: builder.build().map_err(|error| StartError(error.to_string()))? })
    }

    /// The recipe's puzzles of these numbers, in order. If cancelled, those that were finished.
    pub fn generate(
        &self,
        recipe: &Recipe,
        indices: Range<u64>,
        cancel: &Cancel,
    ) -> Vec<Generated> {
        if recipe.check().is_err() {
            return Vec::new();
        }
        // Puzzles take very uneven times, so threads take them one by one.
        let indices = indices.take_while(|_| !cancel.is_cancelled()).par_bridge();
        let numbered = |index| Some((index, recipe.puzzle(index, cancel)?));
        let mut made: Vec<(u64, Generated)> =
            self.threads.install(|| indices.filter_map(numbered).collect());
        made.sort_unstable_by_key(|&(index, _)| index);
        made.into_iter().map(|(_, puzzle)| puzzle).collect()
    }
}
