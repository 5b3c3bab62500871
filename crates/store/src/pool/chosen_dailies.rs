//! Dailies that an editor chooses.

use jiff::civil::Date;
use ninefold_core::PuzzleId;

use super::{NewPuzzle, PoolPuzzle, PoolRefusal};
use crate::sql::sql;
use crate::{Error, Store, retry_conflicts};

/// What came of choosing a daily.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChosenDaily {
    /// Whether players may have seen the puzzle.
    pub was_shelved: bool,
    /// The puzzle that had the date, and is now retired.
    pub displaced: Option<PuzzleId>,
    /// The date that the puzzle had, which now has no daily.
    pub vacated: Option<Date>,
}

impl Store {
    /// Makes a puzzle its shelf's daily for a date.
    pub async fn set_daily(
        &self,
        puzzle: &NewPuzzle,
        date: Date,
    ) -> Result<Result<ChosenDaily, PoolRefusal>, Error> {
        let attempt = || async {
            let base = self.current_revision().await?;
            let (revision, begun) = (base.number + 1, self.latest_settled_date());
            let before = self.pool().get(puzzle.id());
            let was_collected = before.as_ref().is_some_and(|entry| entry.has_left_collection);
            let vacated = match before {
                _ if date <= begun => return Ok(Err(PoolRefusal::HasBegun(date))),
                Some(PoolPuzzle { date: Some(own), .. }) if own <= begun => {
                    return Ok(Err(PoolRefusal::IsDaily(0, own)));
                }
                Some(PoolPuzzle { in_collection: true, .. }) => {
                    return Ok(Err(PoolRefusal::InCollection));
                }
                _ => before.and_then(|entry| entry.date).filter(|&own| own != date),
            };
            let displaced = self.pool().daily(puzzle.shelf(), date).map(|entry| entry.id);
            let (mut statements, shelved) = self.admit(&[puzzle], revision).await?;
            statements.extend([
                sql!(
                    "UPDATE puzzles SET day = NULL, retired = 1, revision = ?3 WHERE day = ?1 AND level = ?2",
                    date.to_string(),
                    puzzle.shelf().to_string(),
                    revision
                ),
                sql!(
                    "UPDATE puzzles SET day = ?2, retired = 0, revision = ?3 WHERE id = ?1",
                    puzzle.id().to_string(),
                    date.to_string(),
                    revision
                ),
            ]);
            self.commit_revision(base, revision, statements).await?;
            let displaced = displaced.filter(|&id| id != puzzle.id());
            Ok(Ok(ChosenDaily {
                was_shelved: was_collected || !shelved.is_empty(),
                displaced,
                vacated,
            }))
        };
        retry_conflicts(|error| *error == Error::Conflict, attempt).await
    }
}
