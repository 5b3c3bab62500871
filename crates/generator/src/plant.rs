//! Some patterns hardly occur by chance. For those, the givens that make the pattern are chosen
//! first, and digging works around them.

use ninefold_core::{Cell, CellSet, Digit, DigitSet, House, HouseKind, Solution, Technique};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

/// Cells that digging does not decide.
#[derive(Clone, Copy, Default)]
pub(crate) struct Planted {
    pub(crate) given: CellSet,
    pub(crate) empty: CellSet,
}

impl Planted {
    /// Cells that suit the technique and the symmetry, unless chance is against it.
    pub(crate) fn for_technique(
        technique: Option<Technique>,
        solution: &Solution,
        orbits: &[CellSet],
        rng: &mut impl Rng,
    ) -> Option<Self> {
        let whole = |cells: CellSet| {
            let touched = orbits.iter().filter(|orbit| orbit.intersects(cells));
            touched.fold(CellSet::EMPTY, |all, &orbit| all | orbit)
        };
        let tries = std::iter::repeat_with(|| match technique {
            Some(Technique::HiddenQuad) => quad(solution, true, rng),
            Some(Technique::NakedQuad) => quad(solution, false, rng),
            Some(Technique::Jellyfish) => jellyfish(solution, rng),
            _ => Self::default(),
        });
        tries
            .take(TRIES)
            .map(|planted| Self { given: whole(planted.given), empty: whole(planted.empty) })
            .find(|planted| !planted.given.intersects(planted.empty))
    }
}

const TRIES: usize = 50;

/// A row and a column cross an empty box, and both hold the digits of its other four cells. Those
/// digits then have only those cells. With the crossing given, the other four are a naked quad.
fn quad(solution: &Solution, is_hidden: bool, rng: &mut impl Rng) -> Planted {
    let crossing = Cell::all().nth(rng.random_range(0..81)).expect("there are 81 cells");
    let in_box = crossing.house(HouseKind::Box).cells();
    let cross = crossing.house(HouseKind::Row).cells() | crossing.house(HouseKind::Column).cells();
    let digits: DigitSet = (in_box - cross).iter().map(|cell| solution.get(cell)).collect();
    let blockers: CellSet =
        cross.iter().filter(|&cell| digits.contains(solution.get(cell))).collect();
    if is_hidden {
        Planted { given: blockers, empty: in_box }
    } else {
        Planted { given: blockers.with(crossing), empty: in_box.without(crossing) }
    }
}

/// A digit that is never given has four lines that are full, except where they cross the four
/// lines that hold its places there.
fn jellyfish(solution: &Solution, rng: &mut impl Rng) -> Planted {
    let digit = Digit::all().nth(rng.random_range(0..9));
    let mut places: Vec<Cell> =
        Cell::all().filter(|&cell| Some(solution.get(cell)) == digit).collect();
    places.shuffle(rng);
    let lines = |kind| {
        let houses = places[..4].iter().map(|cell| cell.house(kind)).map(House::cells);
        houses.fold(CellSet::EMPTY, |all, cells| all | cells)
    };
    let mut both = [lines(HouseKind::Row), lines(HouseKind::Column)];
    both.shuffle(rng);
    Planted { given: both[0] - both[1], empty: places.iter().copied().collect() }
}
