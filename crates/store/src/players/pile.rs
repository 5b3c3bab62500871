//! A game's undo or redo steps in their stored form. A call unpacks only those that it can reach.
//!
//! An edit is varints: its length, and then `content << 7 | cell` for each of its cells.

use ninefold_core::internal::Edit;
use prost::encoding::{decode_varint, encode_varint};

use super::snapshot::{pack_content, unpack_content};
use crate::Error;
use crate::codes::cell_at;

/// Edits, the next to be made last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Pile(pub(super) Vec<u8>);

impl Pile {
    pub(super) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn push(&mut self, edits: &[Edit]) {
        for edit in edits {
            encode_varint(edit.len() as u64, &mut self.0);
            for &(cell, content) in edit {
                encode_varint(
                    u64::from(pack_content(content)) << 7 | cell.index() as u64,
                    &mut self.0,
                );
            }
        }
    }

    /// Takes up to this many off the top.
    pub(super) fn pop(&mut self, count: usize) -> Result<Vec<Edit>, Error> {
        let starts = self.starts();
        let start = starts.get(starts.len().saturating_sub(count)).copied();
        let top = self.0.split_off(start.unwrap_or(self.0.len()));
        unpack(&top).ok_or_else(|| Error::damaged("a game's undo history cannot be read"))
    }

    /// Where each edit begins. A length is one byte, and a varint ends with a byte below 128.
    fn starts(&self) -> Vec<usize> {
        let (mut starts, mut cells_left) = (Vec::new(), 0);
        for (index, &byte) in self.0.iter().enumerate() {
            if cells_left == 0 {
                starts.push(index);
                cells_left = byte;
            } else {
                cells_left -= u8::from(byte < 128);
            }
        }
        starts
    }
}

fn unpack(mut packed: &[u8]) -> Option<Vec<Edit>> {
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
