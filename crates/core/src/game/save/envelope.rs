//! What is around a save: three bytes that say what it is, its format's number, and at the end the
//! first 8 bytes of the SHA-256 of all before them.

use prost::Message;
use sha2::{Digest, Sha256};

use super::{LoadError, damaged};

const CHECKSUM_BYTES: usize = 8;

/// One kind of save.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// Its first bytes.
    pub mark: [u8; 3],
    /// The format that this release writes. It rises when an earlier release would misread a save.
    pub version: u8,
}

impl Envelope {
    /// Room for the most moves, each of which rewrites the largest grid.
    pub const MAX_BYTES: usize = 16 << 20;

    /// The message, with all that goes around it.
    pub fn seal(self, message: &impl Message) -> Vec<u8> {
        let mut bytes = [&self.mark[..], &[self.version], &message.encode_to_vec()].concat();
        bytes.extend_from_slice(&Sha256::digest(&bytes)[..CHECKSUM_BYTES]);
        bytes
    }

    /// The message that was sealed.
    pub fn open<M: Message + Default>(self, bytes: &[u8]) -> Result<M, LoadError> {
        let rest = bytes.strip_prefix(&self.mark).ok_or(LoadError::NotASave)?;
        if bytes.len() > Self::MAX_BYTES {
            return Err(damaged("it is larger than 16 MiB"));
        }
        let Some(([version, message @ ..], checksum)) = rest.split_last_chunk::<CHECKSUM_BYTES>()
        else {
            return Err(damaged("it is cut short"));
        };
        if Sha256::digest(&bytes[..bytes.len() - CHECKSUM_BYTES])[..CHECKSUM_BYTES] != *checksum {
            return Err(damaged("its checksum does not match"));
        }
        if *version > self.version {
            return Err(LoadError::Newer(*version));
        }
        M::decode(message).map_err(damaged)
    }
}
