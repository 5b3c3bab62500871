//! Why a step holds, for a Killer's sums.

use super::{all, any, join};
use crate::deduction::{Deduction, Sum, SumOf};
use crate::geometry::{Cage, Geometry, Set};

/// More combinations than this are not listed.
const MOST_COMBINATIONS: usize = 6;

/// Where a sum comes from, and what it leaves for its empty cells.
pub(super) fn origin<G: Geometry>(geometry: G, sum: &Sum<G>) -> String {
    let (houses, cells) = (all(sum.houses().iter()), all(sum.added.iter()));
    let area = geometry.cells_of(sum.houses());
    let area_sum = sum.houses().len() as i32 * (1..=geometry.size() as i32).sum::<i32>();
    let adds_up = format!("The digits of {houses} add up to {area_sum}");
    let cages_sum: i32 = sum.cages(&geometry).map(|cage| cage.sum).sum();
    // What the filled cells take is named, so that the player can do the arithmetic.
    let leaves = |before: i32| match before - sum.total {
        0 => format!("That leaves {} for {cells}", sum.total),
        filled => format!(
            "Filled cells take {filled} of the other {before}, which leaves {} for {cells}",
            sum.total
        ),
    };
    match sum.of {
        SumOf::Cage(cage) if cage.cells == sum.added => {
            format!("The cage of {cells} adds up to {}", sum.total)
        }
        SumOf::Cage(cage) => format!(
            "The {} has {} so far, which leaves {} for {cells}",
            name::<G>(cage),
            cage.sum - sum.total,
            sum.total
        ),
        SumOf::Innies(_) => format!(
            "{adds_up}, and the cages wholly within to {cages_sum}. {}",
            leaves(area_sum - cages_sum)
        ),
        SumOf::Outies(_) => format!(
            "{adds_up}, and the cages that cover them to {cages_sum}. {}",
            leaves(cages_sum - area_sum)
        ),
        SumOf::Part(_, cage) => format!(
            "{adds_up}, and all but the share of the {} is known. That splits the cage, and leaves {} for {cells} {}",
            name::<G>(cage),
            sum.total,
            if sum.added.is_subset(area) { "inside" } else { "outside" }
        ),
        SumOf::Difference(_) => {
            format!("{adds_up}. Setting the cages and filled cells against that, {}", balance(sum))
        }
    }
}

/// What the candidates allow.
pub(super) fn ways<G: Geometry>(
    step: &Deduction<G>,
    combinations: &[G::DigitSet],
    holding: Option<(G::House, G::Digit)>,
) -> String {
    let used = combinations.iter().fold(G::DigitSet::EMPTY, |used, &digits| used | digits);
    let order =
        if step.eliminations.digits().intersects(used) { ", and not in every order" } else { "" };
    let allowed = match combinations.len() {
        1..=MOST_COMBINATIONS => {
            let mut listed: Vec<_> =
                combinations.iter().map(|digits| join(digits.iter(), "+", "+")).collect();
            listed.sort();
            format!("candidates allow only {}{order}", any(listed))
        }
        _ => "candidates cannot all be part of that".to_owned(),
    };
    match holding {
        Some((house, digit)) => format!(
            "They hold the {digit} of {house}, which has no other place. With it, their {allowed}"
        ),
        None => format!("Their {allowed}"),
    }
}

pub(super) fn required<G: Geometry>(digit: G::Digit, places: G::CellSet) -> String {
    format!("Every way to make that uses {digit}, which must go in {}", any(places.iter()))
}

fn balance<G: Geometry>(sum: &Sum<G>) -> String {
    let [added, subtracted] =
        [sum.added, sum.subtracted].map(|cells| join(cells.iter(), " + ", " + "));
    match sum.total {
        total if sum.subtracted.is_empty() => format!("{added} is {total}"),
        0 => format!("{added} is the same as {subtracted}"),
        total @ 1.. => format!("{added} is {total} more than {subtracted}"),
        total => format!("{added} is {} less than {subtracted}", -total),
    }
}

fn name<G: Geometry>(cage: Cage<G::CellSet>) -> String {
    format!("{} cage at {}", cage.sum, all(cage.cells.first()))
}
