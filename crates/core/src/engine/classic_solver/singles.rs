//! Singles alone, towards a known solution, with a lane for each digit and a vector for each band.
//!
//! Only a true candidate can be a single. It is one if no false candidate is left in its cell, or
//! none of its digit in one of its houses. So a round needs no counting, only "is there any".

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::state::{BAND, EACH_ROW, Plane, ROW, ROW_STRIDE, State};
use crate::difficulty::{Technique, TechniqueSet};
use crate::engine::classic::ClassicCellSet;

/// The lanes past the ninth are a digit that is everywhere, and so has no candidate.
const SPARE: [u32; 16] = {
    let mut lanes = [BAND; 16];
    let mut digit = 0;
    while digit < 9 {
        lanes[digit] = 0;
        digit += 1;
    }
    lanes
};

/// A solution's cells, by band and digit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bands([[u32; 16]; 3]);

impl Bands {
    pub(super) fn of(solved: &State) -> Self {
        Self(std::array::from_fn(|band| {
            std::array::from_fn(|digit| solved.0.get(digit).map_or(0, |lanes| lanes[band]))
        }))
    }

    /// Whether the singles among `techniques`, which include a beginner's, fill in all of `wanted`.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &self,
        simd: S,
        givens: ClassicCellSet,
        wanted: ClassicCellSet,
        techniques: TechniqueSet,
    ) -> bool {
        let (mut open, wanted) = (Plane::of(!givens).lanes(), Plane::of(wanted).lanes());
        let all_if = |technique| if techniques.contains(technique) { BAND } else { 0 };
        let (naked, in_lines) =
            (all_if(Technique::NakedSingle), all_if(Technique::HiddenSingleLine));
        let spare = u32x16::from_slice(simd, &SPARE);
        let mut solution = [spare; 3];
        for (band, digits) in solution.iter_mut().zip(&self.0) {
            *band = u32x16::from_slice(simd, digits);
        }
        while (0..3).any(|band| open[band] & wanted[band] != 0) {
            let (mut placed, mut others) = (solution, solution);
            for band in 0..3 {
                placed[band] &= !open[band];
                others[band] = !(solution[band] | spare) & open[band];
            }
            let (seen, mut false_ones) = (columns(placed), others);
            for band in 0..3 {
                false_ones[band] &= !(seen | rows(placed[band]) | boxes(placed[band]));
            }
            // Without hidden singles in lines, every other open cell is a rival there.
            let mut in_line = others;
            for band in 0..3 {
                in_line[band] &= false_ones[band] | !in_lines;
            }
            let (in_column, before) = (columns(in_line), open);
            for band in 0..3 {
                let rivalled = boxes(false_ones[band]) & rows(in_line[band]) & in_column;
                let hidden = any(solution[band] & !rivalled);
                open[band] &= !hidden & (any(false_ones[band]) | !naked);
            }
            if open == before {
                return false;
            }
        }
        true
    }
}

#[inline(always)]
fn any<S: Simd>(digits: u32x16<S>) -> u32 {
    <[u32; 16]>::from(digits).into_iter().fold(0, |any, lane| any | lane)
}

/// The whole of each row that has one of the cells.
#[inline(always)]
fn rows<S: Simd>(cells: u32x16<S>) -> u32x16<S> {
    let carries = (cells + BAND) & ((ROW + 1) * EACH_ROW);
    carries - (carries >> 9)
}

#[inline(always)]
fn boxes<S: Simd>(cells: u32x16<S>) -> u32x16<S> {
    let row = onto_first_row(cells);
    let firsts = (row | row >> 1 | row >> 2) & 0o111;
    into_each_row((firsts << 3) - firsts)
}

#[inline(always)]
fn columns<S: Simd>([top, middle, bottom]: [u32x16<S>; 3]) -> u32x16<S> {
    into_each_row(onto_first_row(top | middle | bottom))
}

#[inline(always)]
fn onto_first_row<S: Simd>(cells: u32x16<S>) -> u32x16<S> {
    (cells | cells >> ROW_STRIDE | cells >> (2 * ROW_STRIDE)) & ROW
}

#[inline(always)]
fn into_each_row<S: Simd>(row: u32x16<S>) -> u32x16<S> {
    row | row << ROW_STRIDE | row << (2 * ROW_STRIDE)
}
