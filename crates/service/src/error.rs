//! Why a call failed. The reason decides the status code, the retry delay and the logging.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use jiff::Timestamp;
use ninefold_core::GameError;
use ninefold_core::variants::{LayoutError, PlayError, PuzzleError};
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

const DOMAIN: &str = "ninefold";
const RETRY_DELAY: Duration = Duration::from_millis(250);
/// Messages travel in headers, and some quote the caller.
const MESSAGE_CHARACTERS: usize = 300;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

macro_rules! reasons {
    ($($code:ident { $($reason:ident = $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Reason { $($($reason,)*)* }

        impl Reason {
            const fn code_and_name(self) -> (Code, &'static str) {
                match self { $($(Self::$reason => (Code::$code, $name),)*)* }
            }
        }
    };
}

reasons! {
    InvalidArgument {
        InvalidField = "INVALID_FIELD",
        MalformedRequest = "MALFORMED_REQUEST",
        NoSolution = "NO_SOLUTION",
        MultipleSolutions = "MULTIPLE_SOLUTIONS",
        SolverLimit = "SOLVER_LIMIT",
        CellIsGiven = "CELL_IS_GIVEN",
        GivenAltered = "GIVEN_ALTERED",
        WrongNotesMode = "WRONG_NOTES_MODE",
        RequestIdReused = "REQUEST_ID_REUSED",
    }
    NotFound {
        PuzzleNotFound = "PUZZLE_NOT_FOUND",
        DailyNotFound = "DAILY_NOT_FOUND",
        CollectionNotFound = "COLLECTION_NOT_FOUND",
        GameNotFound = "GAME_NOT_FOUND",
    }
    FailedPrecondition {
        PoolExhausted = "POOL_EXHAUSTED",
        VariantNotStocked = "VARIANT_NOT_STOCKED",
        PuzzleRetired = "PUZZLE_RETIRED",
        DailyNotBegun = "DAILY_NOT_BEGUN",
        DailyHasBegun = "DAILY_HAS_BEGUN",
        DailyAlreadyPlayed = "DAILY_ALREADY_PLAYED",
        GameOver = "GAME_OVER",
        NoHintsLeft = "NO_HINTS_LEFT",
    }
    Aborted {
        StaleEtag = "STALE_ETAG",
    }
    Unavailable {
        PoolEmpty = "POOL_EMPTY",
        Overloaded = "OVERLOADED",
        Contended = "CONTENDED",
        DatabaseUnavailable = "DATABASE_UNAVAILABLE",
        DiskFull = "DISK_FULL",
        TimedOut = "TIMED_OUT",
    }
    DeadlineExceeded {
        DeadlineExceeded = "DEADLINE_EXCEEDED",
    }
    Unauthenticated {
        BadToken = "BAD_TOKEN",
    }
    PermissionDenied {
        AdminOnly = "ADMIN_ONLY",
        OriginNotAllowed = "ORIGIN_NOT_ALLOWED",
    }
    ResourceExhausted {
        MessageTooLarge = "MESSAGE_TOO_LARGE",
    }
    Unimplemented {
        Unsupported = "UNSUPPORTED",
    }
    Internal {
        Internal = "INTERNAL",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Error {
    reason: Reason,
    field: Option<String>,
    message: String,
}

impl Error {
    pub(crate) fn new(reason: Reason, message: impl Display) -> Self {
        let message = message.to_string().chars().take(MESSAGE_CHARACTERS).collect();
        Self { reason, field: None, message }
    }

    pub(crate) fn invalid(field: &str, cause: impl Display) -> Self {
        Self::new(Reason::InvalidField, cause).at(field)
    }

    pub(crate) fn required(field: &str) -> Self {
        Self::invalid(field, "it is required")
    }

    /// Logs the cause, and keeps it from the caller.
    pub(crate) fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "a call failed");
        Self::new(Reason::Internal, "the server failed; its log has the cause")
    }

    /// Names the field at fault, or the message that holds the one named so far.
    pub(crate) fn at(self, field: &str) -> Self {
        let field = self.field.map_or_else(|| field.to_owned(), |inner| format!("{field}.{inner}"));
        Self { field: Some(field), ..self }
    }

    /// Names the message that holds the field at fault, if one is.
    pub(crate) fn within(self, message: &str) -> Self {
        if self.field.is_some() { self.at(message) } else { self }
    }

    /// Whether another writer got there first, so that reading again may succeed at once.
    pub(crate) fn is_conflict(&self) -> bool {
        self.reason == Reason::Contended
    }
}

impl From<Error> for Status {
    fn from(Error { reason, field, mut message }: Error) -> Self {
        let (code, name) = reason.code_and_name();
        let mut details = ErrorDetails::with_error_info(name, DOMAIN, HashMap::new());
        if let Some(field) = field {
            details.add_bad_request_violation(&field, &message);
            message = format!("{field}: {message}");
        }
        if code == Code::Unavailable {
            details.set_retry_info(Some(RETRY_DELAY));
        }
        tracing::debug!(reason = name, "a call was refused");
        Self::with_error_details(code, message, details)
    }
}

impl From<ninefold_store::Error> for Error {
    fn from(error: ninefold_store::Error) -> Self {
        use ninefold_store::Error::{Busy, Conflict, Full, Newer, Unavailable};
        let (reason, message) = match error {
            Conflict => return Self::new(Reason::Contended, error),
            Busy => (Reason::Overloaded, "the database is busy"),
            Full => (Reason::DiskFull, "the database's disk is full"),
            Unavailable(_) => (Reason::DatabaseUnavailable, "the database is unavailable"),
            Newer { .. } => (Reason::DatabaseUnavailable, "the database needs a newer server"),
            _ => return Self::internal(error),
        };
        // In an outage every call fails alike, so one line a second tells it all.
        static LAST_LOGGED: AtomicI64 = AtomicI64::new(0);
        let second = Timestamp::now().as_second();
        if LAST_LOGGED.swap(second, Ordering::Relaxed) != second {
            tracing::warn!(%error, "calls are failing");
        }
        Self::new(reason, message)
    }
}

impl From<PuzzleError> for Error {
    fn from(error: PuzzleError) -> Self {
        let reason = match error {
            PuzzleError::MultipleSolutions => Reason::MultipleSolutions,
            PuzzleError::WorkBudget => Reason::SolverLimit,
            _ => Reason::NoSolution,
        };
        Self::new(reason, error).at("givens")
    }
}

impl From<LayoutError> for Error {
    fn from(error: LayoutError) -> Self {
        Self::invalid(if error.is_about_regions() { "regions" } else { "cages" }, error)
    }
}

impl From<PlayError> for Error {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::CellIsGiven(_) => Self::new(Reason::CellIsGiven, error),
            PlayError::GivenAltered(_) => Self::new(Reason::GivenAltered, error).at("board"),
            PlayError::WrongNotesMode => Self::new(Reason::WrongNotesMode, error),
            _ => Self::new(Reason::InvalidField, error),
        }
    }
}

impl From<GameError> for Error {
    fn from(error: GameError) -> Self {
        match error {
            GameError::NoHintsLeft(_) => Self::new(Reason::NoHintsLeft, error),
            _ => Self::new(Reason::GameOver, error),
        }
    }
}
