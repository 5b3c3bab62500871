//! Puzzles that make a server work hard.

use anyhow::Result;
use ninefold_core::{Level, Puzzle};

/// It has no solution, and the proof takes thousands of guesses.
pub const AWKWARD: &str =
    ".......8................2..........4........9........3.9.23...7.4......8...7...3.";
/// The slowest to explain of 600 generated extreme puzzles.
pub const SLOW_TO_HINT: &str =
    ".4.3...6.8.......5...9..1....4..7..1..1.8.7..9..6..4....5..4...3.......8.2...6.1.";

/// A puzzle's id, and its board at the moment when only a forcing chain helps.
pub fn before_first_forcing_chain(givens: &str) -> Result<(String, String)> {
    let puzzle = Puzzle::new(givens.parse()?)?;
    let (steps, mut board) = (puzzle.explain().steps, *puzzle.givens());
    let easier = steps.iter().take_while(|step| step.technique.level() < Level::Extreme);
    easier.flat_map(|step| &step.placements).for_each(|one| board.set(one.cell, Some(one.digit)));
    Ok((puzzle.id().to_string(), board.to_string()))
}
