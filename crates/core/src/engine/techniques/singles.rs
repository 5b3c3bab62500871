//! A digit with one place left, or a cell with one digit left.

use std::cmp::Reverse;

use super::{Flow, GO_ON, Search, killer};
use crate::board::Set;
use crate::difficulty::{Technique, TechniqueSet};
use crate::engine::classic::BasicKind;
use crate::engine::deduction::Pattern;
use crate::engine::geometry::{CandidateOf, CandidateSet, Geometry};
use crate::engine::position::Position;

/// The techniques that place a digit with no notes: the four of this file, and a cage's last cell.
pub(crate) const SINGLES: TechniqueSet = TechniqueSet::only(Technique::FullHouse)
    .with(Technique::CageLastCell)
    .with(Technique::HiddenSingleBox)
    .with(Technique::HiddenSingleLine)
    .with(Technique::NakedSingle);

impl<G: Geometry> Position<G> {
    /// Every placement that one of the [`SINGLES`] makes, with no steps built. For any other
    /// technique, none.
    #[inline]
    pub(crate) fn singles(&self, technique: Technique) -> CandidateSet<G> {
        let (geometry, candidates) = (self.geometry, self.candidates());
        match technique {
            Technique::FullHouse => candidates
                .within(geometry.alone_in_box(self.open()) | geometry.alone_in_line(self.open())),
            Technique::CageLastCell => killer::last_cells(self).map(|(_, entry)| entry).collect(),
            Technique::HiddenSingleBox => {
                CandidateSet::from_fn(|digit| geometry.alone_in_box(candidates[digit]))
            }
            Technique::HiddenSingleLine => {
                CandidateSet::from_fn(|digit| geometry.alone_in_line(candidates[digit]))
            }
            Technique::NakedSingle => candidates.within(geometry.cells() - candidates.depth()[1]),
            _ => CandidateSet::new(),
        }
    }

    /// Places singles until there are none, always all those of the easiest of `techniques` that
    /// has any, and returns the kinds that it needed. It ends where single steps would, only sooner.
    pub(crate) fn place_singles(&mut self, techniques: TechniqueSet) -> TechniqueSet {
        let (kinds, mut used) =
            (techniques & SINGLES & self.geometry.techniques(), TechniqueSet::EMPTY);
        'position: while !self.is_solved() {
            for technique in kinds.iter() {
                let singles = self.singles(technique);
                if !singles.is_empty() {
                    self.place_all(&singles);
                    used.insert(technique);
                    continue 'position;
                }
            }
            break;
        }
        used
    }
}

/// A house with one empty cell: the missing digit goes there.
pub(crate) fn full_house<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let (geometry, position) = search.parts();
    let singles = position.singles(Technique::FullHouse);
    let cells = singles.cells();
    for house in
        geometry.houses().iter().filter(|&house| geometry.cells_in(house).intersects(cells))
    {
        if let Some(cell) = (position.open() & geometry.cells_in(house)).single()
            && let Some(digit) = singles.digits_in(cell).single()
        {
            let entry = CandidateOf { cell, digit };
            search.place(
                Pattern::Single { entry, house: Some(house) },
                entry,
                CandidateSet::new(),
            )?;
        }
    }
    GO_ON
}

/// A digit that fits one cell of a box.
pub(crate) fn hidden_in_box<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    hidden(search, search.position.geometry.houses_of_kind(BasicKind::Box))
}

/// A digit that fits one cell of a line.
pub(crate) fn hidden_in_line<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    hidden(search, search.position.geometry.lines())
}

/// Looks as a beginner is taught to: house by house, from the digit that is placed most often.
fn hidden<G: Geometry>(search: &mut Search<'_, G>, houses: G::HouseSet) -> Flow {
    let (geometry, position) = search.parts();
    let mut digits = position.singles(search.technique).digits();
    while let Some(digit) =
        digits.iter().min_by_key(|&digit| Reverse(position.placed()[digit].len()))
    {
        digits.remove(digit);
        for house in houses.iter() {
            if let Some(cell) = position.places(house, digit).single() {
                let elsewhere =
                    CandidateSet::of_digit(digit, geometry.cells_in(house).without(cell));
                let entry = CandidateOf { cell, digit };
                search.place(Pattern::Single { entry, house: Some(house) }, entry, elsewhere)?;
            }
        }
    }
    GO_ON
}

/// A cell that only one digit fits.
pub(crate) fn naked<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let (geometry, position) = search.parts();
    let singles = position.singles(Technique::NakedSingle);
    for cell in singles.cells().iter() {
        for digit in singles.digits_in(cell).iter() {
            let others =
                CandidateSet::<G>::product(geometry.digits().without(digit), Set::only(cell));
            let entry = CandidateOf { cell, digit };
            search.place(Pattern::Single { entry, house: None }, entry, others)?;
        }
    }
    GO_ON
}
