//! The names of players, requests and games.

use std::{fmt, str::FromStr};

use jiff::Timestamp;
use parking_lot::Mutex;
use uuid::{ContextV7, Uuid};

use crate::sql::{Kind, Parameter, Value};

const MAX_BYTES: usize = 128;

/// Why text cannot name a player or a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidName {
    /// There is no text.
    #[error("it is required")]
    Empty,
    /// It has this many bytes.
    #[error("it has {0} bytes, and the limit is {MAX_BYTES}")]
    TooLong(usize),
    /// PostgreSQL cannot store NUL, and the others do harm in logs and terminals.
    #[error("it has a control character")]
    ControlCharacter,
}

macro_rules! name {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(String);

        impl $name {
            /// The text, exactly as it was given.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = InvalidName;

            fn from_str(text: &str) -> Result<Self, InvalidName> {
                match text.len() {
                    0 => Err(InvalidName::Empty),
                    length if length > MAX_BYTES => Err(InvalidName::TooLong(length)),
                    _ if text.contains(char::is_control) => Err(InvalidName::ControlCharacter),
                    _ => Ok(Self(text.to_owned())),
                }
            }
        }

        impl Parameter for &$name {
            const KIND: Kind = Kind::Text;

            fn into_value(self) -> Value {
                self.as_str().into()
            }
        }
    };
}

name! {
    /// A backend's name for a player.
    PlayerId
}

name! {
    /// A backend's name for one of a player's requests.
    RequestId
}

/// Names a game. Ids sort by the time of their creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(Uuid);

impl GameId {
    pub(crate) fn generate(now: Timestamp) -> Self {
        /// Keeps the ids of one millisecond in order.
        static COUNTER: Mutex<ContextV7> = Mutex::new(ContextV7::new());
        let since = now.as_duration().unsigned_abs();
        let time =
            uuid::Timestamp::from_unix(&*COUNTER.lock(), since.as_secs(), since.subsec_nanos());
        Self(Uuid::new_v7(time))
    }

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        self.0.into()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Uuid::from_slice(bytes).ok().map(Self)
    }
}

impl FromStr for GameId {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, uuid::Error> {
        text.parse().map(Self)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Parameter for GameId {
    const KIND: Kind = Kind::Text;

    fn into_value(self) -> Value {
        self.to_string().into()
    }
}
