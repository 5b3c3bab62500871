//! Chains, rated by their kind and by the number of facts in them.

use super::Progress;
use crate::difficulty::Technique;
use crate::engine::deduction::NodeOf;
use crate::engine::geometry::{Classic, Geometry};
use crate::engine::position::Position;
use crate::engine::techniques::chains::{Graph, Strong};
use crate::engine::techniques::forcing::Forcing;

/// A tenth is added for each of these that the number of facts exceeds.
const LENGTHS: [usize; 16] = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770];

fn with_length(base: u8, facts: usize) -> u8 {
    base + LENGTHS.iter().take_while(|&&length| facts > length).count() as u8
}

/// Keeps the lowest rated deductions. Those within the rating already reached cannot raise it, so
/// they are all taken at once, which saves most searches.
struct Cheapest {
    so_far: u8,
    best: Option<Progress>,
}

impl Cheapest {
    fn wants(&self, tenths: u8) -> bool {
        self.best.is_none_or(|best| tenths.max(self.so_far) <= best.tenths)
    }

    fn add(&mut self, found: Progress) {
        let tenths = found.tenths.max(self.so_far);
        match &mut self.best {
            Some(best) if best.tenths < tenths => {}
            Some(best) if best.tenths == tenths => {
                best.placements = best.placements | found.placements;
                best.eliminations = best.eliminations | found.eliminations;
            }
            best => *best = Some(Progress { tenths, ..found }),
        }
    }
}

pub(super) fn alternating(position: &Position<Classic>, so_far: u8) -> Option<Progress> {
    let mut cheapest = Cheapest { so_far, best: None };
    // The base rating of a loop, and of an open chain. Open chains through cells alone count as mixed.
    for (strong, closed, open) in [
        (Strong::InHouses, 65, Some(66)),
        (Strong::InCells, 65, None),
        (Strong::InBoth, 70, Some(70)),
    ] {
        if !cheapest.wants(closed) {
            continue;
        }
        let graph = Graph::new(position, strong);
        let mut reach = graph.reach();
        while cheapest.wants(with_length(closed, 2 * reach.strong_links() + 2)) && reach.lengthen()
        {
            let facts = 2 * reach.strong_links();
            for (start, end) in reach.productive_ends() {
                let (start, end) = (graph.node(start), graph.node(end));
                let tenths = match open {
                    _ if closes(start, end) => with_length(closed, facts),
                    // An open chain begins and ends at the candidate that it decides.
                    Some(open) if start == end => with_length(open, facts),
                    Some(open) => with_length(open, facts + 2),
                    None => continue,
                };
                if cheapest.wants(tenths) {
                    let eliminations =
                        start.excludes(Classic) & end.excludes(Classic) & *position.candidates();
                    cheapest.add(Progress::removing(tenths, eliminations));
                }
            }
        }
    }
    cheapest.best
}

/// Whether a chain with these ends is a loop that clears their house.
fn closes(start: NodeOf<Classic>, end: NodeOf<Classic>) -> bool {
    start.digit == end.digit && end.cells.is_subset(Classic.common_peers(start.cells))
}

pub(super) fn forcing(
    position: &Position<Classic>,
    techniques: &[Technique],
    base: u8,
    so_far: u8,
) -> Option<Progress> {
    let mut cheapest = Cheapest { so_far, best: None };
    Forcing::new(position, techniques[0]).for_each_proof(techniques, |proof| {
        let tenths = with_length(base, proof.length);
        if cheapest.wants(tenths) {
            cheapest.add(Progress::of_fact(tenths, proof.conclusion));
        }
    });
    cheapest.best
}
