//! A simulated player. Pelánek ("Difficulty Rating of Sudoku Puzzles", 2014) found that people's
//! time depends on how hard the steps are and on how few moves are open at each moment.

use fearless_simd::{Level as Cpu, dispatch};

use super::Outline;
use super::sight::{Homes, Sight};
use crate::deduction::Conclusion;
use crate::geometry::Classic;
use crate::{CellSet, Level, Puzzle};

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
    /// Plays a puzzle that is not beyond the grader.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::along(puzzle, &Outline::new(puzzle.start(), Level::Extreme))
    }

    pub(super) fn along(puzzle: &Puzzle, outline: &Outline<Classic>) -> Self {
        // Dispatched for the sake of the instructions that count bits.
        dispatch!(Cpu::new(), _simd => Self::simulate(puzzle, outline))
    }

    #[inline(always)]
    fn simulate(puzzle: &Puzzle, outline: &Outline<Classic>) -> Self {
        let homes = Homes::of(puzzle.solution());
        let start = Sight::new(puzzle, &homes);
        let mut moments = Vec::with_capacity(start.open.len() * RUNS as usize);
        let mut stuck = [0; 3];
        // A fixed sequence (Knuth's 64-bit linear congruence) stands in for where the eye falls.
        let mut eye = 0_u64;
        for run in 0..RUNS {
            let (mut sight, mut steps) = (start.clone(), outline.steps.iter());
            while !sight.open.is_empty() {
                let (moment, choices) = look(&sight);
                eye = eye.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let glance = ((eye >> 32) * choices.len() as u64) >> 32;
                if let Some(cell) = choices.iter().nth(glance as usize) {
                    // A house that lacks one digit is seen without searching.
                    if !sight.has_full_house() {
                        moments.push(moment);
                    }
                    sight.fill(cell);
                    continue;
                }
                let Some(step) = steps.next() else { break };
                match &step.conclusion {
                    Conclusion::Place(entry) => sight.fill(entry.cell),
                    Conclusion::RuleOut(targets) => sight.eliminate(targets),
                }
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
#[inline(always)]
fn look(sight: &Sight<'_>) -> (Moment, CellSet) {
    let [in_box, in_line, naked] = sight.singles();
    let hidden = in_box | in_line;
    let visible = [in_box.len() as u8, (hidden - in_box).len() as u8, (naked - hidden).len() as u8];
    // A cell that is forced in two ways catches the eye. Without notes, a naked single seldom does.
    let choices = [hidden & naked, hidden].into_iter().find(|cells| !cells.is_empty());
    (Moment { open: sight.open.len() as u8, visible }, choices.unwrap_or(naked))
}
