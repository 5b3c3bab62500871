//! From effort to seconds.

use super::effort::{Effort, RUNS};

/// The coefficients that turn an [`Effort`] into seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeModel {
    /// Seconds for the square root of one unit of work, which is looking over one open cell.
    pub pace: f64,
    /// How easily a hidden single in a line and a naked single are seen, where a hidden single in
    /// a box is 1.
    pub salience: [f64; 2],
    /// The work for each open cell of a step of at least medium, hard and expert. They add up.
    pub stuck: [f64; 3],
}

impl TimeModel {
    /// What `make fit` prints, at the pace of Cloud Sudoku's players.
    pub const FITTED: Self =
        Self { pace: 20.482, salience: [0.234, 0.171], stuck: [1.225, 18.869, 6.126] };

    /// A typical player's time. The arithmetic is exactly rounded, so every machine agrees.
    pub fn seconds(&self, effort: &Effort) -> f64 {
        let [in_line, naked] = self.salience;
        let mut searching = [0.0; RUNS];
        for turn in &effort.turns {
            for (run, work) in searching.iter_mut().enumerate() {
                let [in_boxes, in_lines, in_cells] =
                    turn.visible.map(|counts| f64::from(counts[run]));
                *work +=
                    f64::from(turn.open[run]) / (in_boxes + in_line * in_lines + naked * in_cells);
            }
        }
        // Further steps of a level cost less than the first: the notes are already written.
        let stuck = self
            .stuck
            .iter()
            .zip(effort.stuck)
            .map(|(work, squares)| work * f64::from(squares).sqrt());
        self.pace * (searching.iter().sum::<f64>() / RUNS as f64 + stuck.sum::<f64>()).sqrt()
    }
}
