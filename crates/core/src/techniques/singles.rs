//! A digit with one place left, or a cell with one digit left.

use std::cmp::Reverse;

use super::{Flow, GO_ON, Search};
use crate::position::Position;
use crate::{
    Candidate, CandidateSet, CellSet, Digit, DigitSet, HouseKind, HouseSet, Step, Technique,
    TechniqueSet,
};

/// The four techniques of this file.
pub(crate) const SINGLES: TechniqueSet = TechniqueSet::only(Technique::FullHouse)
    .with(Technique::HiddenSingleBox)
    .with(Technique::HiddenSingleLine)
    .with(Technique::NakedSingle);

impl Position {
    /// Every placement that one of the [`SINGLES`] makes, with no steps built. For any other
    /// technique, none.
    #[inline]
    pub(crate) fn singles(&self, technique: Technique) -> CandidateSet {
        let candidates = self.candidates();
        let within = |cells| CandidateSet::from_fn(|digit| candidates[digit] & cells);
        match technique {
            Technique::FullHouse => {
                within(self.open().alone_in(HouseKind::Box) | self.open().alone_in_line())
            }
            Technique::HiddenSingleBox => {
                CandidateSet::from_fn(|digit| candidates[digit].alone_in(HouseKind::Box))
            }
            Technique::HiddenSingleLine => {
                CandidateSet::from_fn(|digit| candidates[digit].alone_in_line())
            }
            Technique::NakedSingle => within(!candidates.depth()[1]),
            _ => CandidateSet::EMPTY,
        }
    }

    /// Places singles until there are none, always all those of the easiest of `techniques` that
    /// has any, and returns the kinds that it needed. It ends where single steps would, only sooner.
    pub(crate) fn place_singles(&mut self, techniques: TechniqueSet) -> TechniqueSet {
        let mut used = TechniqueSet::EMPTY;
        'position: while !self.is_solved() {
            for technique in (techniques & SINGLES).iter() {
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
pub(crate) fn full_house(search: &mut Search<'_>) -> Flow {
    let singles = search.position.singles(Technique::FullHouse);
    for house in HouseSet::ALL.iter().filter(|house| house.cells().intersects(singles.cells())) {
        if let Some(cell) = (search.position.open() & house.cells()).single()
            && let Some(digit) = singles.digits_in(cell).single()
        {
            offer(search, Candidate { cell, digit }, HouseSet::only(house), CandidateSet::EMPTY)?;
        }
    }
    GO_ON
}

/// A digit that fits one cell of a box.
pub(crate) fn hidden_in_box(search: &mut Search<'_>) -> Flow {
    hidden(search, HouseSet::BOXES)
}

/// A digit that fits one cell of a row or column.
pub(crate) fn hidden_in_line(search: &mut Search<'_>) -> Flow {
    hidden(search, HouseSet::LINES)
}

/// Looks as a beginner is taught to: house by house, from the digit that is placed most often.
fn hidden(search: &mut Search<'_>, houses: HouseSet) -> Flow {
    let position = search.position;
    let singles = position.singles(search.technique);
    let mut digits = singles.digits();
    while let Some(digit) =
        digits.iter().min_by_key(|&digit| Reverse(position.placed()[digit].len()))
    {
        digits.remove(digit);
        for house in houses.iter() {
            if let Some(cell) = position.places(house, digit).single() {
                let elsewhere = CandidateSet::of_digit(digit, house.cells().without(cell));
                offer(search, Candidate { cell, digit }, HouseSet::only(house), elsewhere)?;
            }
        }
    }
    GO_ON
}

/// A cell that only one digit fits.
pub(crate) fn naked(search: &mut Search<'_>) -> Flow {
    let singles = search.position.singles(Technique::NakedSingle);
    for cell in singles.cells().iter() {
        for digit in Digit::all().filter(|&digit| singles[digit].contains(cell)) {
            let others = CandidateSet::product(!DigitSet::only(digit), CellSet::only(cell));
            offer(search, Candidate { cell, digit }, HouseSet::EMPTY, others)?;
        }
    }
    GO_ON
}

fn offer(
    search: &mut Search<'_>,
    placement: Candidate,
    houses: HouseSet,
    needs_gone: CandidateSet,
) -> Flow {
    search.offer(Step {
        houses,
        cells: CellSet::only(placement.cell),
        digits: DigitSet::only(placement.digit),
        placement: Some(placement),
        needs_gone,
        ..search.step()
    })
}
