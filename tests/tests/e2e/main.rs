//! End-to-end tests: the built programs, real sockets and real databases.
#![allow(clippy::unwrap_used)]

#[macro_use]
mod support;

mod access;
mod balancers;
mod batches;
mod checking;
mod cli;
mod clocks;
mod content;
mod dailies;
mod databases;
mod device;
mod faults;
mod feed;
mod games;
mod hints;
mod history;
mod hosted;
mod isolation;
mod merging;
mod migration;
mod offline;
mod operations;
mod puzzles;
mod records;
mod releases;
mod repeats;
mod retries;
mod stock;
mod tables;
mod timing;
mod upkeep;
mod variants;
mod web;
