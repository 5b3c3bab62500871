//! A receipt as a row. These rows outnumber all others, so each byte counts. Stored data depends on
//! every table here: add at the end, and never change or reorder.

use ninefold_core::PuzzleId;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{GameId, Method, Receipt, Reply, RequestId};
use crate::Error;
use crate::sql::{Action, Change, Row, RowWrite, change};

static REQUEST: RowWrite = RowWrite::new(
    "requests",
    &["player", "digest", "fingerprint", "created_at", "id", "method", "game", "reply"],
    Action::Insert,
);

/// Each with its letter in `requests`, and its name in `receipts` and in the API.
const METHODS: [(Method, &str, &str); 6] = [
    (Method::FetchPuzzles, "f", "FetchPuzzles"),
    (Method::CreateGame, "c", "CreateGame"),
    (Method::MakeMoves, "m", "MakeMoves"),
    (Method::TakeHint, "h", "TakeHint"),
    (Method::GrantLife, "l", "GrantLife"),
    (Method::GrantHint, "g", "GrantHint"),
];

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
        METHODS[self as usize].2
    }

    fn spelled(text: &str) -> Result<Self, Error> {
        let entry = METHODS.iter().find(|entry| entry.1 == text || entry.2 == text);
        entry.map(|entry| entry.0).ok_or_else(unreadable)
    }
}

impl RequestId {
    /// Its key among one player's requests. The id is stored too, so if two ever share a digest the
    /// second is refused, and never taken for a retry.
    pub(super) fn digest(&self) -> i64 {
        let hash = Sha256::digest(self.as_str());
        i64::from_be_bytes(std::array::from_fn(|index| hash[index]))
    }

    fn pack(&self) -> Vec<u8> {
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
    /// Puzzles are a byte for `with_solutions`, and then 16 for each id.
    fn pack(self) -> Vec<u8> {
        match self {
            Self::Encoded(bytes) => bytes,
            Self::Puzzles { ids, with_solutions } => {
                let ids = ids.into_iter().flat_map(PuzzleId::to_bytes);
                [u8::from(with_solutions)].into_iter().chain(ids).collect()
            }
        }
    }

    fn unpack(method: Method, bytes: &[u8]) -> Option<Self> {
        if method != Method::FetchPuzzles {
            return Some(Self::Encoded(bytes.to_vec()));
        }
        let (&flag, ids) = bytes.split_first()?;
        let (ids, []) = ids.as_chunks() else { return None };
        let ids = ids.iter().copied().map(PuzzleId::from_bytes).collect();
        Some(Self::Puzzles { ids, with_solutions: flag != 0 })
    }
}

impl Receipt {
    pub(super) fn into_change(self, player: i64) -> Change {
        change!(
            REQUEST,
            player,
            self.id.digest(),
            self.fingerprint.to_vec(),
            self.time,
            self.id.pack(),
            METHODS[self.method as usize].1,
            self.game.map(GameId::to_bytes),
            self.reply.pack()
        )
    }

    pub(super) fn of_requests(row: &mut Row<'_>) -> Result<Self, Error> {
        let id = RequestId::unpack(row.blob()?).ok_or_else(unreadable)?;
        let method = Method::spelled(row.text()?)?;
        Ok(Self {
            id,
            method,
            fingerprint: *row.blob()?.first_chunk().ok_or_else(unreadable)?,
            game: row.optional(|row| GameId::from_bytes(row.blob()?).ok_or_else(unreadable))?,
            time: row.time()?,
            reply: Reply::unpack(method, row.blob()?).ok_or_else(unreadable)?,
        })
    }

    /// Format 1 kept more of the same fingerprint, and every reply whole.
    pub(super) fn of_receipts(row: &mut Row<'_>) -> Result<Self, Error> {
        Ok(Self {
            id: row.parse()?,
            method: Method::spelled(row.text()?)?,
            fingerprint: *row.blob()?.first_chunk().ok_or_else(unreadable)?,
            game: row.optional(Row::parse)?,
            time: row.time()?,
            reply: Reply::Encoded(row.blob()?.to_vec()),
        })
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
    fn stored_codes_never_change() {
        assert_eq!("abc".parse::<RequestId>().unwrap().digest() as u64, 0xba78_16bf_8f01_cfea);
        for (method, letter, name) in METHODS {
            assert_eq!((Method::spelled(letter), method.name()), (Ok(method), name));
            assert_eq!(format!("{method:?}"), name);
        }
    }
}
