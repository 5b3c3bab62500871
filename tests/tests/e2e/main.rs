//! End-to-end tests: the built programs, real sockets and real databases.
#![allow(clippy::unwrap_used)]

#[macro_use]
mod support;

mod access;
mod balancers;
mod cli;
mod clocks;
mod dailies;
mod databases;
mod faults;
mod games;
mod hosted;
mod isolation;
mod operations;
mod puzzles;
mod releases;
mod repeats;
mod retries;
mod stock;
mod upkeep;
mod web;
