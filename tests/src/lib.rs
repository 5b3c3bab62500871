//! What the end-to-end tests, the corpus checks and the benchmarks share.

pub mod human;
pub mod postgres;
pub mod program;
