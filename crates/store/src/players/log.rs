//! The log of what changed each game. It is for people to read: no game is rebuilt from it.
//!
//! An entry is two varints: the milliseconds since the entry before, and
//! `target << 6 | outcome << 4 | action`, where the target is a cell packed with a set of digits.

use jiff::{SignedDuration, Timestamp};
use ninefold_core::Outcome;
use ninefold_core::internal::SmallSet;
use ninefold_core::variants::{Candidate, DigitSet, Move};
use prost::encoding::{decode_varint, encode_varint};

use super::packing::Packing;
use crate::Error;

/// By their stored numbers. Only what changes a game is logged.
const OUTCOMES: [Outcome; 3] = [Outcome::Applied, Outcome::Correct, Outcome::Mistake];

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

/// Appends events that happened together, this long after the last.
pub(super) fn append(packing: Packing, log: &mut Vec<u8>, after: SignedDuration, events: &[Event]) {
    let mut milliseconds = after.as_millis().try_into().unwrap_or(0);
    for event in events {
        encode_varint(std::mem::take(&mut milliseconds), log);
        encode_varint(event.pack(packing), log);
    }
}

/// The entries of a game that began at `time`.
pub(super) fn decode(
    packing: Packing,
    mut log: &[u8],
    mut time: Timestamp,
) -> Result<Vec<LogEntry>, Error> {
    let mut entries = Vec::new();
    while !log.is_empty() {
        let mut next = || {
            let milliseconds = decode_varint(&mut log).ok()?.try_into().ok()?;
            time = time.checked_add(SignedDuration::from_millis(milliseconds)).ok()?;
            let event = Event::unpack(packing, decode_varint(&mut log).ok()?)?;
            Some(LogEntry { number: entries.len() as u32 + 1, time, event })
        };
        let entry = next().ok_or_else(|| Error::damaged("a game's log cannot be read"))?;
        entries.push(entry);
    }
    Ok(entries)
}

impl Event {
    fn pack(self, packing: Packing) -> u64 {
        let (made, outcome) = match self {
            Self::Hint => return 0,
            Self::Life => return 1,
            Self::Move(made, outcome) => (made, outcome),
        };
        let (action, digits) = match made {
            Move::Place(entry) => (2, DigitSet::only(entry.digit)),
            Move::Strike(entry) => (3, DigitSet::only(entry.digit)),
            Move::SetNotes(_, digits) => (4, digits),
            Move::Erase(_) => (5, DigitSet::EMPTY),
            Move::FillNotes => (6, DigitSet::EMPTY),
            Move::Undo => (7, DigitSet::EMPTY),
            Move::Redo => (8, DigitSet::EMPTY),
            Move::Resign => (9, DigitSet::EMPTY),
            other => unreachable!("{other:?} has no number in the log"),
        };
        let outcome = OUTCOMES.iter().position(|&known| known == outcome).unwrap_or(0) as u64;
        packing.with_cell(digits.bits().into(), made.cell()) << 6 | outcome << 4 | action
    }

    fn unpack(packing: Packing, code: u64) -> Option<Self> {
        let (digits, cell) = packing.split_cell(code >> 6)?;
        let digits = packing.digits_of(digits)?;
        let candidate = || Some(Candidate { cell, digit: digits.single()? });
        let made = match code & 15 {
            0 => return Some(Self::Hint),
            1 => return Some(Self::Life),
            2 => Move::Place(candidate()?),
            3 => Move::Strike(candidate()?),
            4 => Move::SetNotes(cell, digits),
            5 => Move::Erase(cell),
            6 => Move::FillNotes,
            7 => Move::Undo,
            8 => Move::Redo,
            9 => Move::Resign,
            _ => return None,
        };
        Some(Self::Move(made, *OUTCOMES.get(code as usize >> 4 & 3)?))
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::variants::Variant;

    use super::*;

    #[test]
    fn every_kind_of_event_reads_back_with_its_time() {
        Variant::ALL.iter().copied().for_each(read_back);
    }

    fn read_back(variant: Variant) {
        let (cell, digit) = (variant.cells().last().unwrap(), variant.digits().last().unwrap());
        let packing = Packing(variant);
        let (entry, notes) =
            (Candidate { cell, digit }, Move::SetNotes(cell, variant.digits().collect()));
        let moves = [
            Move::Place(entry),
            Move::Strike(entry),
            notes,
            Move::Erase(cell),
            Move::FillNotes,
            Move::Undo,
            Move::Redo,
            Move::Resign,
        ];
        let events: Vec<_> = moves
            .iter()
            .flat_map(|&made| OUTCOMES.map(|outcome| Event::Move(made, outcome)))
            .collect();
        let mut log = Vec::new();
        append(packing, &mut log, SignedDuration::from_millis(5), &events);
        append(packing, &mut log, SignedDuration::from_hours(9000), &[Event::Hint, Event::Life]);

        let entries = decode(packing, &log, Timestamp::UNIX_EPOCH).unwrap();
        let found = entries.iter().map(|entry| (entry.event, entry.time.as_millisecond()));
        let later = [Event::Hint, Event::Life].map(|event| (event, 9000 * 3_600_000 + 5));
        assert!(found.eq(events.iter().map(|&event| (event, 5)).chain(later)));
        assert!(decode(packing, &log[..log.len() - 1], Timestamp::UNIX_EPOCH).is_err());
    }
}
