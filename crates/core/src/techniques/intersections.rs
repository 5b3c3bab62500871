//! Locked candidates. When a digit's places in one house all lie in a second, that is where the
//! second has it, so the rest of the second cannot.

use super::subsets::bits;
use super::{Flow, GO_ON, Search};
use crate::{CandidateSet, Digit, DigitSet, HouseKind, HouseSet, Step};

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
            if !is_in_one_run(position.slots(house, digit), house.kind()) {
                continue;
            }
            let cells = position.places(house, digit);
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

/// Whether there are two or three places, all where the house meets one other.
fn is_in_one_run(slots: u16, kind: HouseKind) -> bool {
    (bits(slots) > 1) & kind.runs().iter().fold(false, |any, run| any | (slots & !run == 0))
}
