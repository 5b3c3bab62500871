//! Fish. If a digit's places in N lines all lie in N cross lines, it takes up those cross lines,
//! and their other cells lose it.
//!
//! Places that stick out are fins. Either a fin is true or the fish is, so a cell loses the digit
//! only if it also sees every fin. A sashimi fish is one that would collapse without its fins.

use super::subsets::{for_each_confined, for_each_locked};
use super::{Flow, GO_ON, Search};
use crate::board::{Digit, bits, each_bit};
use crate::difficulty::Technique;
use crate::engine::classic::BasicKind;
use crate::engine::deduction::Pattern;
use crate::engine::geometry::{CandidateSet, Geometry};

/// N rows or columns of one digit.
struct Base<'a, G: Geometry> {
    digit: Digit,
    kind: BasicKind,
    cross_kind: BasicKind,
    /// The digit's places in each line of this kind.
    slots: &'a G::PerDigit<u16>,
    lines: u16,
    /// The cross lines that the places of `lines` touch.
    touched: u16,
}

impl<G: Geometry> Base<'_, G> {
    /// Which of all the lines have places that pass the test.
    fn lines_where(&self, test: impl Fn(u16) -> bool) -> u16 {
        let slots = self.slots.as_ref().iter().enumerate();
        slots.fold(0, |lines, (line, &slots)| lines | u16::from(test(slots)) << line)
    }
}

pub(crate) fn plain<G: Geometry, const N: usize>(search: &mut Search<'_, G>) -> Flow {
    for_each_base(search, N, N, |search, base| offer(search, base, base.touched))
}

pub(crate) fn finned<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let geometry = search.position.geometry;
    for size in 2..=4 {
        // The fins share a box with a cover line. They are sought on two cross lines at most.
        for_each_base(search, size, size + 2, |search, base| {
            let spare = bits(base.touched).saturating_sub(size);
            let has_room = |band: &&u16| spare > 0 && bits(base.touched & *band) > spare;
            for &cross_band in geometry.bands(base.cross_kind).iter().filter(has_room) {
                for fins in parts_of(base.touched & cross_band).filter(|&fins| bits(fins) == spare)
                {
                    if is_wanted(search, base, fins, cross_band) {
                        offer(search, base, base.touched & !fins)?;
                    }
                }
            }
            GO_ON
        })?;
    }
    GO_ON
}

/// Each choice of one or more of the bits, in rising order.
fn parts_of(mask: u16) -> impl Iterator<Item = u16> {
    let next = move |part: &u16| Some(part.wrapping_sub(mask) & mask).filter(|&next| next != 0);
    std::iter::successors(next(&0), next)
}

/// Whether fins on these cross lines, within the box of this band, can make the technique.
fn is_wanted<G: Geometry>(
    search: &Search<'_, G>,
    base: &Base<'_, G>,
    fins: u16,
    cross_band: u16,
) -> bool {
    let finned = base.lines_where(|slots| slots & fins != 0) & base.lines;
    let bands =
        search.position.geometry.bands(base.kind).iter().filter(|&band| finned & !band == 0);
    let near = bands.fold(0, |near, band| near | band) & !base.lines;
    let has_victims =
        || base.lines_where(|slots| slots & cross_band & base.touched & !fins != 0) & near != 0;
    let collapses = || base.lines_where(|slots| bits(slots & !fins) < 2) & base.lines != 0;
    near != 0 && has_victims() && collapses() == (search.technique == Technique::SashimiFish)
}

fn for_each_base<G: Geometry>(
    search: &mut Search<'_, G>,
    size: usize,
    spread: usize,
    mut visit: impl FnMut(&mut Search<'_, G>, &Base<'_, G>) -> Flow,
) -> Flow {
    let (geometry, position) = search.parts();
    for digit in search.digits().iter() {
        for (kind, cross_kind) in
            [(BasicKind::Row, BasicKind::Column), (BasicKind::Column, BasicKind::Row)]
        {
            let slots = &geometry.masks(|line| position.slots(geometry.nth(kind, line), digit));
            let mut visit = |lines, touched| {
                visit(search, &Base { digit, kind, cross_kind, slots, lines, touched })
            };
            if spread == size {
                for_each_locked(slots, size, visit)?;
            } else {
                for_each_confined(slots, size, spread, &mut visit)?;
            }
        }
    }
    GO_ON
}

fn offer<G: Geometry>(search: &mut Search<'_, G>, found: &Base<'_, G>, cover: u16) -> Flow {
    let ((geometry, position), digit) = (search.parts(), found.digit);
    let lines = |kind, chosen| each_bit(chosen).map(|line| geometry.nth(kind, line)).collect();
    let (base, cover) = (lines(found.kind, found.lines), lines(found.cross_kind, cover));
    let (in_base, in_cover) = (geometry.cells_of(base), geometry.cells_of(cover));
    let places = position.candidates()[digit] & in_base;
    let fins = places - in_cover;
    search.rule_out(
        Pattern::Fish { digit, base, cover, places, fins },
        CandidateSet::of_digit(digit, (in_cover - in_base) & geometry.common_peers(fins)),
        CandidateSet::of_digit(digit, in_base - in_cover - fins),
    )
}
