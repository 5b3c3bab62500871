//! Hints of one step, which go by the player's notes and can be applied.

use super::{Candidate, Cell, CellSet, DigitSet, Grid, Hint, Move, PlayError, Puzzle};
use crate::geometry::{CandidateSet, Classic, Geometry};
use crate::hinting::Advice;
use crate::position::Position;
use crate::{NotesMode, classic};

/// A hint of at most one step, with the moves that carry it out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OneStepHint {
    /// What to show.
    pub hint: Hint,
    /// What an Apply button plays. None of them costs a life.
    pub moves: Vec<Move>,
}

impl Puzzle {
    /// The first step of [`Self::hint`] whose removals the notes do not show yet.
    ///
    /// A cell with no notes counts as having all. Notes skip steps and never prove one, because
    /// people write partial notes. Possibilities that lack a cell's right digit are pointed out.
    pub fn one_step_hint(
        &self,
        board: &Grid,
        mode: NotesMode,
        notes: impl Fn(Cell) -> DigitSet,
    ) -> Result<OneStepHint, PlayError> {
        self.check_board(board)?;
        Ok(self.one_step_for_checked(board, mode, &notes))
    }

    pub(crate) fn one_step_for_checked(
        &self,
        board: &Grid,
        mode: NotesMode,
        notes: &dyn Fn(Cell) -> DigitSet,
    ) -> OneStepHint {
        let (wrong, desk) = (self.wrong_cells(board), Desk { puzzle: self, board, notes });
        if !wrong.is_empty() {
            let moves = wrong.iter().map(Move::Erase).collect();
            return OneStepHint { hint: Hint::Mistakes(wrong), moves };
        }
        if let Some(cell) = desk.struck_cell().filter(|_| mode == NotesMode::Possibilities) {
            // All that the board allows comes back, so that the right digit is not given away.
            let moves = vec![Move::SetNotes(cell, desk.candidates().digits_in(cell))];
            return OneStepHint { hint: Hint::Struck(cell), moves };
        }
        match self.to_classic() {
            Some(puzzle) => {
                let board = classic::grid(board);
                desk.first_step(Classic, &board.placed(), puzzle.advise(&board))
            }
            None => desk.first_step(self.layout(), &board.placed(), self.advise(board)),
        }
    }
}

/// What the player has in front of them.
struct Desk<'a> {
    puzzle: &'a Puzzle,
    board: &'a Grid,
    notes: &'a dyn Fn(Cell) -> DigitSet,
}

impl Desk<'_> {
    fn allows(&self, Candidate { cell, digit }: Candidate) -> bool {
        let notes = (self.notes)(cell);
        notes.is_empty() || notes.contains(digit)
    }

    fn struck_cell(&self) -> Option<Cell> {
        let open = |entry: &Candidate| self.board.get(entry.cell).is_none();
        let mut to_come = self.puzzle.solution().entries().filter(open);
        to_come.find(|&entry| !self.allows(entry)).map(|entry| entry.cell)
    }

    /// What the digits on the board leave.
    fn candidates(&self) -> CandidateSet<&super::Layout> {
        *Position::new(self.puzzle.layout(), self.board.placed()).candidates()
    }

    fn first_step<G: Geometry>(
        &self,
        geometry: G,
        placed: &CandidateSet<G>,
        mut advice: Advice<G>,
    ) -> OneStepHint {
        let mut left = self.candidates();
        if let Advice::Steps(run) = &mut advice {
            let first = run.drain(..).find_map(|mut step| {
                let removed = step.eliminations.iter();
                left = left - removed.map(Candidate::from).collect();
                step.eliminations =
                    step.eliminations.iter().filter(|&one| self.allows(one.into())).collect();
                (step.placement().is_some() || !step.eliminations.is_empty()).then_some(step)
            });
            run.extend(first);
        }
        let hint = Hint::of(geometry, placed, &advice);
        let moves = hint.steps().iter().flat_map(|step| {
            let removed: CandidateSet<_> = step.eliminations.iter().copied().collect();
            let cells: CellSet = removed.cells();
            let rewrite = move |cell| {
                let notes = (self.notes)(cell) & self.puzzle.layout().digits();
                let kept = notes - removed.digits_in(cell);
                // No notes would stand for every digit.
                Move::SetNotes(cell, if kept.is_empty() { left.digits_in(cell) } else { kept })
            };
            step.placements.iter().copied().map(Move::Place).chain(cells.iter().map(rewrite))
        });
        OneStepHint { moves: moves.collect(), hint }
    }
}
