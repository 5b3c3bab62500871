//! What the end-to-end tests, the corpus checks and the benchmarks share.

pub mod answers;
pub mod http2;
pub mod human;
pub mod model;
pub mod postgres;
pub mod program;
pub mod proxy;
pub mod puzzles;
pub mod soundness;
