//! A receipt as a row. These rows outnumber all others, so each byte counts. Stored data depends on
//! every table here: add at the end, and never change or reorder.

use ninefold_core::PuzzleId;
use uuid::Uuid;

use super::{GameId, Method, PlayerId, Receipt, Reply, RequestId};
use crate::Error;
use crate::sql::{Row, Step, step};

/// Each with its name in the API, and the letter that it has with a whole reply.
const METHODS: [(Method, &str, &str); 6] = [
    (Method::FetchPuzzles, "FetchPuzzles", "F"),
    (Method::CreateGame, "CreateGame", "c"),
    (Method::MakeMoves, "MakeMoves", "m"),
    (Method::TakeHint, "TakeHint", "h"),
    (Method::GrantLife, "GrantLife", "l"),
    (Method::GrantHint, "GrantHint", "g"),
];
/// The letter of [`Reply::Puzzles`], which is a byte for `with_solutions` and then 16 for each id.
const PUZZLES: &str = "f";
/// The letter of [`Reply::Hint`].
const HINT: &str = "H";

/// An id that is a UUID is stored as the number of its spelling here, and its 16 bytes. Any other is
/// stored as its text, which never begins with so low a byte.
const SPELLINGS: [fn(Uuid) -> String; 4] = [
    |uuid| format!("{:x}", uuid.hyphenated()),
    |uuid| format!("{:X}", uuid.hyphenated()),
    |uuid| format!("{:x}", uuid.simple()),
    |uuid| format!("{:X}", uuid.simple()),
];

impl Method {
    /// Its name in the API.
    pub const fn name(self) -> &'static str {
        METHODS[self as usize].1
    }
}

impl RequestId {
    pub(super) fn pack(&self) -> Vec<u8> {
        let as_uuid = Uuid::try_parse(self.as_str()).ok().and_then(|uuid| {
            let spelling = SPELLINGS.iter().position(|spell| spell(uuid) == self.as_str())?;
            Some([&[spelling as u8], &uuid.as_bytes()[..]].concat())
        });
        as_uuid.unwrap_or_else(|| self.as_str().into())
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        match SPELLINGS.get(usize::from(*bytes.first()?)) {
            Some(spell) => spell(Uuid::from_slice(&bytes[1..]).ok()?).parse().ok(),
            None => str::from_utf8(bytes).ok()?.parse().ok(),
        }
    }
}

impl Reply {
    fn pack(self, method: Method) -> (&'static str, Vec<u8>) {
        match self {
            Self::Encoded(bytes) => (METHODS[method as usize].2, bytes),
            Self::Hint(bytes) => (HINT, bytes),
            Self::Puzzles { ids, with_solutions } => {
                let ids = ids.into_iter().flat_map(PuzzleId::to_bytes);
                (PUZZLES, [u8::from(with_solutions)].into_iter().chain(ids).collect())
            }
        }
    }

    fn unpack(letter: &str, bytes: &[u8]) -> Option<(Method, Self)> {
        Some(match letter {
            HINT => (Method::TakeHint, Self::Hint(bytes.to_vec())),
            PUZZLES => {
                let (&flag, ids) = bytes.split_first()?;
                let (ids, []) = ids.as_chunks() else { return None };
                let ids = ids.iter().copied().map(PuzzleId::from_bytes).collect();
                (Method::FetchPuzzles, Self::Puzzles { ids, with_solutions: flag != 0 })
            }
            _ => (METHODS.iter().find(|entry| entry.2 == letter)?.0, Self::Encoded(bytes.to_vec())),
        })
    }
}

impl Receipt {
    pub(super) fn into_step(self, player: &PlayerId) -> Step {
        let (letter, reply) = self.reply.pack(self.method);
        let (fingerprint, game) =
            (self.fingerprint.map(Vec::from), self.game.map(GameId::to_bytes));
        step!(NEW_REQUEST, player, self.id.pack(), letter, fingerprint, game, self.time, reply)
    }

    pub(super) fn decode(row: &mut Row<'_>) -> Result<Self, Error> {
        let (id, letter) = (RequestId::unpack(row.blob()?).ok_or_else(unreadable)?, row.text()?);
        let fingerprint = row.optional(|row| row.blob()?.try_into().map_err(|_| unreadable()))?;
        let game = row.optional(|row| GameId::from_bytes(row.blob()?).ok_or_else(unreadable))?;
        let time = row.time()?;
        let (method, reply) = Reply::unpack(letter, row.blob()?).ok_or_else(unreadable)?;
        Ok(Self { id, method, fingerprint, game, time, reply })
    }
}

fn unreadable() -> Error {
    Error::damaged("the record of a request cannot be read")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_comes_back_as_it_was_spelled_and_a_uuid_takes_17_bytes() {
        for (text, length) in [
            ("0193a2ac-a7b9-72e1-980d-6c658e6455a2", 17),
            ("0193A2AC-A7B9-72E1-980D-6C658E6455A2", 17),
            ("0193a2aca7b972e1980d6c658e6455a2", 17),
            ("0193A2ACA7B972E1980D6C658E6455A2", 17),
            ("0193A2AC-a7b9-72e1-980d-6c658e6455a2", 36),
            ("{0193a2ac-a7b9-72e1-980d-6c658e6455a2}", 38),
            (" seventeen bytes.", 17),
            ("é", 2),
        ] {
            let id: RequestId = text.parse().unwrap();
            assert_eq!((id.pack().len(), RequestId::unpack(&id.pack())), (length, Some(id)));
        }
    }

    #[test]
    fn each_method_has_its_name_and_its_own_letter() {
        for (method, name, _) in METHODS {
            let reply = Reply::Encoded(vec![1]);
            let (letter, bytes) = reply.clone().pack(method);
            assert_eq!(Reply::unpack(letter, &bytes), Some((method, reply)));
            assert_eq!((method.name(), &*format!("{method:?}")), (name, name));
        }
    }
}
