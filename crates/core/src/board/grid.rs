use std::{array, fmt};

use super::{Candidate, Cell, CellSet, Digit};

/// The cells of a square grid, each empty or holding a digit. Digits may clash.
///
/// As text it is a character for each cell, row by row, with `.` for an empty one; `0` is read as
/// empty too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    size: u8,
    /// Row by row with no gaps. An empty cell is 0, and so is all the room to spare.
    values: [u8; Cell::INDICES],
}

impl Grid {
    pub(crate) const fn of_size(size: u8) -> Self {
        Self { size, values: [0; Cell::INDICES] }
    }

    /// No value may be above 9.
    #[inline]
    pub(crate) fn of_classic_values(values: &[u8; 81]) -> Self {
        let mut grid = Self::of_size(9);
        grid.values[..81].copy_from_slice(values);
        grid
    }

    /// The values of a 9×9 grid.
    #[inline]
    pub(crate) const fn classic_values(&self) -> &[u8; 81] {
        self.values.first_chunk().expect("there is room for 16×16")
    }

    /// The number of rows, and of columns.
    pub const fn size(&self) -> u8 {
        self.size
    }

    /// The digit in a cell. One that is off the grid has none.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[self.index(cell)]).filter(|_| cell.column() <= self.size)
    }

    /// Fills or empties a cell.
    ///
    /// # Panics
    ///
    /// If the cell is off the grid, or the digit is above its size.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let value = digit.map_or(0, Digit::get);
        assert!(cell.row().max(cell.column()).max(value) <= self.size, "{cell} cannot be {value}");
        self.values[self.index(cell)] = value;
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> CellSet {
        self.entries().map(|entry| entry.cell).collect()
    }

    /// The digits with their cells, row by row.
    pub fn entries(&self) -> impl Iterator<Item = Candidate> {
        let size = usize::from(self.size);
        self.values.chunks_exact(size).take(size).enumerate().flat_map(|(row, values)| {
            values.iter().enumerate().filter_map(move |(column, &value)| {
                Some(Candidate { cell: Cell::of(row, column), digit: Digit::new(value)? })
            })
        })
    }

    /// A copy in which only these cells keep their digits.
    #[must_use]
    pub fn keeping(&self, cells: CellSet) -> Self {
        let mut kept = Self::of_size(self.size);
        for cell in cells.iter().filter(|cell| cell.column() <= self.size) {
            kept.values[self.index(cell)] = self.values[self.index(cell)];
        }
        kept
    }

    /// Appends the text as bytes, for output that cannot afford a formatter.
    pub fn write_ascii(&self, text: &mut Vec<u8>) {
        match self.size {
            9 => text.extend_from_slice(&self.symbols::<96>()[..81]),
            size => text.extend_from_slice(&self.symbols::<256>()[..usize::from(size).pow(2)]),
        }
    }

    /// With a fixed length, and sums in place of a table, the compiler uses vectors.
    #[inline]
    fn symbols<const N: usize>(&self) -> [u8; N] {
        array::from_fn(|index| {
            let value = self.values[index];
            b'0' + value - (b'0' - b'.') * u8::from(value == 0)
                + (b'A' - b':') * u8::from(value > 9)
        })
    }

    /// A cell below the last row lands in the room to spare.
    #[inline]
    fn index(&self, cell: Cell) -> usize {
        usize::from((cell.row() - 1) * self.size + (cell.column() - 1))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = &self.symbols::<256>()[..usize::from(self.size).pow(2)];
        f.pad(str::from_utf8(text).map_err(|_| fmt::Error)?)
    }
}
