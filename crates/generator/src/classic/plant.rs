//! Some patterns hardly occur by chance. For those, the givens that make the pattern are chosen
//! first, and digging works around them.

use ninefold_core::internal::{ClassicCell, ClassicCellSet, Solution};
use ninefold_core::{DigitSet, Technique, Variant};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

/// Cells that digging does not decide.
#[derive(Clone, Copy, Default)]
pub(super) struct Planted {
    pub(super) given: ClassicCellSet,
    pub(super) empty: ClassicCellSet,
}

impl Planted {
    /// Cells that suit the technique and the symmetry, unless chance is against it.
    pub(super) fn for_technique(
        technique: Option<Technique>,
        solution: &Solution,
        orbits: &[ClassicCellSet],
        rng: &mut impl Rng,
    ) -> Option<Self> {
        let whole = |cells: ClassicCellSet| {
            let touched = orbits.iter().filter(|orbit| orbit.intersects(cells));
            touched.fold(ClassicCellSet::EMPTY, |all, &orbit| all | orbit)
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
    let crossing = ClassicCell::all().nth(rng.random_range(0..81)).expect("there are 81 cells");
    let [in_box, row, column] = crossing.house_cells();
    let cross = row | column;
    let digits: DigitSet = (in_box - cross).iter().map(|cell| solution.get(cell)).collect();
    let blockers: ClassicCellSet =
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
    let digit = Variant::Classic.digits().nth(rng.random_range(0..9));
    let mut places: Vec<ClassicCell> =
        ClassicCell::all().filter(|&cell| Some(solution.get(cell)) == digit).collect();
    places.shuffle(rng);
    let mut both = [ClassicCellSet::EMPTY; 2];
    for [_, row, column] in places[..4].iter().map(|cell| cell.house_cells()) {
        both = [both[0] | row, both[1] | column];
    }
    both.shuffle(rng);
    Planted { given: both[0] - both[1], empty: places.iter().copied().collect() }
}
