//! Alternating inference chains.
//!
//! Two claims are strongly linked if one must be true, and weakly if they cannot both be. Along a
//! chain that starts and ends with a strong link and alternates between them, one of the two ends
//! is true. Whatever both ends rule out is false. If the ends are weakly linked too, the chain is a
//! loop, and the same holds across each of its weak links.

mod graph;
mod reach;

pub(crate) use self::graph::{Graph, Strong};
use super::{Flow, GO_ON, Search};
use crate::{CandidateSet, DigitSet, HouseSet, Link, Node, Step};

/// One digit throughout.
pub(crate) fn x_chain(search: &mut Search<'_>) -> Flow {
    shortest_first(search, Strong::InHouses)
}

/// Through cells with two candidates.
pub(crate) fn xy_chain(search: &mut Search<'_>) -> Flow {
    shortest_first(search, Strong::InCells)
}

pub(crate) fn alternating(search: &mut Search<'_>) -> Flow {
    shortest_first(search, Strong::InBoth)
}

/// A node may be the two or three places of a digit where a box meets a line.
pub(crate) fn grouped(search: &mut Search<'_>) -> Flow {
    shortest_first(search, Strong::WithGroups)
}

fn shortest_first(search: &mut Search<'_>, strong: Strong) -> Flow {
    let graph = Graph::new(search.position, strong);
    let mut reach = graph.reach();
    while reach.lengthen() {
        for (start, end) in reach.productive_ends() {
            let nodes = graph.shortest_chain(start, end);
            search.offer(Chain(&nodes).step(search, HouseSet::EMPTY))?;
        }
    }
    GO_ON
}

/// The nodes of a chain, two for each strong link.
pub(crate) struct Chain<'a>(pub(crate) &'a [Node]);

impl Chain<'_> {
    /// The chain as a step. Where a strong link holds in two houses, one of `houses` is named.
    pub(super) fn step(&self, search: &Search<'_>, houses: HouseSet) -> Step {
        let nodes = self.0;
        let (start, end) = (nodes[0], nodes[nodes.len() - 1]);
        let link = |cause, effect, strong| Link { cause, effect, strong, branch: 0 };
        let mut step = Step {
            key_cells: start.cells | end.cells,
            targets: start.excludes() & end.excludes(),
            ..search.step()
        };
        step.links = nodes
            .windows(2)
            .enumerate()
            .map(|(at, pair)| link(pair[0], pair[1], at % 2 == 0))
            .collect();
        step.candidates =
            nodes.iter().fold(CandidateSet::EMPTY, |all, node| all | node.candidates());
        (step.cells, step.digits) = (step.candidates.cells(), step.candidates.digits());

        // The named patterns keep to their textbook conclusion.
        if houses.is_empty() && (end.candidates() - start.excludes()).is_empty() {
            step.links.push(link(end, start, false));
            for weak in step.links.iter().filter(|link| !link.strong) {
                step.targets = step.targets | weak.cause.excludes() & weak.effect.excludes();
            }
        }

        for &[a, b] in nodes.as_chunks().0 {
            let (cells, digit) = (a.cells | b.cells, a.digit);
            let mut holding = cells
                .shared_houses()
                .iter()
                .filter(|&house| search.position.places(house, digit) == cells);
            let house =
                holding.clone().find(|&house| houses.contains(house)).or_else(|| holding.next());
            step.needs_gone = step.needs_gone
                | match house.filter(|_| a.digit == b.digit) {
                    Some(house) => {
                        step.houses.insert(house);
                        CandidateSet::of_digit(digit, house.cells() - cells)
                    }
                    None => CandidateSet::product(!DigitSet::only(digit).with(b.digit), cells),
                };
        }
        step
    }
}
