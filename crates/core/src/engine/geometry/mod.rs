//! The shape of a puzzle, as the techniques see it. They are written once, over [`Geometry`].
//!
//! [`Classic`] answers from constant tables, in sets of 81 bits. A
//! [`Layout`](crate::layout::Layout) answers for any variant, from tables of its own.

mod candidate;
mod classic;
mod layout;

use std::fmt::Debug;
use std::ops::{Index, IndexMut};

pub(crate) use self::candidate::{CandidateOf, CandidateSet};
pub(crate) use self::classic::Classic;
use super::classic::BasicKind;
use crate::board::{Cell, Digit, DigitSet, Grid, House, Member, Set, each_bit};
use crate::difficulty::TechniqueSet;
use crate::layout::{Area, CageOf};

/// Evaluates `$body` with the fastest geometry for a layout.
macro_rules! with_geometry {
    ($layout:expr, |$geometry:ident| $body:expr) => {
        if $layout.variant() == $crate::layout::Variant::Classic {
            let $geometry = $crate::engine::geometry::Classic;
            $body
        } else {
            let $geometry = $layout;
            $body
        }
    };
}
pub(crate) use with_geometry;

/// Which cells there are, and which of them must differ.
///
/// A house's *slots* are its cells in order, so that a `u16` can say where in it a digit may go.
pub(crate) trait Geometry: Plain {
    /// A cell.
    type Cell: Member + Into<Cell>;
    /// Cells that hold each digit once.
    type House: Member + Into<House>;
    /// A set of cells.
    type CellSet: Set<Member = Self::Cell>;
    /// A set of houses.
    type HouseSet: Set<Member = Self::House>;
    /// A value for each digit, slot or parallel line. It may have room for more than there are.
    type PerDigit<T: Plain>: Table<T>;
    /// A value for each cell, by its index.
    type PerCell<T: Plain>: Table<T>;
    /// A value for each house, by its index.
    type PerHouse<T: Plain>: Table<T>;

    /// The number of digits, and so of rows and of columns.
    fn size(self) -> usize;
    /// The techniques that hold here.
    fn techniques(self) -> TechniqueSet;
    /// Every cell.
    fn cells(self) -> Self::CellSet;
    /// Every house.
    fn houses(self) -> Self::HouseSet;
    /// The boxes, rows or columns. Regions count as boxes.
    fn houses_of_kind(self, kind: BasicKind) -> Self::HouseSet;
    /// The box, row or column at this position, from 0.
    fn nth(self, kind: BasicKind, position: usize) -> Self::House;
    /// A cell's box, row or column.
    fn house(self, cell: Self::Cell, kind: BasicKind) -> Self::House;
    /// Each house of a cell, with the cell's slot in it.
    fn houses_and_slots(
        self,
        cell: Self::Cell,
    ) -> impl Iterator<Item = (Self::House, usize)> + Clone;
    /// A house's cells.
    fn cells_in(self, house: Self::House) -> Self::CellSet;
    /// The cell in a slot.
    fn cell_in(self, house: Self::House, slot: usize) -> Self::Cell;
    /// The other cells that cannot have this one's digit.
    fn peers(self, cell: Self::Cell) -> Self::CellSet;
    /// For each house that shares several cells with this one, the slots that it shares.
    fn overlaps(&self, house: Self::House) -> &[u16];
    /// For each box, the positions of the rows or columns that pass through it.
    fn bands(&self, kind: BasicKind) -> &[u16];
    /// The members that have their box to themselves.
    fn alone_in_box(self, cells: Self::CellSet) -> Self::CellSet;
    /// The members that have one of their lines to themselves.
    fn alone_in_line(self, cells: Self::CellSet) -> Self::CellSet;
    /// The members and all their peers.
    fn seen_by(self, cells: Self::CellSet) -> Self::CellSet;
    /// The cages.
    fn cages(&self) -> &[CageOf<Self::CellSet>];
    /// The areas whose sums are worth comparing with their cages'.
    fn areas(&self) -> &[Area<Self::CellSet, Self::HouseSet>];
    /// The digits of a grid of this size.
    fn entries(self, grid: &Grid) -> CandidateSet<Self>;

    /// Every digit, as a set.
    #[inline]
    fn digits(self) -> DigitSet {
        DigitSet::from_bits(u16::MAX >> (16 - self.size()))
    }

    /// Every digit, from 1 up.
    #[inline]
    fn each_digit(self) -> impl Iterator<Item = Digit> + Clone {
        (0..self.size()).map(Member::at)
    }

    /// Every house that is not a box: rows and columns, and any diagonals and windows.
    #[inline]
    fn lines(self) -> Self::HouseSet {
        self.houses() - self.houses_of_kind(BasicKind::Box)
    }

    /// Each house of a cell.
    #[inline]
    fn houses_of(self, cell: Self::Cell) -> impl Iterator<Item = Self::House> + Clone {
        self.houses_and_slots(cell).map(|(house, _)| house)
    }

    /// The cells in these slots.
    fn cells_at(self, house: Self::House, slots: u16) -> Self::CellSet {
        each_bit(slots).map(|slot| self.cell_in(house, slot)).collect()
    }

    /// The cells in any of these houses.
    fn cells_of(self, houses: Self::HouseSet) -> Self::CellSet {
        houses.iter().fold(Set::EMPTY, |cells, house| cells | self.cells_in(house))
    }

    /// The cells that are peers of every member.
    #[inline]
    fn common_peers(self, cells: Self::CellSet) -> Self::CellSet {
        cells.iter().fold(self.cells(), |common, cell| common & self.peers(cell))
    }

    /// The houses that hold every member.
    fn shared_houses(self, cells: Self::CellSet) -> Self::HouseSet {
        let Some(first) = cells.first() else { return Set::EMPTY };
        self.houses_of(first).filter(|&house| cells.is_subset(self.cells_in(house))).collect()
    }

    /// A mask for each digit, slot or parallel line, and 0 in any room to spare.
    #[inline]
    fn masks(self, mut mask: impl FnMut(usize) -> u16) -> Self::PerDigit<u16> {
        let mut masks: Self::PerDigit<u16> = Table::filled(0);
        (0..self.size()).for_each(|index| masks[index] = mask(index));
        masks
    }
}

/// A value that can be copied and compared.
pub(crate) trait Plain: Copy + Eq + Debug {}

impl<T: Copy + Eq + Debug> Plain for T {}

/// An array whose length depends on the geometry.
pub(crate) trait Table<T>:
    Plain + AsRef<[T]> + Index<usize, Output = T> + IndexMut<usize>
{
    /// The length.
    const LENGTH: usize;

    /// The same value throughout.
    fn filled(value: T) -> Self;
    /// A value for each index.
    fn from_fn(value: impl FnMut(usize) -> T) -> Self;
}

impl<T: Plain, const N: usize> Table<T> for [T; N] {
    const LENGTH: usize = N;

    #[inline]
    fn filled(value: T) -> Self {
        [value; N]
    }

    #[inline]
    fn from_fn(value: impl FnMut(usize) -> T) -> Self {
        std::array::from_fn(value)
    }
}
