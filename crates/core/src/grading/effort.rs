//! A simulated player. Pelánek ("Difficulty Rating of Sudoku Puzzles", 2014) found that people's
//! time depends on how hard the steps are and on how few moves are open at each moment.

use super::Outline;
use crate::position::Position;
use crate::{Candidate, CellSet, Level, Puzzle, Technique};

/// Solves from start to end, each taking its singles in another order.
pub(super) const RUNS: u64 = 16;

/// What the simulated player met.
#[derive(Clone, Debug)]
pub struct Effort {
    pub(super) moments: Vec<Moment>,
    /// Over the steps of at least medium, hard and expert: the sum of squares of the cells then open.
    pub(super) stuck: [u32; 3],
}

/// The board while the player searches for a single.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub(super) open: u8,
    /// The hidden singles in boxes, the further ones in lines, and the further naked singles.
    pub(super) visible: [u8; 3],
}

impl Effort {
    /// Plays a puzzle whose outline reaches the solution.
    pub fn new(puzzle: &Puzzle, outline: &Outline) -> Self {
        let start = Position::new(puzzle);
        let mut moments = Vec::with_capacity(start.open().len() * RUNS as usize);
        let mut stuck = [0; 3];
        // A fixed sequence (Knuth's 64-bit linear congruence) stands in for where the eye falls.
        let mut eye = 0_u64;
        for run in 0..RUNS {
            let (mut position, mut steps) = (start.clone(), outline.steps.iter());
            while !position.is_solved() {
                let (moment, choices) = look(&position);
                eye = eye.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let glance = eye >> 32;
                if let Some(cell) =
                    choices.iter().nth(((glance * choices.len() as u64) >> 32) as usize)
                {
                    // A house that lacks one digit is seen without searching.
                    if position.singles(Technique::FullHouse).is_empty() {
                        moments.push(moment);
                    }
                    position.place(Candidate { cell, digit: puzzle.solution().get(cell) });
                    continue;
                }
                let Some(step) = steps.next() else { break };
                position.apply(step);
                // Every run gets stuck at the same points.
                for (total, level) in
                    stuck.iter_mut().zip([Level::Medium, Level::Hard, Level::Expert])
                {
                    if run == 0 && step.technique.level() >= level {
                        *total += u32::from(moment.open).pow(2);
                    }
                }
            }
        }
        Self { moments, stuck }
    }
}

/// Counts the singles, and returns the cells that the player would choose from.
fn look(position: &Position) -> (Moment, CellSet) {
    let cells = |technique| position.singles(technique).cells();
    let in_box = cells(Technique::HiddenSingleBox);
    let hidden = in_box | cells(Technique::HiddenSingleLine);
    let naked = cells(Technique::NakedSingle);
    let kinds = [in_box, hidden - in_box, naked - hidden];
    let moment =
        Moment { open: position.open().len() as u8, visible: kinds.map(|cells| cells.len() as u8) };
    // A cell that is forced in two ways catches the eye. Without notes, a naked single seldom does.
    let choices = [hidden & naked, hidden].into_iter().find(|cells| !cells.is_empty());
    (moment, choices.unwrap_or(naked))
}
