//! Undo and redo steps as bytes. An edit is varints: its length, and then each of its cells with its
//! content.

use prost::encoding::{decode_varint, encode_varint};

use super::Packing;
use crate::game::Edit;

/// Appends the edits.
pub fn pack(packing: Packing, edits: &[Edit], packed: &mut Vec<u8>) {
    for edit in edits {
        encode_varint(edit.len() as u64, packed);
        for &(cell, content) in edit {
            encode_varint(packing.with_cell(packing.content(content), Some(cell)), packed);
        }
    }
}

/// `None` if the bytes are damaged.
pub fn unpack(packing: Packing, mut packed: &[u8]) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    while !packed.is_empty() {
        let length = decode_varint(&mut packed).ok()?;
        let change = |_| {
            let (content, cell) = packing.split_cell(decode_varint(&mut packed).ok()?)?;
            Some((cell, packing.content_of(content)?))
        };
        edits.push((0..length).map(change).collect::<Option<Edit>>()?);
    }
    Some(edits)
}

/// Where each edit begins.
pub fn starts(packed: &[u8]) -> Vec<usize> {
    let (mut starts, mut rest) = (Vec::new(), packed);
    while !rest.is_empty() {
        starts.push(packed.len() - rest.len());
        let skipped = decode_varint(&mut rest)
            .and_then(|length| (0..length).try_for_each(|_| decode_varint(&mut rest).map(drop)));
        // Unpacking the damaged edit reports it.
        if skipped.is_err() {
            break;
        }
    }
    starts
}
