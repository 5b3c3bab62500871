//! Steps and hints as English sentences. Everything said here can also be read from the structure,
//! for an app that words it in another language.

mod chains;
mod patterns;
mod sums;

use std::fmt::Display;

use crate::deduction::{Deduction, Pattern};
use crate::geometry::{CandidateSet, Geometry, Set};
use crate::variants::Hint;
use crate::{HintDetail, TechniqueSet};

/// Why a step holds, and what to do.
pub(crate) fn sentences<G: Geometry>(geometry: G, step: &Deduction<G>) -> String {
    let reason = reason(geometry, step);
    match step.placement() {
        Some(entry) => format!("{reason}, so {} is {}.", entry.cell, entry.digit),
        None => format!("{reason}, so remove {}.", removals(&step.eliminations)),
    }
}

fn reason<G: Geometry>(geometry: G, step: &Deduction<G>) -> String {
    match step.pattern {
        Pattern::Single { entry, house } => patterns::single(step.technique, entry, house),
        Pattern::Locked { digit, house, places, cover } => {
            patterns::locked::<G>(digit, house, places, cover)
        }
        Pattern::Subset { house, cells, digits } => {
            patterns::subset::<G>(step.technique, house, cells, digits)
        }
        Pattern::Fish { digit, base, cover, fins, .. } => {
            patterns::fish::<G>(digit, base, cover, fins)
        }
        Pattern::Wing { pivot, shared, .. } => patterns::wing(step, pivot, shared),
        Pattern::Rectangle(rectangle) => patterns::rectangle(rectangle),
        Pattern::Grave { extra } => patterns::grave(extra),
        Pattern::AlmostLocked { sets, restricted, .. } => {
            patterns::almost_locked(step, sets, restricted)
        }
        Pattern::Chain { ref links, .. } => {
            chains::alternating(geometry, links, &step.eliminations)
        }
        Pattern::Forcing { ref cases, ref links, house } => chains::forcing(cases, links, house),
        Pattern::Leftovers { only_lines, only_regions, .. } => {
            patterns::leftovers(step, only_lines, only_regions)
        }
        Pattern::Sum { ref sum, .. } if step.placement().is_some() => sums::origin(geometry, sum),
        Pattern::Sum { ref sum, ref combinations, holding, .. } => {
            format!("{}. {}", sums::origin(geometry, sum), sums::ways(step, combinations, holding))
        }
        Pattern::Required { ref sum, digit, places } => {
            format!("{}. {}", sums::origin(geometry, sum), sums::required::<G>(digit, places))
        }
    }
}

impl Hint {
    /// The hint in English, giving away no more than `detail`.
    pub fn text(&self, detail: HintDetail) -> String {
        match self {
            Self::Solved => "The puzzle is solved.".to_owned(),
            Self::Beyond(limit) => format!("There is no hint here. The puzzle is {limit}."),
            Self::Mistakes(cells) if cells.len() == 1 => {
                format!("The digit in {} is wrong.", all(cells.iter()))
            }
            Self::Mistakes(cells) => format!("The digits in {} are wrong.", all(cells.iter())),
            Self::Steps { location, steps } => {
                let look = format!("Look at {location}.");
                let mut named = TechniqueSet::EMPTY;
                let techniques = steps.iter().map(|step| step.technique).filter(|&technique| {
                    let first_use = !named.contains(technique);
                    named.insert(technique);
                    first_use
                });
                match detail {
                    HintDetail::Location => look,
                    HintDetail::Technique => format!(
                        "{look} Try: {}.",
                        join(techniques.map(|one| one.title()), "; ", "; ")
                    ),
                    HintDetail::Full => join(steps, " ", " "),
                }
            }
        }
    }
}

/// `3 from r1c1 and r1c2, and 5 from r1c2`.
fn removals<G: Geometry>(candidates: &CandidateSet<G>) -> String {
    if let Some(cell) = candidates.cells().single() {
        return format!("{} from {cell}", all(candidates.digits().iter()));
    }
    let by_digit = candidates
        .digits()
        .iter()
        .map(|digit| format!("{digit} from {}", all(candidates[digit].iter())));
    join(by_digit, "; ", "; and ")
}

/// `a, b and c`.
fn all(items: impl IntoIterator<Item: Display>) -> String {
    join(items, ", ", " and ")
}

/// `a, b or c`.
pub(crate) fn any(items: impl IntoIterator<Item: Display>) -> String {
    join(items, ", ", " or ")
}

fn join(items: impl IntoIterator<Item: Display>, between: &str, before_last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { items.join(between) + before_last + &last }
}
