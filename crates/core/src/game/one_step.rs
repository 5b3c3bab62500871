//! Hints of one step, which go by the player's notes and can be applied.

use super::{Move, NotesMode};
use crate::board::{Candidate, Cell, CellSet, DigitSet, Grid};
use crate::engine::advice::{Advice, advise};
use crate::engine::geometry::{CandidateSet, Geometry, with_geometry};
use crate::engine::position::Position;
use crate::hint::Hint;
use crate::layout::Layout;
use crate::puzzle::{PlayError, Puzzle};

/// A hint of at most one step, with the moves that carry it out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OneStepHint {
    /// What to show.
    pub hint: Hint,
    /// What an Apply button plays. None of them costs a life.
    pub moves: Vec<Move>,
    /// How many steps the notes showed already.
    pub(super) skipped: u32,
    /// With `skipped`, these cells' notes are all that it depends on.
    pub(super) noted: CellSet,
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
        Ok(self.one_step_for_checked(board, mode, &notes, 0))
    }

    /// The first `skip` steps are passed over, whatever the notes are.
    pub(super) fn one_step_for_checked(
        &self,
        board: &Grid,
        mode: NotesMode,
        notes: &dyn Fn(Cell) -> DigitSet,
        skip: u32,
    ) -> OneStepHint {
        let (wrong, view) = (self.wrong_cells(board), PlayerView { puzzle: self, board, notes });
        if !wrong.is_empty() {
            let moves = wrong.iter().map(Move::Erase).collect();
            return OneStepHint {
                hint: Hint::Mistakes(wrong),
                moves,
                skipped: 0,
                noted: CellSet::EMPTY,
            };
        }
        if let Some(cell) = view.struck_cell().filter(|_| mode == NotesMode::Possibilities) {
            // All that the board allows comes back, so that the right digit is not given away.
            let moves = vec![Move::SetNotes(cell, view.candidates().digits_in(cell))];
            return OneStepHint {
                hint: Hint::Struck(cell),
                moves,
                skipped: 0,
                noted: CellSet::from_iter([cell]),
            };
        }
        with_geometry!(self.layout(), |geometry| view.first_step(geometry, skip))
    }
}

/// The board and the notes, as the player sees them.
struct PlayerView<'a> {
    puzzle: &'a Puzzle,
    board: &'a Grid,
    notes: &'a dyn Fn(Cell) -> DigitSet,
}

impl PlayerView<'_> {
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
    fn candidates(&self) -> CandidateSet<&Layout> {
        *Position::of_grid(self.puzzle.layout(), self.board).candidates()
    }

    fn first_step<G: Geometry>(&self, geometry: G, skip: u32) -> OneStepHint {
        let mut advice = advise(geometry, self.puzzle.givens(), self.puzzle.solution(), self.board);
        let (mut left, mut skipped, mut noted) = (self.candidates(), 0, CellSet::EMPTY);
        if let Advice::Steps(run) = &mut advice {
            let first = run.drain(..).zip(0..).find_map(|(mut step, index)| {
                let removed: CandidateSet<_> =
                    step.eliminations.iter().map(Candidate::from).collect();
                (left, skipped, noted) = (left - removed, index, removed.cells());
                step.eliminations =
                    step.eliminations.iter().filter(|&one| self.allows(one.into())).collect();
                let is_new = step.placement().is_some() || !step.eliminations.is_empty();
                (is_new && index >= skip).then_some(step)
            });
            run.extend(first);
        }
        let hint = Hint::of(geometry, self.board, &advice);
        let moves = hint.steps().iter().flat_map(|step| {
            let removed: CandidateSet<_> = step.eliminations.iter().copied().collect();
            let cells: CellSet = removed.cells();
            let rewrite = move |cell| {
                let notes = (self.notes)(cell) & self.puzzle.layout().digits();
                let kept = notes - removed.digits_in(cell);
                // Empty notes would mean that every digit is possible.
                Move::SetNotes(cell, if kept.is_empty() { left.digits_in(cell) } else { kept })
            };
            step.placements.iter().copied().map(Move::Place).chain(cells.iter().map(rewrite))
        });
        OneStepHint { moves: moves.collect(), hint, skipped, noted }
    }
}
