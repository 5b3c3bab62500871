//! A puzzle from a seed.

use ninefold_core::Level;
use ninefold_generator::{Cancel, Recipe};
use ninefold_proto::device::v1::GeneratePuzzle;
use ninefold_proto::v1;
use ninefold_wire::{Error, Numbered, Reason, Result, read, write};

const DEFAULT_ATTEMPTS: u32 = 10_000;
const MAX_ATTEMPTS: u32 = 1_000_000;

pub(crate) fn puzzle(request: &GeneratePuzzle) -> Result<v1::Puzzle> {
    let (variant, level) =
        (read::variant(request.variant)?, Level::required("level", request.level)?);
    let recipe = Recipe::new(level, request.seed)
        .with_variant(variant)
        .map_err(|cause| Error::invalid("level", cause))?;
    let attempts = match read::natural("max_attempts", request.max_attempts)? {
        0 => DEFAULT_ATTEMPTS,
        attempts @ ..=MAX_ATTEMPTS => attempts,
        _ => return Err(Error::invalid("max_attempts", format!("the limit is {MAX_ATTEMPTS}"))),
    };
    let made = recipe.puzzle(0, &Cancel::new().with_budget(attempts.into())).ok_or_else(|| {
        let cause = format!("{attempts} attempts made no puzzle; allow more, or try another seed");
        Error::new(Reason::BudgetSpent, cause)
    })?;
    let puzzle = write::ungraded(made.puzzle.layout(), made.puzzle.givens(), None);
    Ok(v1::Puzzle { grade: Some(write::grade(&made.grade)), ..puzzle })
}
