//! A puzzle as the pool keeps it.

use std::array;
use std::sync::Arc;

use ninefold_core::{Cage, Grid, Layout, Puzzle, Variant};

use crate::Error;

/// What a player is to solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Contents {
    /// The givens, two cells to a byte, which saves a third of a large pool's memory. Cells `n` and
    /// `n + 41` share byte `n`. Solving takes microseconds, so the solution is not kept.
    Classic([u8; HALF]),
    Other(Arc<Columns>),
}

const HALF: usize = 41;

/// The puzzle of a variant, as text.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) variant: Variant,
    pub(super) givens: Box<str>,
    /// A jigsaw's regions, or a Killer's cages: `7:0,1,10 11:2,3,4` has two, with their sums and the
    /// numbers of their cells.
    pub(super) layout: Box<str>,
    pub(super) solution: Box<str>,
}

impl Contents {
    pub(super) fn classic(givens: &Grid) -> Self {
        let mut ascii = Vec::new();
        givens.write_ascii(&mut ascii);
        let digit = |index| ascii.get(index).map_or(0, |cell: &u8| cell.saturating_sub(b'0'));
        Self::Classic(array::from_fn(|index| digit(index) | digit(index + HALF) << 4))
    }

    pub(super) fn of(puzzle: &Puzzle) -> Self {
        if puzzle.layout().variant() == Variant::Classic {
            return Self::classic(puzzle.givens());
        }
        let (layout, variant) = (puzzle.layout(), puzzle.layout().variant());
        let cage = |Cage { sum, cells }| {
            let numbers: Vec<_> =
                cells.iter().map(|cell| variant.number_of(cell).to_string()).collect();
            format!("{sum}:{}", numbers.join(","))
        };
        Self::Other(Arc::new(Columns {
            variant,
            givens: puzzle.givens().to_string().into(),
            layout: layout
                .regions()
                .unwrap_or_else(|| layout.cages().map(cage).collect::<Vec<_>>().join(" "))
                .into(),
            solution: puzzle.solution().to_string().into(),
        }))
    }

    pub(super) fn columns(&self) -> Option<&Columns> {
        if let Self::Other(columns) = self { Some(columns) } else { None }
    }

    pub(super) fn variant(&self) -> Variant {
        self.columns().map_or(Variant::Classic, |columns| columns.variant)
    }

    pub(super) fn givens(&self) -> String {
        match self {
            Self::Classic(bytes) => {
                let values =
                    bytes.iter().map(|byte| byte & 15).chain(bytes.iter().map(|byte| byte >> 4));
                values
                    .take(81)
                    .map(|value| if value == 0 { '.' } else { char::from(b'0' + value) })
                    .collect()
            }
            Self::Other(columns) => columns.givens.to_string(),
        }
    }

    pub(super) fn layout(&self) -> Result<Layout, Error> {
        let Some(Columns { variant, layout, .. }) = self.columns() else {
            return Ok(Layout::default());
        };
        let cage = |text: &str| {
            let (sum, cells) = text.split_once(':')?;
            let cells = cells.split(',').map(|number| variant.cell(number.parse().ok()?));
            Some(Cage { sum: sum.parse().ok()?, cells: cells.collect::<Option<_>>()? })
        };
        let cages: Option<Vec<_>> =
            layout.split(' ').filter(|_| variant.has_cages()).map(cage).collect();
        let cages = cages.ok_or_else(|| Error::damaged("a puzzle's cages cannot be read"))?;
        Layout::with(*variant, variant.has_regions().then_some(layout), &cages)
            .map_err(Error::damaged)
    }

    pub(super) fn puzzle(&self) -> Result<Puzzle, Error> {
        let grid = |text: &str| Grid::parse(self.variant(), text).map_err(Error::damaged);
        match self.columns() {
            Some(columns) => Ok(Puzzle::restore(
                self.layout()?,
                grid(&columns.givens)?,
                grid(&columns.solution)?,
            )),
            None => {
                let givens = self.givens().parse().map_err(Error::damaged)?;
                Puzzle::new(givens).map_err(Error::damaged)
            }
        }
    }
}
