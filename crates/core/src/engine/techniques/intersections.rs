//! Locked candidates. A house has each digit somewhere, so a cell that sees all of a digit's places
//! in a house cannot have that digit.
//!
//! Mostly those places lie in a second house, whose other cells then lose the digit.

use super::{Flow, GO_ON, Search};
use crate::board::{Set, bits};
use crate::engine::classic::BasicKind;
use crate::engine::deduction::Pattern;
use crate::engine::geometry::{CandidateSet, Geometry};

/// A box confines the digit to one of its lines.
pub(crate) fn pointing<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    in_second_house(search, search.position.geometry.houses_of_kind(BasicKind::Box))
}

/// A line confines the digit to where it meets another house.
pub(crate) fn claiming<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    in_second_house(search, search.position.geometry.lines())
}

fn in_second_house<G: Geometry>(search: &mut Search<'_, G>, houses: G::HouseSet) -> Flow {
    let (geometry, position) = search.parts();
    let digits = search.digits();
    for house in (houses & search.houses()).iter() {
        let overlaps = geometry.overlaps(house);
        for digit in digits.iter() {
            let slots = position.slots(house, digit);
            let is_in_one =
                overlaps.iter().fold(false, |any, overlap| any | (slots & !overlap == 0));
            if !(is_in_one & (bits(slots) > 1)) {
                continue;
            }
            let places = position.places(house, digit);
            for cover in geometry.shared_houses(places).without(house).iter() {
                if position.places(cover, digit) != places {
                    let (own, other) = (geometry.cells_in(house), geometry.cells_in(cover));
                    search.rule_out(
                        Pattern::Locked { digit, house, places, cover: Some(cover) },
                        CandidateSet::of_digit(digit, other - own),
                        CandidateSet::of_digit(digit, own - other),
                    )?;
                }
            }
        }
    }
    GO_ON
}

/// A cell sees the places through different houses, or through a cage. In a classic grid it cannot.
pub(crate) fn seen_by_one_cell<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let (geometry, position) = search.parts();
    for digit in search.digits().iter() {
        let candidates = position.candidates()[digit];
        for house in geometry.houses().iter().filter(|_| !candidates.is_empty()) {
            let (cells, places) = (geometry.cells_in(house), position.places(house, digit));
            let seeing = |victims: G::CellSet, place| {
                Some(victims & geometry.peers(place)).filter(|left| !left.is_empty())
            };
            if !places.is_empty() && places.iter().try_fold(candidates - cells, seeing).is_some() {
                search.rule_out(
                    Pattern::Locked { digit, house, places, cover: None },
                    CandidateSet::of_digit(digit, geometry.common_peers(places) - cells),
                    CandidateSet::of_digit(digit, cells - places),
                )?;
            }
        }
    }
    GO_ON
}
