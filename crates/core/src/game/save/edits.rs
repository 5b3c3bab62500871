//! Undo and redo steps as bytes. An edit is varints: its length, and then each of its cells with its
//! content.

use prost::encoding::{decode_varint, encode_varint};

use super::Packing;
use crate::game::Edit;

pub(in crate::game) fn append(packing: Packing, edit: &Edit, packed: &mut Vec<u8>) {
    encode_varint(edit.len() as u64, packed);
    for &(cell, content) in edit {
        encode_varint(packing.with_cell(packing.content(content), Some(cell)), packed);
    }
}

pub(super) fn pack(packing: Packing, edits: &[Edit]) -> Vec<u8> {
    let mut packed = Vec::new();
    edits.iter().for_each(|edit| append(packing, edit, &mut packed));
    packed
}

/// `None` if the bytes are damaged.
pub(in crate::game) fn unpack(packing: Packing, mut packed: &[u8]) -> Option<Vec<Edit>> {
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
