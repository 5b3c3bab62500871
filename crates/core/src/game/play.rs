//! How each move changes a game.

use super::{
    Content, Edit, Game, GameState, InvalidMove, Limit, Move, MoveResult, NotesMode, Outcome,
};
use crate::position::Position;
use crate::variants::{Candidate, Cell, DigitSet, PlayError};

impl Game {
    /// Makes the moves in order, or none of them if one is invalid.
    ///
    /// Validity never depends on play, or an error would tell for free whether a guess was right.
    pub fn play(&mut self, moves: &[Move]) -> Result<Vec<MoveResult>, InvalidMove> {
        for (index, &next) in moves.iter().enumerate() {
            self.validate(next).map_err(|cause| InvalidMove { index, cause })?;
        }
        Ok(moves.iter().map(|&next| self.make(next)).collect())
    }

    fn validate(&self, next: Move) -> Result<(), PlayError> {
        let digits = match next {
            Move::Place(candidate) | Move::Strike(candidate) => DigitSet::only(candidate.digit),
            Move::SetNotes(_, digits) => digits,
            _ => DigitSet::EMPTY,
        };
        next.cell().map_or(Ok(()), |cell| self.puzzle.require_open(cell, digits))?;
        match next {
            Move::Strike(_) if !self.keeps_possibilities() => Err(PlayError::WrongNotesMode),
            _ => Ok(()),
        }
    }

    fn make(&mut self, next: Move) -> MoveResult {
        let result = match next {
            Move::Resign => self.resign().into(),
            _ if self.now.state != GameState::Active => Outcome::GameOver.into(),
            _ if self.now.moves >= Self::MAX_MOVES => Outcome::MoveLimit.into(),
            Move::Place(entry) => self.enter(entry),
            Move::Strike(candidate) => self.strike(candidate),
            Move::Erase(cell) => {
                self.write(vec![(cell, Content { digit: None, ..self.now.sheet.get(cell) })]).into()
            }
            Move::SetNotes(cell, notes) => self.set_notes(cell, notes).into(),
            Move::FillNotes => self.fill_notes().into(),
            Move::Undo => match self.now.sheet.undo() {
                Some(replaced) => self.restored(&replaced),
                None => Outcome::NothingToUndo.into(),
            },
            Move::Redo => match self.now.sheet.redo() {
                Some(replaced) => self.restored(&replaced),
                None => Outcome::NothingToRedo.into(),
            },
        };
        self.now.moves += u32::from(result.outcome.changed_game());
        result
    }

    fn resign(&mut self) -> Outcome {
        if !matches!(self.now.state, GameState::Active | GameState::Lost) {
            return Outcome::GameOver;
        }
        self.now.state = GameState::Resigned;
        Outcome::Applied
    }

    /// The one place where a digit is judged and a life is lost.
    fn enter(&mut self, entry: Candidate) -> MoveResult {
        let conflicts = self.layout().conflicts(&self.board(), entry);
        let before = self.now.sheet.get(entry.cell);
        if before.digit == Some(entry.digit) {
            return MoveResult { outcome: Outcome::Unchanged, conflicts };
        }
        let is_right = self.puzzle.is_right(entry);
        let mut edit = vec![(entry.cell, Content { digit: Some(entry.digit), ..before })];
        if is_right && self.now.options.tidy_notes {
            edit.extend(self.tidied_peers(entry));
        }
        self.now.sheet.write(edit);
        self.now.mistakes += u32::from(!is_right);
        if self.lives_left() == Limit::AtMost(0) {
            self.now.state = GameState::Lost;
        } else if self.board() == *self.puzzle.solution() {
            self.now.state = GameState::Won;
        }
        MoveResult {
            outcome: if is_right { Outcome::Correct } else { Outcome::Mistake },
            conflicts,
        }
    }

    fn tidied_peers(&self, entry: Candidate) -> impl Iterator<Item = (Cell, Content)> {
        self.layout().peers(entry.cell).iter().filter_map(move |peer| {
            let Content { digit, notes } = self.now.sheet.get(peer);
            let notes = notes.without(entry.digit);
            (digit.is_none() && self.allows(notes)).then_some((peer, Content { digit, notes }))
        })
    }

    fn strike(&mut self, Candidate { cell, digit }: Candidate) -> MoveResult {
        let notes = self.notes(cell);
        match notes.without(digit).single() {
            // The struck digit stays under the entry, so that erasing it leaves a choice.
            Some(last) if notes.contains(digit) => self.enter(Candidate { cell, digit: last }),
            _ => self.set_notes(cell, notes.without(digit)).into(),
        }
    }

    fn set_notes(&mut self, cell: Cell, notes: DigitSet) -> Outcome {
        if self.now.sheet.get(cell).digit.is_some() {
            Outcome::CellFilled
        } else if !self.allows(notes) {
            Outcome::LastPossibility
        } else {
            self.write(vec![(cell, Content { digit: None, notes })])
        }
    }

    fn fill_notes(&mut self) -> Outcome {
        let board = self.board();
        let position = Position::new(
            self.layout(),
            board.keeping(board.filled() - self.wrong_cells()).placed(),
        );
        let content = |cell| Content { digit: None, notes: position.digits(cell) };
        let empty = self.layout().variant().cells().filter(|&cell| board.get(cell).is_none());
        self.write(empty.map(|cell| (cell, content(cell))).collect())
    }

    fn write(&mut self, edit: Edit) -> Outcome {
        if self.now.sheet.write(edit) { Outcome::Applied } else { Outcome::Unchanged }
    }

    /// After undo or redo. A digit that comes back was judged when it was first entered.
    fn restored(&self, replaced: &Edit) -> MoveResult {
        let board = self.board();
        let entry = replaced
            .first()
            .and_then(|&(cell, _)| board.get(cell).map(|digit| Candidate { cell, digit }));
        let conflicts =
            entry.map(|entry| self.layout().conflicts(&board, entry)).unwrap_or_default();
        MoveResult { outcome: Outcome::Applied, conflicts }
    }

    fn allows(&self, notes: DigitSet) -> bool {
        !(notes.is_empty() && self.keeps_possibilities())
    }

    fn keeps_possibilities(&self) -> bool {
        self.now.options.notes_mode == NotesMode::Possibilities
    }
}
