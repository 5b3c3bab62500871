//! Why a step holds, for chains.

use super::{all, any, join};
use crate::deduction::{Fact, Link, Node};
use crate::geometry::{CandidateSet, Geometry, Set};

fn claim<G: Geometry>(node: Node<G>, holds: bool) -> String {
    match (node.cells.len(), holds) {
        (_, true) => format!("{} is {}", any(node.cells.iter()), node.digit),
        (1, false) => format!("{} is not {}", any(node.cells.iter()), node.digit),
        (_, false) => format!("none of {} is {}", all(node.cells.iter()), node.digit),
    }
}

fn fact<G: Geometry>(fact: Fact<G>) -> String {
    claim(Node::from(fact.candidate), fact.holds)
}

/// `r1c1 is 5, r1c9 is not 5, and r4c9 is 5`. A consequence with several causes is said once.
fn consequences<'a, G: Geometry + 'a>(links: impl Iterator<Item = &'a Link<G>>) -> String {
    let mut claims: Vec<String> = links.map(|link| claim(link.effect, link.strong)).collect();
    claims.dedup();
    join(claims, ", ", ", and ")
}

pub(super) fn alternating<G: Geometry>(
    geometry: G,
    all_links: &[Link<G>],
    eliminations: &CandidateSet<G>,
) -> String {
    // A loop has one more link than a chain: the weak one that closes it.
    let is_loop = all_links.len().is_multiple_of(2);
    let links = &all_links[..all_links.len() - usize::from(is_loop)];
    let (start, end) = (links[0].cause, links[links.len() - 1].effect);
    let chain = format!("If {}, then {}", claim(start, false), consequences(links.iter()));
    if is_loop {
        let pairs = all_links.iter().filter(|link| !link.strong);
        let useful = pairs.filter(|link| {
            (link.cause.excludes(geometry) & link.effect.excludes(geometry))
                .intersects(eliminations)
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

pub(super) fn forcing<G: Geometry>(
    supposed: &[Fact<G>],
    links: &[Link<G>],
    house: Option<G::House>,
) -> String {
    let cases = (0..).zip(supposed).map(|(branch, &case)| {
        match consequences(links.iter().filter(|link| link.branch == branch)) {
            nothing if nothing.is_empty() => {
                format!("If {}, there is nothing to show.", fact(case))
            }
            consequences => format!("If {}, then {consequences}.", fact(case)),
        }
    });
    let cases = join(cases, " ", " ");
    match (supposed, links.last()) {
        ([_], Some(last)) => format!(
            "{cases} But {} cannot both be and not be {}",
            any(last.effect.cells.iter()),
            last.effect.digit
        ),
        _ => {
            let choices = any(supposed.iter().map(|&case| fact(case)));
            let within =
                house.map(|house| format!("In {house}, e")).unwrap_or_else(|| "E".to_owned());
            format!("{within}ither {choices}. {cases} Every case ends the same way")
        }
    }
}
