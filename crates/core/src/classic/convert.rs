//! Between the classic types and those of any variant. Going back needs values of a 9×9 grid.

use crate::variants::{self, Layout, Variant};
use crate::{Candidate, Cell, CellSet, Digit, Grid, House, HouseKind, PlayError, Puzzle, Solution};

impl From<Cell> for variants::Cell {
    fn from(cell: Cell) -> Self {
        widened(cell)
    }
}

impl From<Digit> for variants::Digit {
    fn from(digit: Digit) -> Self {
        Self::at(digit.index())
    }
}

impl From<Candidate> for variants::Candidate {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { cell: cell.into(), digit: digit.into() }
    }
}

impl From<House> for variants::House {
    fn from(house: House) -> Self {
        let kind = match house.kind() {
            HouseKind::Box => variants::HouseKind::Box,
            HouseKind::Row => variants::HouseKind::Row,
            HouseKind::Column => variants::HouseKind::Column,
        };
        Self::nth(kind, usize::from(house.number()) - 1)
    }
}

impl From<Grid> for variants::Grid {
    fn from(grid: Grid) -> Self {
        Self::of_rows(grid.0.as_chunks::<9>().0)
    }
}

impl From<Puzzle> for variants::Puzzle {
    fn from(puzzle: Puzzle) -> Self {
        Self::restore(
            Layout::default(),
            (*puzzle.givens()).into(),
            (*puzzle.solution().grid()).into(),
        )
    }
}

impl variants::Puzzle {
    /// The same puzzle in the classic types, if it is a classic one.
    pub fn to_classic(&self) -> Option<Puzzle> {
        let is_classic = self.layout().variant() == Variant::Classic;
        is_classic.then(|| Puzzle {
            givens: grid(self.givens()),
            solution: Solution(grid(self.solution())),
        })
    }
}

impl variants::Grid {
    /// The same grid in the classic type, if it is 9×9.
    pub fn to_classic(&self) -> Option<Grid> {
        (self.size() == 9).then(|| grid(self))
    }
}

pub(super) const fn widened(cell: Cell) -> variants::Cell {
    variants::Cell::of(cell.index() / 9, cell.index() % 9)
}

pub(crate) fn grid(wide: &variants::Grid) -> Grid {
    let mut grid = Grid::EMPTY;
    for (row, wide) in grid.0.as_chunks_mut::<9>().0.iter_mut().zip(wide.rows()) {
        row.copy_from_slice(&wide[..9]);
    }
    grid
}

pub(super) fn cells(cells: variants::CellSet) -> CellSet {
    cells.iter().map(cell).collect()
}

pub(super) fn play_error(error: variants::PlayError) -> PlayError {
    match error {
        variants::PlayError::CellIsGiven(given) => PlayError::CellIsGiven(cell(given)),
        variants::PlayError::GivenAltered(given) => PlayError::GivenAltered(Candidate {
            cell: cell(given.cell),
            digit: Digit::at(given.digit.index()),
        }),
        variants::PlayError::WrongNotesMode => PlayError::WrongNotesMode,
        variants::PlayError::WrongSize(_) => unreachable!("the classic types are all 9×9"),
    }
}

fn cell(cell: variants::Cell) -> Cell {
    Cell::at(Variant::Classic.number_of(cell))
}
