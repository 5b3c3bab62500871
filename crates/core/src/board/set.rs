//! Small sets of cells, digits and houses.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A thing with a small number.
pub trait Member: Copy + Ord + Debug {
    /// Its number, from 0.
    fn index(self) -> usize;
    /// The thing with this number.
    fn at(index: usize) -> Self;
}

/// A set held in bits. It has no complement, since only a geometry knows what there is.
pub trait Set:
    Copy
    + Eq
    + Debug
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + Sub<Output = Self>
    + BitOrAssign
    + BitAndAssign
    + SubAssign
    + FromIterator<Self::Member>
{
    /// What it holds.
    type Member: Member;

    /// The set with no members.
    const EMPTY: Self;

    /// The set with just this member.
    fn only(member: Self::Member) -> Self;
    /// Whether this is a member.
    fn contains(self, member: Self::Member) -> bool;
    /// The number of members.
    fn len(self) -> usize;
    /// Whether there are no members.
    fn is_empty(self) -> bool;
    /// The member, if there is exactly one.
    fn single(self) -> Option<Self::Member>;
    /// The members, lowest first.
    fn iter(self) -> impl Iterator<Item = Self::Member> + Clone;

    /// The lowest member.
    #[inline]
    fn first(self) -> Option<Self::Member> {
        self.iter().next()
    }

    /// This set with one member added.
    #[inline]
    #[must_use]
    fn with(self, member: Self::Member) -> Self {
        self | Self::only(member)
    }

    /// This set with one member removed.
    #[inline]
    #[must_use]
    fn without(self, member: Self::Member) -> Self {
        self - Self::only(member)
    }

    /// Adds a member.
    #[inline]
    fn insert(&mut self, member: Self::Member) {
        *self = self.with(member);
    }

    /// Removes a member.
    #[inline]
    fn remove(&mut self, member: Self::Member) {
        *self = self.without(member);
    }

    /// Whether every member is also in `other`.
    #[inline]
    fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Whether a member is in both sets.
    #[inline]
    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }
}

/// Counts bits by table, as a portable build has no instruction for it. A 9×9 grid touches only
/// the first 512 bytes.
#[inline]
pub(crate) fn bits(mask: u16) -> usize {
    static COUNTS: [u8; 1 << 16] = {
        let (mut counts, mut mask) = ([0; 1 << 16], 0_usize);
        while mask < counts.len() {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS[usize::from(mask)].into()
}

/// The positions of the bits, lowest first.
#[inline]
pub(crate) fn each_bit(mut mask: u16) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(position)
    })
}
