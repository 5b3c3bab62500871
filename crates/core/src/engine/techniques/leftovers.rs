//! The law of leftovers, for jigsaws.
//!
//! Three rows hold each digit three times, and so do three regions. Take away the cells that the
//! two have in common, and what is left of the rows holds the same digits as what is left of the
//! regions. So a digit that one side cannot have is not in the other either.

use super::{Flow, GO_ON, Search};
use crate::board::Set;
use crate::engine::classic::BasicKind;
use crate::engine::deduction::Pattern;
use crate::engine::geometry::{CandidateSet, Geometry};

/// With more cells on a side, nearly every digit is possible there.
const MAX_LEFT_OVER: usize = 6;

pub(crate) fn law<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let geometry = search.position.geometry;
    for count in 1..geometry.size() {
        for kind in [BasicKind::Row, BasicKind::Column] {
            for first in 0..=geometry.size() - count {
                compare(
                    search,
                    (first..first + count).map(|line| geometry.nth(kind, line)).collect(),
                )?;
            }
        }
    }
    GO_ON
}

/// Sets the lines against the regions that lie mostly within them, if there are as many of those.
fn compare<G: Geometry>(search: &mut Search<'_, G>, lines: G::HouseSet) -> Flow {
    let (geometry, position) = search.parts();
    let within = geometry.cells_of(lines);
    let is_mostly_within =
        |&region: &G::House| 2 * (geometry.cells_in(region) & within).len() > geometry.size();
    let regions: G::HouseSet =
        geometry.houses_of_kind(BasicKind::Box).iter().filter(is_mostly_within).collect();
    let (only_lines, only_regions) =
        (within - geometry.cells_of(regions), geometry.cells_of(regions) - within);
    if regions.len() != lines.len() || only_lines.len() > MAX_LEFT_OVER {
        return GO_ON;
    }
    for (side, other) in [(only_lines, only_regions), (only_regions, only_lines)] {
        let possible = position.digits_of(side) | position.placed().within(side).digits();
        let absent = position.digits_of(other) - possible;
        search.rule_out(
            Pattern::Leftovers { lines, regions, only_lines, only_regions },
            CandidateSet::product(absent, other),
            CandidateSet::product(absent, side),
        )?;
    }
    GO_ON
}
