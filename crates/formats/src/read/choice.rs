//! Which of a record's grids is its puzzle.

use super::symbols::Cells;
use crate::error::Cause;

const SOLUTION_WORDS: [&str; 7] =
    ["solution", "answer", "solved", "lösung", "solución", "soluzione", "解答"];

/// The one unsolved grid, or else a full one. `None` if there is no grid, whole or damaged.
pub(super) fn puzzle_among(
    grids: impl IntoIterator<Item = Result<Cells, Cause>>,
) -> Option<Result<Cells, Cause>> {
    let (mut unsolved, mut full, mut fault) = (Vec::new(), None, None);
    for grid in grids {
        match grid {
            Ok(cells) if cells.is_full() => full = full.or(Some(cells)),
            Ok(cells) => unsolved.push(cells),
            Err(cause) => fault = fault.or(Some(cause)),
        }
    }
    unsolved.dedup();
    match (unsolved.pop(), fault) {
        // What is whole may be the solution or the player's board, beside a damaged puzzle.
        (None, Some(cause)) | (_, Some(cause @ (Cause::LostZeros(_) | Cause::Cells(75..=87)))) => {
            Some(Err(cause))
        }
        (Some(_), _) if !unsolved.is_empty() => Some(Err(Cause::Several)),
        (puzzle, _) => puzzle.or(full).map(Ok),
    }
}

/// Whether a key, a column, an element or a title is that of a solution.
pub(super) fn names_a_solution(name: &str) -> bool {
    let name = name.to_lowercase();
    SOLUTION_WORDS.iter().any(|word| name.contains(word)) && !name.contains("unsolved")
}
