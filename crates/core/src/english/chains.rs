//! Why a step holds, for chains.

use super::{all, any, join};
use crate::techniques::forcing::Fact;
use crate::{Link, Node, Step};

fn claim(node: Node, holds: bool) -> String {
    match (node.cells.len(), holds) {
        (_, true) => format!("{} is {}", any(node.cells.iter()), node.digit),
        (1, false) => format!("{} is not {}", any(node.cells.iter()), node.digit),
        (_, false) => format!("none of {} is {}", all(node.cells.iter()), node.digit),
    }
}

fn fact(fact: Fact) -> String {
    claim(fact.candidate.into(), fact.holds)
}

/// `r1c1 is 5, r1c9 is not 5, and r4c9 is 5`. A consequence with several causes is said once.
fn consequences<'a>(links: impl Iterator<Item = &'a Link>) -> String {
    let mut claims: Vec<String> = links.map(|link| claim(link.effect, link.strong)).collect();
    claims.dedup();
    join(claims, ", ", ", and ")
}

pub(super) fn alternating(step: &Step) -> String {
    // A loop has one more link than a chain: the weak one that closes it.
    let is_loop = step.links.len().is_multiple_of(2);
    let links = &step.links[..step.links.len() - usize::from(is_loop)];
    let (start, end) = (links[0].cause, links[links.len() - 1].effect);
    let chain = format!("If {}, then {}", claim(start, false), consequences(links.iter()));
    if is_loop {
        let pairs = step.links.iter().filter(|link| !link.strong);
        let useful = pairs.filter(|link| {
            (link.cause.excludes() & link.effect.excludes()).intersects(&step.eliminations)
        });
        let choices = useful.map(|link| {
            format!("either {} or {}", claim(link.cause, true), claim(link.effect, true))
        });
        format!(
            "{chain}. The two ends cannot both be true, which closes a loop in which {}",
            join(choices, "; ", "; and ")
        )
    } else if start == end {
        format!("{chain}. That is a contradiction, which means {}", claim(start, true))
    } else {
        format!("{chain}. Either {} or {}", claim(start, true), claim(end, true))
    }
}

pub(super) fn forcing(step: &Step) -> String {
    let cases = (0..).zip(&step.cases).map(|(branch, &case)| {
        match consequences(step.links.iter().filter(|link| link.branch == branch)) {
            nothing if nothing.is_empty() => {
                format!("If {}, there is nothing to show.", fact(case))
            }
            consequences => format!("If {}, then {consequences}.", fact(case)),
        }
    });
    let cases = join(cases, " ", " ");
    match (step.cases.as_slice(), step.links.last()) {
        ([_], Some(last)) => format!(
            "{cases} But {} cannot both be and not be {}",
            any(last.effect.cells.iter()),
            last.effect.digit
        ),
        _ => {
            let choices = any(step.cases.iter().map(|&case| fact(case)));
            let within = step
                .houses
                .first()
                .map(|house| format!("In {house}, e"))
                .unwrap_or_else(|| "E".to_owned());
            format!("{within}ither {choices}. {cases} Every case ends the same way")
        }
    }
}
