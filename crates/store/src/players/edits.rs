//! Undo and redo steps as bytes. An edit is varints: its length, and then `content << 7 | cell` for
//! each of its cells.

use ninefold_core::internal::Edit;
use prost::encoding::{decode_varint, encode_varint};

use super::snapshot::{pack_content, unpack_content};
use crate::codes::cell_at;

pub(super) fn pack(edits: &[Edit], packed: &mut Vec<u8>) {
    for edit in edits {
        encode_varint(edit.len() as u64, packed);
        for &(cell, content) in edit {
            encode_varint(u64::from(pack_content(content)) << 7 | cell.index() as u64, packed);
        }
    }
}

pub(super) fn unpack(mut packed: &[u8]) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    while !packed.is_empty() {
        let length = decode_varint(&mut packed).ok()?;
        let change = |_| {
            let one = decode_varint(&mut packed).ok()?;
            Some((cell_at(one as u8 & 0x7f)?, unpack_content((one >> 7) as u32)))
        };
        edits.push((0..length).map(change).collect::<Option<Edit>>()?);
    }
    Some(edits)
}

/// Where each edit begins. A length is one byte, and a varint ends with a byte below 128.
pub(super) fn starts(packed: &[u8]) -> Vec<usize> {
    let (mut starts, mut cells_left) = (Vec::new(), 0);
    for (index, &byte) in packed.iter().enumerate() {
        if cells_left == 0 {
            starts.push(index);
            cells_left = byte;
        } else {
            cells_left -= u8::from(byte < 128);
        }
    }
    starts
}
