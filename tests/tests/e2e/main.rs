//! End-to-end tests: the built programs, real sockets and real databases.
#![allow(clippy::unwrap_used)]

#[macro_use]
mod support;

mod access;
mod balancers;
mod batches;
mod cli;
mod clocks;
mod dailies;
mod databases;
mod faults;
mod games;
mod history;
mod hosted;
mod isolation;
mod migration;
mod operations;
mod puzzles;
mod releases;
mod repeats;
mod retries;
mod stock;
mod tables;
mod upkeep;
mod variants;
mod web;
