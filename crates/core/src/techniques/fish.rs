//! Fish. If a digit's places in N lines all lie in N cross lines, it takes up those cross lines,
//! and their other cells lose it.
//!
//! Places that stick out are fins. Either a fin is true or the fish is, so a cell loses the digit
//! only if it also sees every fin. A sashimi fish is one that would collapse without its fins.

use std::array;

use super::subsets::{bits, for_each_confined, for_each_locked};
use super::{Flow, GO_ON, Search};
use crate::board::THIRDS;
use crate::{CandidateSet, Digit, DigitSet, House, HouseKind, HouseSet, Step, Technique};

/// N lines of one digit.
struct Base {
    digit: Digit,
    kind: HouseKind,
    cross_kind: HouseKind,
    /// The digit's places in each of the nine lines of this kind.
    slots: [u16; 9],
    lines: u16,
    /// The cross lines that the places of `lines` touch.
    touched: u16,
}

impl Base {
    /// Which of the nine lines have places that pass the test.
    fn lines_where(&self, test: impl Fn(u16) -> bool) -> u16 {
        (0..9).fold(0, |lines, line| lines | u16::from(test(self.slots[line])) << line)
    }
}

pub(crate) fn plain<const N: usize>(search: &mut Search<'_>) -> Flow {
    for_each_base(search, N, N, |search, base| offer(search, base, base.touched))
}

pub(crate) fn finned(search: &mut Search<'_>) -> Flow {
    for size in 2..=4 {
        // The fins share a box with a cover line, which leaves them two cross lines at most.
        for_each_base(search, size, size + 2, |search, base| {
            let spare = bits(base.touched).saturating_sub(size);
            let has_room = |third: &u16| spare > 0 && bits(base.touched & third) > spare;
            for third in THIRDS.into_iter().filter(has_room) {
                let choices = (1..7).map(|choice| (choice * 0o111) & third);
                for fins in choices.filter(|&fins| bits(fins) == spare && fins & !base.touched == 0)
                {
                    if is_wanted(search.technique, base, fins, third) {
                        offer(search, base, base.touched & !fins)?;
                    }
                }
            }
            GO_ON
        })?;
    }
    GO_ON
}

/// Whether fins on these cross lines, within this third of the grid, make the technique.
fn is_wanted(technique: Technique, base: &Base, fins: u16, third: u16) -> bool {
    let finned = base.lines_where(|slots| slots & fins != 0) & base.lines;
    let Some(band) = THIRDS.into_iter().find(|band| finned & !band == 0) else {
        return false;
    };
    let victims =
        base.lines_where(|slots| slots & third & base.touched & !fins != 0) & band & !base.lines;
    let collapses = base.lines_where(|slots| bits(slots & !fins) < 2) & base.lines != 0;
    victims != 0 && collapses == (technique == Technique::SashimiFish)
}

fn for_each_base(
    search: &mut Search<'_>,
    size: usize,
    spread: usize,
    mut visit: impl FnMut(&mut Search<'_>, &Base) -> Flow,
) -> Flow {
    for digit in Digit::all() {
        for (kind, cross_kind) in
            [(HouseKind::Row, HouseKind::Column), (HouseKind::Column, HouseKind::Row)]
        {
            let slots = array::from_fn(|line| search.position.slots(House::nth(kind, line), digit));
            let mut visit = |lines, touched| {
                visit(search, &Base { digit, kind, cross_kind, slots, lines, touched })
            };
            if spread == size {
                for_each_locked(&slots, size, visit)?;
            } else {
                for_each_confined(&slots, size, spread, &mut visit)?;
            }
        }
    }
    GO_ON
}

fn offer(search: &mut Search<'_>, base: &Base, cover: u16) -> Flow {
    let lines = |kind, chosen: u16| HouseSet(u32::from(chosen) << House::nth(kind, 0).index());
    let (houses, cover_houses) = (lines(base.kind, base.lines), lines(base.cross_kind, cover));
    let cells = search.position.candidates()[base.digit] & houses.cells();
    let fins = cells - cover_houses.cells();
    search.offer(Step {
        houses,
        cover_houses,
        cells,
        key_cells: fins,
        digits: DigitSet::only(base.digit),
        targets: CandidateSet::of_digit(
            base.digit,
            (cover_houses.cells() - houses.cells()) & fins.common_peers(),
        ),
        needs_gone: CandidateSet::of_digit(
            base.digit,
            houses.cells() - cover_houses.cells() - fins,
        ),
        ..search.step()
    })
}
