//! What the end-to-end tests, the corpus checks and the benchmarks share.

pub mod answers;
pub mod http2;
pub mod human;
pub mod model;
pub mod postgres;
pub mod program;
pub mod promises;
pub mod proxy;
pub mod published;
pub mod puzzles;
pub mod soundness;
pub mod teaching;
