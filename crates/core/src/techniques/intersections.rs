//! Locked candidates. When a digit's places in one house all lie in a second, that is where the
//! second has it, so the rest of the second cannot.

use super::{Flow, GO_ON, Search};
use crate::{CandidateSet, Digit, DigitSet, HouseSet, Step};

/// A box confines the digit to one of its rows or columns.
pub(crate) fn pointing(search: &mut Search<'_>) -> Flow {
    locked(search, HouseSet::BOXES)
}

/// A row or column confines the digit to one box.
pub(crate) fn claiming(search: &mut Search<'_>) -> Flow {
    locked(search, HouseSet::LINES)
}

fn locked(search: &mut Search<'_>, houses: HouseSet) -> Flow {
    let position = search.position;
    for house in houses.iter() {
        for digit in Digit::all() {
            let cells = position.places(house, digit);
            if cells.single().is_some() {
                continue;
            }
            for cover in (cells.shared_houses() - houses).iter() {
                if position.places(cover, digit) != cells {
                    search.offer(Step {
                        houses: HouseSet::only(house),
                        cover_houses: HouseSet::only(cover),
                        cells,
                        digits: DigitSet::only(digit),
                        targets: CandidateSet::of_digit(digit, cover.cells() - house.cells()),
                        needs_gone: CandidateSet::of_digit(digit, house.cells() - cover.cells()),
                        ..search.step()
                    })?;
                }
            }
        }
    }
    GO_ON
}
