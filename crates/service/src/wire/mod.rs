//! Between protobuf's messages and the core's types.

pub(crate) mod board;
pub(crate) mod enums;
pub(crate) mod hint;
pub(crate) mod paging;
pub(crate) mod read;
pub(crate) mod records;
pub(crate) mod write;
