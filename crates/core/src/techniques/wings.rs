//! Wings: a few cells with two or three candidates, of which one must hold a certain digit.

use super::chains::Chain;
use super::{Flow, GO_ON, Search};
use crate::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet, House, HouseSet, Node, Step};

/// XY-Wing (N = 2) and XYZ-Wing (N = 3). A pivot sees two pincers, XZ and YZ. If the pivot is X
/// or Y then a pincer is Z, so cells that see every Z of the three lose it.
pub(crate) fn pivoted<const N: usize>(search: &mut Search<'_>) -> Flow {
    let position = search.position;
    for pivot in position.open().iter().filter(|&cell| position.digits(cell).len() == N) {
        let own = position.digits(pivot);
        let near = position.pairs() & pivot.peers();
        let mut pincers: CellSet =
            near.iter().filter(|&cell| (position.digits(cell) & own).len() == N - 1).collect();
        while let Some(first) = pincers.first() {
            pincers.remove(first);
            for second in pincers.iter() {
                let (one, other) = (position.digits(first), position.digits(second));
                let Some(z) = (one & other).single() else { continue };
                let cells = CellSet::only(pivot).with(first).with(second);
                let victims = (cells & position.candidates()[z]).common_peers();
                if own.with(z) == one | other && victims.intersects(position.candidates()[z]) {
                    let candidates =
                        CandidateSet::product(DigitSet::ALL, cells) & *position.candidates();
                    search.offer(Step {
                        cells,
                        key_cells: CellSet::only(pivot),
                        digits: one | other,
                        key_digits: DigitSet::only(z),
                        targets: CandidateSet::of_digit(z, victims),
                        needs_gone: CandidateSet::product(DigitSet::ALL, cells) - candidates,
                        ..search.step()
                    })?;
                }
            }
        }
    }
    GO_ON
}

/// Two cells hold the same pair XZ, and each sees one of the only two Xs of some house. They
/// cannot both be X, so cells that see both lose Z.
pub(crate) fn w_wing(search: &mut Search<'_>) -> Flow {
    let position = search.position;
    let mut later = position.pairs();
    while let Some(first) = later.first() {
        later.remove(first);
        let pair = position.digits(first);
        for second in (later - first.peers()).iter().filter(|&cell| position.digits(cell) == pair) {
            for (x, z) in pair.iter().zip(pair.iter().skip(1).chain(pair.first())) {
                if position.candidates()[z].intersects(first.peers() & second.peers()) {
                    bridge(search, [first, second], x, z)?;
                }
            }
        }
    }
    GO_ON
}

fn bridge(search: &mut Search<'_>, [first, second]: [Cell; 2], x: Digit, z: Digit) -> Flow {
    for house in House::all() {
        let Some([a, b]) = search.position.two_places(house, x) else { continue };
        for (near, far) in [(a, b), (b, a)] {
            if first.peers().contains(near) && second.peers().contains(far) {
                let nodes = [(first, z), (first, x), (near, x), (far, x), (second, x), (second, z)];
                let nodes = nodes.map(|(cell, digit)| Node::from(Candidate { cell, digit }));
                search.offer(Chain(&nodes).step(search, HouseSet::only(house)))?;
            }
        }
    }
    GO_ON
}
