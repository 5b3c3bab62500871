//! What the corpus checks and the benchmarks share.

pub mod answers;
pub mod human;
pub mod published;
