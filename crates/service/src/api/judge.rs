//! Judging play and puzzles, with nothing stored.

use ninefold_core::{Grid, Puzzle, PuzzleError};
use ninefold_proto::v1;

use super::Api;
use crate::error::{Error, Result};
use crate::wire::{read, write};

/// An ordinary puzzle is proven within this many guesses, sooner than a thread could take it over.
const QUICK_GUESSES: u64 = 16;

/// Which puzzle a request is about.
enum Source {
    Pool(String),
    Givens(String),
}

/// Reads the `puzzle` of a request, for which prost makes a type per message.
macro_rules! source {
    ($message:ident, $puzzle:expr) => {
        match $puzzle {
            Some(v1::$message::Puzzle::PuzzleId(id)) => Source::Pool(id),
            Some(v1::$message::Puzzle::Givens(givens)) => Source::Givens(givens),
            _ => return Err(Error::invalid("puzzle_id", "it or givens is required")),
        }
    };
}

impl Api {
    pub(super) async fn check_move(
        &self,
        request: v1::CheckMoveRequest,
    ) -> Result<v1::CheckMoveResponse> {
        let entry = read::candidate(request.row, request.column, request.digit)?;
        let board = read::optional("board", &request.board)?;
        let puzzle = self.puzzle(source!(check_move_request, request.puzzle)).await?;
        let board = board.unwrap_or(*puzzle.givens());
        let check = puzzle.check_move(&board, entry)?;
        let conflicts = write::cells(check.conflicts);
        Ok(v1::CheckMoveResponse { correct: check.correct, conflicts, solved: check.solved })
    }

    pub(super) async fn check_board(
        &self,
        request: v1::CheckBoardRequest,
    ) -> Result<v1::CheckBoardResponse> {
        let board = read::required("board", &request.board)?;
        let puzzle = self.puzzle(source!(check_board_request, request.puzzle)).await?;
        let check = puzzle.check_board(&board)?;
        let wrong_cells = write::cells(check.wrong_cells);
        Ok(v1::CheckBoardResponse { wrong_cells, solved: check.solved })
    }

    pub(super) async fn get_hint(
        &self,
        request: v1::GetHintRequest,
    ) -> Result<v1::GetHintResponse> {
        let detail = read::detail(request.detail)?;
        let board: Option<Grid> = read::optional("board", &request.board)?;
        let hint = move |puzzle: Puzzle| {
            move || Ok(write::hint(&puzzle.hint(&board.unwrap_or(*puzzle.givens()))?, detail))
        };
        let hint = match source!(get_hint_request, request.puzzle) {
            Source::Pool(id) => {
                let entry = self.entry(&id).await?;
                self.hint_work(entry.grade.level, entry.id, hint(entry.puzzle()?)).await?
            }
            outside @ Source::Givens(_) => {
                let puzzle = self.puzzle(outside).await?;
                self.analysis_workers.run(*puzzle.givens(), hint(puzzle)).await?
            }
        };
        Ok(v1::GetHintResponse { hint: Some(hint) })
    }

    pub(super) async fn analyze_puzzle(
        &self,
        request: v1::AnalyzePuzzleRequest,
    ) -> Result<v1::AnalyzePuzzleResponse> {
        let givens = read::required("givens", &request.givens)?;
        self.analysis_workers.run(givens, move || Ok(analyze(givens, request.include_steps))).await
    }

    async fn puzzle(&self, source: Source) -> Result<Puzzle> {
        match source {
            Source::Pool(id) => Ok(self.entry(&id).await?.puzzle()?),
            Source::Givens(text) => {
                let givens = read::required("givens", &text)?;
                match Puzzle::new_within(givens, QUICK_GUESSES) {
                    Some(verdict) => Ok(verdict?),
                    // A grid that is built to be awkward takes milliseconds to solve.
                    None => {
                        self.solving_workers.run(givens, move || Ok(Puzzle::new(givens)?)).await
                    }
                }
            }
        }
    }
}

fn analyze(givens: Grid, include_steps: bool) -> v1::AnalyzePuzzleResponse {
    let verdict = |solutions: v1::Solutions| v1::AnalyzePuzzleResponse {
        solutions: solutions.into(),
        ..Default::default()
    };
    match Puzzle::new(givens) {
        Err(PuzzleError::MultipleSolutions) => verdict(v1::Solutions::Multiple),
        Err(_) => verdict(v1::Solutions::None),
        Ok(puzzle) => {
            let steps = if include_steps { puzzle.explain().steps } else { Vec::new() };
            v1::AnalyzePuzzleResponse {
                solution: puzzle.solution().to_string(),
                grade: Some(write::grade(&puzzle.grade())),
                steps: steps.iter().map(write::step).collect(),
                ..verdict(v1::Solutions::Unique)
            }
        }
    }
}
