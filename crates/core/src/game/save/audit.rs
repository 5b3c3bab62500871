//! What holds for every game that was really played, and so must hold for a loaded one.

use crate::board::{Cell, CellSet, DigitSet, Set};
use crate::game::{Checking, Content, Edit, Game, GameState, HelpCharged, Limit, Snapshot};

type Audit = Result<(), &'static str>;

const fn require(holds: bool, otherwise: &'static str) -> Audit {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Game {
    pub(super) fn audit(&self) -> Audit {
        self.audit_solution()?;
        self.audit_cells()?;
        self.audit_history(&self.now.board.undo)?;
        self.audit_history(&self.now.board.redo)?;
        self.audit_counts()?;
        self.audit_help()
    }

    fn audit_solution(&self) -> Audit {
        let (layout, solution) = (self.layout(), self.puzzle.solution());
        let digits = |cells: CellSet| cells.iter().filter_map(|cell| solution.get(cell));
        let differ = |cells: CellSet| digits(cells).collect::<DigitSet>().len() == cells.len();
        let sum = |cells| digits(cells).map(|digit| u32::from(digit.get())).sum::<u32>();
        let fits = layout.houses().all(|(_, cells)| differ(cells))
            && layout.cages().all(|cage| differ(cage.cells) && sum(cage.cells) == cage.sum)
            && self.puzzle.wrong_cells(self.givens()).is_empty();
        require(fits, "its solution is not the puzzle's")
    }

    fn audit_cells(&self) -> Audit {
        let verdict = self.puzzle.check_board(&self.board()).map_err(|_| "a given is altered")?;
        let mut cells = self.now.board.cells.iter();
        require(cells.all(|content| self.allows(content.notes)), "a cell has no possibility")?;
        require(
            verdict.solved == (self.now.state == GameState::Won),
            "its state is not its board's",
        )?;
        // A mistake is counted when a wrong digit is entered, and never taken back.
        require(verdict.wrong_cells.len() <= self.now.mistakes as usize, "a mistake is not counted")
    }

    /// Follows the undo or the redo steps to their end.
    fn audit_history(&self, edits: &[Edit]) -> Audit {
        let (given, solution) = (self.givens().filled(), self.puzzle.solution());
        let is_right = |cell: Cell, content: Content| content.digit == solution.get(cell);
        let cells = self.layout().variant().cells();
        let mut to_do: CellSet =
            cells.filter(|&at| !is_right(at, self.now.board.get(at))).collect();
        for edit in edits.iter().rev() {
            let mut edited = CellSet::EMPTY;
            for &(cell, content) in edit {
                edited.insert(cell);
                to_do =
                    if is_right(cell, content) { to_do.without(cell) } else { to_do.with(cell) };
                require(self.allows(content.notes), "its history leaves a cell no possibility")?;
            }
            require(!edited.intersects(given), "its history alters a given")?;
            require(
                !edit.is_empty() && edited.len() == edit.len(),
                "its history has a false step",
            )?;
            require(!to_do.is_empty(), "its history leads to the solution")?;
        }
        Ok(())
    }

    fn audit_counts(&self) -> Audit {
        let Snapshot { options, state, board, moves, mistakes, lives_granted, .. } = &self.now;
        // Resigning is allowed past the limit.
        require(
            *moves <= Self::MAX_MOVES + u32::from(*state == GameState::Resigned),
            "it has too many moves",
        )?;
        let steps = board.undo.len() + board.redo.len();
        require(steps <= *moves as usize && mistakes <= moves, "it has too few moves")?;
        let (is_out, is_lost) = (self.lives_left() == Limit::AtMost(0), *state == GameState::Lost);
        let lives_agree = lives_granted <= mistakes
            && options
                .lives
                .count()
                .map_or(*lives_granted == 0, |lives| self.lives_lost() <= lives.get())
            && (is_out == is_lost || *state == GameState::Resigned)
            && (options.checking == Checking::On || options.lives == Limit::Unlimited);
        require(lives_agree, "its lives do not agree with its mistakes")
    }

    fn audit_help(&self) -> Audit {
        let Snapshot { options, moves, help, .. } = &self.now;
        let given = self.givens().filled();
        // Between two moves at most one hint counts, and a move itself counts at most once.
        let counts_agree = self.hints_taken() <= 2 * moves + 1
            && self.hint_limit().map_or(help.granted == 0, |limit| self.hints_taken() <= limit)
            && help.granted <= Self::MAX_MOVES
            && help.revealed.len() <= help.others as usize;
        require(counts_agree, "its hints do not add up")?;
        let fits_checking = match options.checking {
            Checking::On => help.charged == HelpCharged::Nothing && help.shown_wrong.is_empty(),
            Checking::Off => help.hinted.is_empty(),
        };
        let cells_agree = !help.revealed.intersects(given)
            && help.shown_wrong.is_subset(self.puzzle.wrong_cells(&self.board()))
            && help.hinted.iter().all(|&right| given.is_subset(right));
        require(fits_checking && cells_agree, "its hints do not fit its board")
    }
}
