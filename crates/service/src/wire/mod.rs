//! Between protobuf's messages and the store's types. `ninefold-wire` has the core's.

pub(crate) mod adjustments;
pub(crate) mod paging;
pub(crate) mod read;
pub(crate) mod records;
pub(crate) mod write;
