//! Between the API's messages and the core's types, for the service, the device library and the
//! command line. It is internal, and may change in any release.

mod analysis;
mod enums;
mod error;
mod hint;
pub mod read;
pub mod write;

pub use self::analysis::analyze;
pub use self::enums::Numbered;
pub use self::error::{Code, Error, Reason, Result};
pub use self::hint::HintRenderer;
