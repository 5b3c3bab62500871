//! Static forcing chains, for all suppositions at once.
//!
//! A static trace is a search by breadth along the position's own links. So the facts that it knows
//! after each round can be found with rows of bits, and a chain's length is the round in which its
//! last fact first appears. That gives every proof and its length with no trace at all.

use crate::board::{Member, Set};
use crate::engine::deduction::Fact;
use crate::engine::geometry::{CandidateOf, CandidateSet, Geometry, Table};
use crate::engine::position::Position;

/// A position with more candidates is left to traces. Forcing chains seldom meet one.
const WORDS: usize = 4;
const MAX_CANDIDATES: usize = WORDS * 64;

/// Candidates by their numbers, which are in the order of [`CandidateSet::iter`].
type Bits = [u64; WORDS];

fn or(a: Bits, b: Bits) -> Bits {
    std::array::from_fn(|word| a[word] | b[word])
}

#[inline]
fn for_each(bits: Bits, mut visit: impl FnMut(usize)) {
    for (index, mut word) in bits.into_iter().enumerate() {
        while word != 0 {
            visit(index * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// What is known false, and what true.
type Known = [Bits; 2];

pub(super) struct Implications<G: Geometry> {
    candidates: Vec<CandidateOf<G>>,
    numbers: G::PerDigit<G::PerCell<u8>>,
    /// What each supposition knows after each round, one supposition after another.
    rounds: Vec<Known>,
    /// Where each supposition's rounds begin, and at last where they end.
    starts: Vec<usize>,
}

impl<G: Geometry> Implications<G> {
    /// `None` if a supposition contradicts itself, as a trace then stops part-way through a round.
    pub(super) fn new(position: &Position<G>) -> Option<Self> {
        let candidates: Vec<_> = position.candidates().iter().collect();
        if candidates.len() > MAX_CANDIDATES {
            return None;
        }
        let mut all = Self {
            candidates,
            numbers: Table::filled(Table::filled(0)),
            rounds: Vec::with_capacity(1024),
            starts: vec![0],
        };
        for (number, one) in all.candidates.iter().enumerate() {
            all.numbers[one.digit.index()][one.cell.index()] = number as u8;
        }
        let direct = all.direct(position);
        for supposed in 0..direct.len() {
            let (mut known, mut latest) = ([[0; WORDS]; 2], [0; WORDS]);
            latest[supposed / 64] = 1 << (supposed % 64);
            while latest != [0; WORDS] {
                let mut next = [0; WORDS];
                known[1] = or(known[1], latest);
                for_each(latest, |truth| {
                    (known[0], next) = (or(known[0], direct[truth][0]), or(next, direct[truth][1]))
                });
                all.rounds.push(known);
                latest = std::array::from_fn(|word| next[word] & !known[1][word]);
            }
            if (0..WORDS).any(|word| known[0][word] & known[1][word] != 0) {
                return None;
            }
            all.starts.push(all.rounds.len());
        }
        Some(all)
    }

    /// For each candidate, what it rules out, and what that leaves as the last of a cell or house.
    fn direct(&self, position: &Position<G>) -> Vec<Known> {
        let geometry = position.geometry;
        let insert = |bits: &mut Bits, number: usize| bits[number / 64] |= 1 << (number % 64);
        let partners = self.candidates.iter().map(|&CandidateOf { cell, digit }| {
            let mut bits = [0; WORDS];
            let in_houses = geometry
                .houses_of(cell)
                .filter_map(|house| position.places(house, digit).without(cell).single());
            in_houses.for_each(|cell| insert(&mut bits, self.number(CandidateOf { cell, digit })));
            if let Some(digit) = position.digits(cell).without(digit).single() {
                insert(&mut bits, self.number(CandidateOf { cell, digit }));
            }
            bits
        });
        let partners: Vec<Bits> = partners.collect();
        let consequences = |&CandidateOf { cell, digit }: &CandidateOf<G>| {
            let [mut gone, mut left] = [[0; WORDS]; 2];
            let mut rule_out = |rival| {
                insert(&mut gone, self.number(rival));
                left = or(left, partners[self.number(rival)]);
            };
            position
                .digits(cell)
                .without(digit)
                .iter()
                .for_each(|digit| rule_out(CandidateOf { cell, digit }));
            (geometry.peers(cell) & position.candidates()[digit])
                .iter()
                .for_each(|cell| rule_out(CandidateOf { cell, digit }));
            [gone, left]
        };
        self.candidates.iter().map(consequences).collect()
    }

    fn number(&self, CandidateOf { cell, digit }: CandidateOf<G>) -> usize {
        self.numbers[digit.index()][cell.index()].into()
    }

    fn rounds_of(&self, supposed: CandidateOf<G>) -> &[Known] {
        let number = self.number(supposed);
        &self.rounds[self.starts[number]..self.starts[number + 1]]
    }

    /// What every one of the cases leads to, with the number of facts in all their chains.
    pub(super) fn agreements(
        &self,
        cases: impl Iterator<Item = CandidateOf<G>> + Clone,
        mut visit: impl FnMut(Fact<G>, usize),
    ) {
        let (mut agreed, mut count) = ([[u64::MAX; WORDS]; 2], 0);
        for known in cases.clone().filter_map(|case| self.rounds_of(case).last()) {
            agreed = [0, 1]
                .map(|side| std::array::from_fn(|word| agreed[side][word] & known[side][word]));
            count += 1;
        }
        for holds in [true, false].into_iter().filter(|_| count >= 2) {
            let side = usize::from(holds);
            for_each(agreed[side], |number| {
                let is_unknown =
                    |known: &&Known| known[side][number / 64] >> (number % 64) & 1 == 0;
                let length = |case| {
                    2 * self.rounds_of(case).iter().take_while(is_unknown).count() + 2 - side
                };
                visit(
                    Fact { candidate: self.candidates[number], holds },
                    cases.clone().map(length).sum(),
                );
            });
        }
    }
}

/// The suppositions that may contradict themselves within one digit: those that are supposed false,
/// and those supposed true. It can name too many, and never too few.
///
/// Whatever follows from a supposition that stands, stands too. So most need no trial of their own.
pub(super) fn nishio_suspects<G: Geometry>(position: &Position<G>) -> [CandidateSet<G>; 2] {
    let (geometry, mut suspects) = (position.geometry, [CandidateSet::<G>::new(); 2]);
    for digit in geometry.each_digit() {
        let all = position.candidates()[digit];
        let mut untried = [all; 2];
        for holds in [true, false] {
            let side = usize::from(holds);
            while let Some(cell) = untried[side].first() {
                untried[side].remove(cell);
                let left = if holds { all - geometry.peers(cell) } else { all.without(cell) };
                match settle(geometry, all, left) {
                    Some((left, placed)) => untried = [untried[0] & left, untried[1] - placed],
                    None => suspects[side][digit].insert(cell),
                }
            }
        }
    }
    suspects
}

/// Places one digit wherever a house has one place left. Gives the places left and those taken,
/// unless a house loses them all.
fn settle<G: Geometry>(
    geometry: G,
    all: G::CellSet,
    mut left: G::CellSet,
) -> Option<(G::CellSet, G::CellSet)> {
    let mut placed = G::CellSet::EMPTY;
    loop {
        let alone = (geometry.alone_in_box(left) | geometry.alone_in_line(left)) - placed;
        if alone.is_empty() {
            break;
        }
        placed |= alone;
        for cell in alone.iter() {
            left -= geometry.peers(cell);
        }
    }
    let is_emptied = |cells| all.intersects(cells) && !left.intersects(cells);
    (!geometry.houses().iter().any(|house| is_emptied(geometry.cells_in(house))))
        .then_some((left, placed))
}
