//! Steps and hints as English sentences. Everything said here can also be read from the structure,
//! for an app that words it in another language.

mod chains;
mod patterns;

use std::fmt::{self, Display};

use crate::{CandidateSet, Hint, HintDetail, Node, Step, TechniqueSet};

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = if !self.cases.is_empty() {
            chains::forcing(self)
        } else if !self.links.is_empty() {
            chains::alternating(self)
        } else {
            patterns::reason(self)
        };
        match self.placement {
            Some(entry) => write!(f, "{reason}, so {} is {}.", entry.cell, entry.digit),
            None => write!(f, "{reason}, so remove {}.", removals(&self.eliminations)),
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
            Self::Steps(steps) => {
                let look = format!("Look at {}.", all(self.location()));
                let mut named = TechniqueSet::EMPTY;
                let techniques = steps.iter().map(Step::technique).filter(|&technique| {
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

impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.digit, any(self.cells.iter()))
    }
}

/// `3 from r1c1 and r1c2, and 5 from r1c2`.
fn removals(candidates: &CandidateSet) -> String {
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
fn any(items: impl IntoIterator<Item: Display>) -> String {
    join(items, ", ", " or ")
}

fn join(items: impl IntoIterator<Item: Display>, between: &str, before_last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { items.join(between) + before_last + &last }
}
