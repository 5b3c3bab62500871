//! The log of what changed each game. It is for people to read: no game is rebuilt from it.

use jiff::Timestamp;
use ninefold_core::{Candidate, Cell, DigitSet, Move, Outcome};

use super::GameId;
use crate::codes::{OUTCOMES, cell_at, digit_bits, digits_of};
use crate::sql::{Row, Statement, sql};
use crate::{Error, Store};

/// Something that changed a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The player moved.
    Move(Move, Outcome),
    /// A hint was counted.
    Hint,
    /// A life was added.
    Life,
}

/// An event, in its place in a game's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogEntry {
    /// From 1.
    pub number: u32,
    /// When it was applied.
    pub time: Timestamp,
    /// What happened.
    pub event: Event,
}

impl Event {
    pub(super) fn insert(self, game: GameId, number: u32, time: Timestamp) -> Statement {
        let (action, digits) = match self {
            Self::Move(Move::Place(entry), _) => ("place", Some(DigitSet::only(entry.digit))),
            Self::Move(Move::Strike(entry), _) => ("strike", Some(DigitSet::only(entry.digit))),
            Self::Move(Move::SetNotes(_, digits), _) => ("set-notes", Some(digits)),
            Self::Move(Move::Erase(_), _) => ("erase", None),
            Self::Move(Move::FillNotes, _) => ("fill-notes", None),
            Self::Move(Move::Undo, _) => ("undo", None),
            Self::Move(Move::Redo, _) => ("redo", None),
            Self::Move(Move::Resign, _) => ("resign", None),
            Self::Move(other, _) => unreachable!("{other:?} has no name in the log"),
            Self::Hint => ("hint", None),
            Self::Life => ("life", None),
        };
        let (cell, outcome) = match self {
            Self::Move(action, outcome) => (action.cell(), OUTCOMES.name(outcome)),
            Self::Hint | Self::Life => (None, None),
        };
        sql!(
            "INSERT INTO moves (game, number, made_at, action, cell, digits, outcome)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            game,
            number,
            time,
            action,
            cell.map(|cell| cell.index() as u8),
            digits.map(digit_bits),
            outcome
        )
    }

    fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        let action = row.text()?;
        let cell = row.optional(Row::int)?.and_then(cell_at);
        let digits = digits_of(row.optional(Row::int)?.unwrap_or(0));
        let event = match (action, row.optional(|row| OUTCOMES.value(row.text()?))?) {
            ("hint", None) => Some(Self::Hint),
            ("life", None) => Some(Self::Life),
            (_, Some(outcome)) => {
                named_move(action, cell, digits).map(|one| Self::Move(one, outcome))
            }
            _ => None,
        };
        event.ok_or_else(|| Error::damaged(format!("a logged {action:?} cannot be read")))
    }
}

fn named_move(action: &str, cell: Option<Cell>, digits: DigitSet) -> Option<Move> {
    let candidate = || Some(Candidate { cell: cell?, digit: digits.single()? });
    Some(match action {
        "place" => Move::Place(candidate()?),
        "strike" => Move::Strike(candidate()?),
        "set-notes" => Move::SetNotes(cell?, digits),
        "erase" => Move::Erase(cell?),
        "fill-notes" => Move::FillNotes,
        "undo" => Move::Undo,
        "redo" => Move::Redo,
        "resign" => Move::Resign,
        _ => return None,
    })
}

impl Store {
    /// A game's log, from the entry after this number.
    pub async fn log(&self, game: GameId, after: u32, limit: u32) -> Result<Vec<LogEntry>, Error> {
        let select = sql!(
            "SELECT number, made_at, action, cell, digits, outcome FROM moves
             WHERE game = ?1 AND number > ?2 ORDER BY number LIMIT ?3",
            game,
            after,
            limit
        );
        let decode = |row: &mut Row<'_>| {
            Ok(LogEntry { number: row.int()?, time: row.time()?, event: Event::decode(row)? })
        };
        self.database.read(select, decode).await
    }
}
