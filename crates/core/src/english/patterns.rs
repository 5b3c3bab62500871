//! Why a step holds, for the techniques that are not chains.

use super::{all, any};
use crate::{CellSet, Step, Technique::*};

pub(super) fn reason(step: &Step) -> String {
    let (houses, cover) = (all(step.houses.iter()), all(step.cover_houses.iter()));
    let (cells, digits) = (all(step.cells.iter()), all(step.digits.iter()));
    let (key_cells, key_digits) = (any(step.key_cells.iter()), any(step.key_digits.iter()));
    match step.technique {
        FullHouse => format!("Only {digits} is missing from {houses}"),
        HiddenSingleBox | HiddenSingleLine => {
            format!("In {houses}, {digits} has only one place left")
        }
        NakedSingle => format!("Every digit but {digits} is ruled out for {cells}"),
        Pointing | Claiming => format!(
            "In {houses}, {digits} must go in {}, which gives {cover} its {digits}",
            any(step.cells.iter())
        ),
        NakedPair | NakedTriple | NakedQuad => {
            format!("In {houses}, {cells} can hold only {digits} and use them up")
        }
        HiddenPair | HiddenTriple | HiddenQuad => {
            format!("In {houses}, {digits} fit only in {cells} and fill them up")
        }
        XWing | Swordfish | Jellyfish => format!(
            "In {houses}, {digits} fits only in {cover}, and each of those gets its {digits} there"
        ),
        FinnedFish | SashimiFish => {
            format!(
                "Either {key_cells} is {digits}, or in {houses} it fits only in {cover} and each of those gets its {digits} there"
            )
        }
        XyWing | XyzWing => {
            let holders =
                any(step.key_digits.iter().flat_map(|digit| step.candidates[digit].iter()));
            let options = any(step
                .key_cells
                .iter()
                .flat_map(|pivot| step.candidates.digits_in(pivot).iter()));
            format!("Whether {key_cells} is {options}, one of {holders} has to be {key_digits}")
        }
        UniqueRectangle1 | UniqueRectangle2 | UniqueRectangle3 | UniqueRectangle4 => {
            rectangle(step)
        }
        BugPlusOne => {
            format!(
                "Without {digits} in {cells}, every cell would have two candidates and every digit two places in a house, which never leaves exactly one solution"
            )
        }
        _ => almost_locked(step),
    }
}

fn rectangle(step: &Step) -> String {
    let corners = step.cells - step.partner_cells;
    let (roof, key_digits) = (any(step.key_cells.iter()), any(step.key_digits.iter()));
    let danger = format!(
        "If {} held only {}, the two could be swapped for a second solution",
        all(corners.iter()),
        all(step.digits.iter())
    );
    let houses = all(step.houses.iter());
    match step.technique {
        UniqueRectangle1 => format!("{danger}. Only {roof} can hold something else"),
        UniqueRectangle2 => format!("{danger}. To avoid that, {roof} must be {key_digits}"),
        UniqueRectangle3 => format!(
            "{danger}. So {roof} holds something else, and together with {} uses up {} in {houses}",
            all(step.partner_cells.iter()),
            all(step.key_digits.iter())
        ),
        _ => format!("{danger}. In {houses}, {key_digits} must go in {roof}"),
    }
}

fn almost_locked(step: &Step) -> String {
    let set = |cells: CellSet| {
        let digits = step.digits.iter().filter(|&digit| step.candidates[digit].intersects(cells));
        format!("{} (from {})", all(cells.iter()), all(digits))
    };
    let sets = format!(
        "Two sets of cells each use all but one of their digits: {}, and {}",
        set(step.key_cells),
        set(step.partner_cells)
    );
    let restricted = all(step.key_digits.iter());
    if step.key_digits.len() == 1 {
        format!(
            "{sets}. They cannot both use {restricted}, and the one that does not uses {}",
            all(step.eliminations.digits().iter())
        )
    } else {
        format!(
            "{sets}. They cannot share either of {restricted}, which makes each use one of the two and all its other digits"
        )
    }
}
