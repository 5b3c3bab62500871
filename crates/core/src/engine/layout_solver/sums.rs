//! Taking out the candidates that cannot make a sum.
//!
//! Two cheap tests together come near to trying every way. One ignores that digits must differ,
//! and follows the partial sums that the cells can reach as bits of a word. The other ignores which
//! cell has which digit, and looks through the sets of digits that have the sum.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::propagate::{Consistency, Contradiction, Propagation, is_single};
use crate::board::{Cell, bits, each_bit};
use crate::engine::geometry::Geometry;
use crate::layout::MAX_IN_CAGE;
use crate::layout::constraints::SumRule;

/// The sets of digits, by their number and then by their sum.
static COMBINATIONS: LazyLock<Vec<[Vec<u16>; 64]>> = LazyLock::new(|| {
    let mut table = vec![[const { Vec::new() }; 64]; MAX_IN_CAGE + 1];
    for digits in 0..1 << MAX_IN_CAGE {
        table[bits(digits)][each_bit(digits).map(|index| index + 1).sum::<usize>()].push(digits);
    }
    table
});

/// An unsolved cell of a sum.
struct Term {
    cell: Cell,
    is_added: bool,
    /// A bit for each amount that it can bring beyond its least.
    amounts: u16,
    /// A bit for each amount that the terms before it can make.
    before: u64,
}

impl Propagation<'_> {
    pub(super) fn add_up(&mut self, sum: &SumRule) -> Consistency {
        let size = self.layout.size() as i32;
        // A subtracted digit lowers the total as it rises, so its bits are reversed.
        let turned = |digits: u16, is_added| {
            if is_added { digits } else { digits.reverse_bits() >> (16 - size) }
        };
        let (mut terms, mut left, mut reach) = (ArrayVec::<Term, MAX_IN_CAGE>::new(), sum.total, 1);
        for (index, &cell) in sum.cells.iter().enumerate() {
            let (digits, is_added) = (self.state.0[cell.index()], index < sum.added);
            let amounts = turned(digits, is_added);
            left -= if is_added { 1 } else { -size };
            if is_single(digits) {
                left -= amounts.trailing_zeros() as i32;
            } else {
                terms.push(Term { cell, is_added, amounts, before: reach });
                reach = each_bit(amounts).fold(0, |after, amount| after | reach << amount);
            }
        }
        if !(0..64).contains(&left) || reach >> left & 1 == 0 {
            return Err(Contradiction(sum.cells.first().copied().unwrap_or(Cell::of(0, 0))));
        }

        let mut needed = 1_u64 << left;
        for term in terms.iter_mut().rev() {
            let (mut earlier, mut useful) = (0, 0);
            for amount in each_bit(term.amounts) {
                earlier |= needed >> amount;
                useful |= u16::from(needed >> amount & term.before != 0) << amount;
            }
            (needed, term.amounts) = (earlier, useful);
            self.keep(term.cell, turned(useful, term.is_added))?;
        }
        if sum.all_differ && terms.len() > 1 {
            self.combine(&terms, left as usize + terms.len())
        } else {
            Ok(())
        }
    }

    /// The terms have different digits that add up to `total`.
    fn combine(&mut self, terms: &[Term], total: usize) -> Consistency {
        let present = terms.iter().fold(0, |present, term| present | term.amounts);
        let (mut allowed, mut required) = (0, u16::MAX);
        for &digits in COMBINATIONS[terms.len()].get(total).into_iter().flatten() {
            if digits & !present == 0 && terms.iter().all(|term| term.amounts & digits != 0) {
                (allowed, required) = (allowed | digits, required & digits);
            }
        }
        terms.iter().try_for_each(|term| self.keep(term.cell, allowed))?;
        for digit in each_bit(required).map(|index| 1 << index) {
            let mut places =
                terms.iter().filter(|term| term.amounts & digit != 0).map(|term| term.cell);
            let Some(first) = places.next() else { continue };
            let layout = self.layout;
            match places.map(|cell| layout.peers(cell)).reduce(|common, peers| common & peers) {
                None => self.keep(first, digit)?,
                Some(common) => (common & layout.peers(first))
                    .iter()
                    .try_for_each(|cell| self.keep(cell, !digit))?,
            }
        }
        Ok(())
    }
}
