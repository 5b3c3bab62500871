//! Guessing, where propagation is stuck.
//!
//! A contradiction can hide in a few cells, and guessing elsewhere first repeats its refutation for
//! every way to fill the rest. So cells are blamed for the contradictions that they meet, and the
//! next guess goes where there is most blame for each candidate, as in Boussemart's dom/wdeg.

use super::propagate::{Contradiction, State, is_single};
use crate::board::{Cell, bits, each_bit};
use crate::layout::Layout;

/// The blame for one contradiction.
const CONTRADICTION: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// Every possibility was tried.
    Exhausted,
    /// The caller had seen enough solutions.
    Stopped,
    OutOfGuesses,
}

pub(super) struct Search<'a> {
    layout: &'a Layout,
    guesses_left: u64,
    blame: [usize; Cell::INDICES],
    below: Option<&'a mut dyn FnMut(usize) -> usize>,
}

impl<'a> Search<'a> {
    pub(super) fn new(layout: &'a Layout, guesses: u64) -> Self {
        let mut blame = [CONTRADICTION; Cell::INDICES];
        // A guess in a short sum rules out the most.
        for sum in &layout.constraints().sums {
            sum.cells
                .iter()
                .for_each(|cell| blame[cell.index()] += 4 * CONTRADICTION / sum.cells.len().pow(2));
        }
        Self { layout, guesses_left: guesses, blame, below: None }
    }

    /// Tries digits in random order. `below(n)` gives a uniform number less than `n`.
    pub(super) fn at_random(self, below: &'a mut dyn FnMut(usize) -> usize) -> Self {
        Self { below: Some(below), ..self }
    }

    /// Shows `is_enough` each solution until it says so.
    pub(super) fn run(
        &mut self,
        mut state: State,
        is_enough: &mut dyn FnMut(&State) -> bool,
    ) -> End {
        loop {
            let Some((cell, digit)) = self.choose(&state) else {
                return if is_enough(&state) { End::Stopped } else { End::Exhausted };
            };
            let Some(left) = self.guesses_left.checked_sub(1) else { return End::OutOfGuesses };
            self.guesses_left = left;

            let mut guessed = state;
            if self.holds(&mut guessed, cell, digit) {
                match self.run(guessed, is_enough) {
                    End::Exhausted => {}
                    end => return end,
                }
            }
            if !self.holds(&mut state, cell, !digit) {
                return End::Exhausted;
            }
        }
    }

    /// An unsolved cell, and the bit of one of its digits.
    fn choose(&mut self, state: &State) -> Option<(Cell, u16)> {
        let (mut best, mut most, mut fewest) = (None, 0, 1);
        for &cell in &self.layout.constraints().cells {
            let digits = state.0[cell.index()];
            let (blame, count) = (self.blame[cell.index()], bits(digits));
            if !is_single(digits) && blame * fewest > most * count {
                (best, most, fewest) = (Some(cell), blame, count);
            }
        }
        let digits = state.0[best?.index()];
        let skipped = self.below.as_mut().map_or(0, |below| below(bits(digits)));
        Some((best?, 1 << each_bit(digits).nth(skipped)?))
    }

    fn holds(&mut self, state: &mut State, cell: Cell, digits: u16) -> bool {
        let Err(Contradiction(shown_in)) = state.restrict(self.layout, cell, digits) else {
            return true;
        };
        self.blame[cell.index()] += CONTRADICTION;
        self.blame[shown_in.index()] += CONTRADICTION;
        false
    }
}
