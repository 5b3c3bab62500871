//! What the end-to-end tests, the corpus checks and the benchmarks share.

pub mod answers;
pub mod human;
pub mod postgres;
pub mod program;
pub mod soundness;
