//! Every way to make a sum from the candidates of its cells, by backtracking.

use arrayvec::ArrayVec;

use crate::board::{DigitSet, Member, Set, each_bit};
use crate::engine::deduction::Sum;
use crate::engine::geometry::{CandidateOf, CandidateSet, Geometry};
use crate::engine::position::Position;
use crate::layout::MAX_IN_CAGE;

/// No sum has more sets of different digits than this.
const MAX_COMBINATIONS: usize = 12;

/// One cell of a sum.
struct Term<G: Geometry> {
    cell: G::Cell,
    is_added: bool,
    candidates: u16,
    /// The earlier terms that it sees.
    earlier_peers: u16,
    /// The least and the most that the later terms can make.
    rest: [i32; 2],
    /// Its digit in the way that is being tried, as a bit.
    trying: u16,
    /// Its digits in the ways found so far.
    possible: u16,
}

/// What the ways to make a sum have in common.
pub(super) struct Ways<G: Geometry> {
    terms: ArrayVec<Term<G>, MAX_IN_CAGE>,
    /// Whether all the terms are added, and see each other.
    all_differ: bool,
    /// Only ways with all these digits count.
    wanted: u16,
    /// The digits that are in every way.
    required: u16,
    /// The ways' sets of digits, if they all differ.
    combinations: ArrayVec<u16, MAX_COMBINATIONS>,
    /// If they all differ, the digits so far decide what the rest can be, whatever their order. So
    /// this has a bit for each set of digits that has been tried.
    tried: [u64; (1 << MAX_IN_CAGE) / 64],
    /// The same, for those that worked.
    worked: [u64; (1 << MAX_IN_CAGE) / 64],
}

impl<G: Geometry> Ways<G> {
    pub(super) fn of(position: &Position<G>, sum: &Sum<G>, wanted: DigitSet) -> Self {
        let mut ways = Self {
            terms: ArrayVec::new(),
            all_differ: sum.subtracted.is_empty(),
            wanted: wanted.bits(),
            required: u16::MAX,
            combinations: ArrayVec::new(),
            tried: [0; _],
            worked: [0; _],
        };
        for cell in sum.cells().iter() {
            let peers = position.geometry.peers(cell);
            let earlier_peers = ways.terms.iter().rev().fold(0, |earlier_peers, term| {
                earlier_peers << 1 | u16::from(peers.contains(term.cell))
            });
            ways.all_differ &= earlier_peers + 1 == 1 << ways.terms.len();
            let (is_added, candidates) =
                (sum.added.contains(cell), position.candidates().digits_in(cell).bits());
            ways.terms.push(Term {
                cell,
                is_added,
                candidates,
                earlier_peers,
                rest: [0; 2],
                trying: 0,
                possible: 0,
            });
        }
        let [mut least, mut most] = [0; 2];
        for term in ways.terms.iter_mut().rev() {
            term.rest = [least, most];
            let [low, high] =
                [term.candidates.trailing_zeros() + 1, 16 - term.candidates.leading_zeros()]
                    .map(u32::cast_signed);
            [least, most] =
                if term.is_added { [least + low, most + high] } else { [least - high, most - low] };
        }
        if ways.terms.is_empty() || !ways.fill(0, sum.total, 0) {
            ways.required = 0;
        }
        ways
    }

    /// Tries every digit for the terms from `index` on, and tells whether any way works.
    fn fill(&mut self, index: usize, left: i32, used: u16) -> bool {
        let Term { is_added, candidates, earlier_peers, rest: [least, most], .. } =
            self.terms[index];
        let taken = match self.all_differ {
            true => used,
            false => each_bit(earlier_peers).fold(0, |taken, peer| taken | self.terms[peer].trying),
        };
        let in_reach = if is_added {
            digits_from(left - most, left - least)
        } else {
            digits_from(least - left, most - left)
        };
        let (mut working, choices) = (0, candidates & in_reach & !taken);
        if self.all_differ && index + 2 == self.terms.len() {
            return self.fill_last_two(choices, left, used);
        }
        for digit in each_bit(choices) {
            let (value, bit) = (digit as i32 + 1, 1 << digit);
            self.terms[index].trying = bit;
            let left = if is_added { left - value } else { left + value };
            working |= u16::from(self.goes_on(index + 1, left, used | bit)) << digit;
        }
        self.terms[index].possible |= working;
        working != 0
    }

    /// As [`Self::fill`], with no search. The last digit is `left` less the one before, so one's
    /// bits are the other's turned round.
    fn fill_last_two(&mut self, choices: u16, left: i32, used: u16) -> bool {
        let [.., first, second] = &mut self.terms[..] else { return false };
        // Digit d is bit d - 1, and 16 - d once reversed. The shifts move that to the bit of left - d.
        let partners =
            |digits: u16| (u64::from(digits.reverse_bits()) << left.clamp(0, 32) >> 17) as u16;
        let mut working = 0;
        for digit in each_bit(choices & partners(second.candidates & !used)) {
            let (own, partner) = (1 << digit, partners(1 << digit));
            let all = used | own | partner;
            if own != partner && self.wanted & !all == 0 {
                working |= own;
                self.required &= all;
                let (tried, bit) = (&mut self.tried[usize::from(all) / 64], 1 << (all % 64));
                self.combinations.extend((*tried & bit == 0).then_some(all));
                *tried |= bit;
            }
        }
        first.possible |= working;
        second.possible |= partners(working);
        working != 0
    }

    #[inline]
    fn goes_on(&mut self, index: usize, left: i32, used: u16) -> bool {
        let (word, bit) = (usize::from(used) / 64, 1 << (used % 64));
        if self.all_differ && self.tried[word] & bit != 0 {
            return self.worked[word] & bit != 0;
        }
        let is_whole = index == self.terms.len();
        let works = if is_whole { self.wanted & !used == 0 } else { self.fill(index, left, used) };
        if is_whole && works {
            self.required &= used;
            self.combinations.extend(self.all_differ.then_some(used));
        }
        self.tried[word] |= bit;
        self.worked[word] |= if works { bit } else { 0 };
        works
    }

    /// Whether some candidate is in no way.
    pub(super) fn narrows(&self) -> bool {
        self.terms.iter().any(|term| term.possible != term.candidates)
    }

    /// The candidates that are in no way.
    pub(super) fn impossible(&self) -> CandidateSet<G> {
        let candidates = |term: &Term<G>| {
            let cell = term.cell;
            each_bit(term.candidates & !term.possible)
                .map(move |digit| CandidateOf { cell, digit: Member::at(digit) })
        };
        self.terms.iter().flat_map(candidates).collect()
    }

    /// The digits that are in some way.
    pub(super) fn digits(&self) -> DigitSet {
        DigitSet::from_bits(self.terms.iter().fold(0, |digits, term| digits | term.possible))
    }

    /// The digits that are in every way.
    pub(super) fn required(&self) -> DigitSet {
        DigitSet::from_bits(self.required)
    }

    /// The ways' sets of digits. It is empty if a digit may repeat.
    pub(super) fn combinations(&self) -> Vec<DigitSet> {
        self.combinations.iter().map(|&digits| DigitSet::from_bits(digits)).collect()
    }
}

/// The bits of the digits from `low` to `high`, either of which may be no digit.
#[inline]
fn digits_from(low: i32, high: i32) -> u16 {
    let up_to = |digit: i32| ((1_u32 << digit.clamp(0, 16)) - 1) as u16;
    up_to(high) & !up_to(low - 1)
}
