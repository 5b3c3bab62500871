//! The one form that every relabelled or rearranged copy of a puzzle shares.
//!
//! Rows are chosen from the top. After each, only the arrangements that gave the least row so far
//! go on, and ties thin out quickly.

use std::{array, cmp::Ordering};

use super::THIRDS;
use crate::board::Grid;

const ORDERS_OF_THREE: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

type Rows = [[u8; 9]; 9];

/// A way to rearrange the grid, with its first rows chosen.
#[derive(Clone, Copy)]
struct Arrangement<'a> {
    rows: &'a Rows,
    columns: [u8; 9],
    used_rows: u16,
    /// The new value of each old one, or 0 until it has appeared.
    labels: [u8; 10],
    labelled: u8,
}

/// The least grid that a 9×9 one can be rearranged into.
pub(crate) fn canonical_form(givens: &Grid) -> Grid {
    let values = givens.classic_values();
    let upright: Rows = array::from_fn(|row| array::from_fn(|column| values[row * 9 + column]));
    let turned: Rows = array::from_fn(|row| array::from_fn(|column| upright[column][row]));

    let mut least = [0; 81];
    let mut choices = first_rows([&upright, &turned]);
    for least_row in least.as_chunks_mut::<9>().0 {
        *least_row = [u8::MAX; 9];
        let mut best = Vec::new();
        for (mut arrangement, row) in choices {
            let values = arrangement.take(row);
            match values.cmp(least_row) {
                Ordering::Greater => continue,
                Ordering::Equal => {}
                Ordering::Less => {
                    *least_row = values;
                    best.clear();
                }
            }
            best.push(arrangement);
        }
        choices =
            best.into_iter().flat_map(|one| one.next_rows().map(move |row| (one, row))).collect();
    }
    Grid::of_classic_values(&least)
}

/// Each row that can come first, with each column order that pushes its givens furthest right.
fn first_rows(grids: [&Rows; 2]) -> Vec<(Arrangement<'_>, usize)> {
    let counts = |row: &[u8; 9]| -> [usize; 3] {
        array::from_fn(|stack| row[stack * 3..][..3].iter().filter(|&&value| value != 0).count())
    };
    let sorted_counts = |row| {
        let mut counts = counts(row);
        counts.sort_unstable();
        counts
    };
    let least = grids.into_iter().flatten().map(sorted_counts).min();

    let mut choices = Vec::new();
    for rows in grids {
        for (index, row) in
            rows.iter().enumerate().filter(|(_, row)| Some(sorted_counts(row)) == least)
        {
            let counts = counts(row);
            let empty_first = |stack: u8| {
                let orders = ORDERS_OF_THREE
                    .into_iter()
                    .map(move |order| order.map(|offset| stack * 3 + offset));
                orders.filter(|columns| {
                    columns.is_sorted_by_key(|&column| row[usize::from(column)] != 0)
                })
            };
            for stacks in ORDERS_OF_THREE {
                if !stacks.is_sorted_by_key(|&stack| counts[usize::from(stack)]) {
                    continue;
                }
                for left in empty_first(stacks[0]) {
                    for middle in empty_first(stacks[1]) {
                        choices.extend(empty_first(stacks[2]).map(|right| {
                            let columns =
                                array::from_fn(|at| [left, middle, right][at / 3][at % 3]);
                            (
                                Arrangement {
                                    rows,
                                    columns,
                                    used_rows: 0,
                                    labels: [0; 10],
                                    labelled: 0,
                                },
                                index,
                            )
                        }));
                    }
                }
            }
        }
    }
    choices
}

impl Arrangement<'_> {
    /// Appends a row, and returns it as it then reads.
    fn take(&mut self, row: usize) -> [u8; 9] {
        self.used_rows |= 1 << row;
        self.columns.map(|column| {
            let value = usize::from(self.rows[row][usize::from(column)]);
            if value != 0 && self.labels[value] == 0 {
                self.labelled += 1;
                self.labels[value] = self.labelled;
            }
            self.labels[value]
        })
    }

    /// The rest of the band that has been started, or else every unused row.
    fn next_rows(self) -> impl Iterator<Item = usize> {
        let used = self.used_rows;
        let started = THIRDS.into_iter().find(|&band| used & band != 0 && used & band != band);
        let allowed = started.unwrap_or(0o777) & !used;
        (0..9).filter(move |row| allowed >> row & 1 != 0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::{RngExt, seq::SliceRandom};

    use super::*;
    use crate::engine::testing::{Rng, random_grid, random_puzzle, rng};

    /// The 1,296 orders of rows or columns that keep a grid valid.
    fn line_orders() -> Vec<[usize; 9]> {
        let order =
            |number: usize, place: usize| ORDERS_OF_THREE[number / 6_usize.pow(place as u32) % 6];
        let line = |number, at: usize| order(number, 3)[at / 3] * 3 + order(number, at / 3)[at % 3];
        (0..1296).map(|number| array::from_fn(|at| line(number, at).into())).collect()
    }

    fn moved(grid: &Grid, rows: &[usize; 9], columns: &[usize; 9], turn: bool) -> [u8; 81] {
        array::from_fn(|at| {
            let (row, column) = (rows[at / 9], columns[at % 9]);
            grid.classic_values()[if turn { column * 9 + row } else { row * 9 + column }]
        })
    }

    fn rearranged(rng: &mut Rng, orders: &[[usize; 9]], grid: &Grid) -> Grid {
        let mut labels: [u8; 10] = array::from_fn(|value| value as u8);
        labels[1..].shuffle(rng);
        let [rows, columns] = [(); 2].map(|()| &orders[rng.random_range(0..1296)]);
        Grid::of_classic_values(
            &moved(grid, rows, columns, rng.random()).map(|value| labels[usize::from(value)]),
        )
    }

    #[test]
    fn rearranged_copies_share_a_form_and_other_puzzles_do_not() {
        let (mut rng, orders) = (rng(4), line_orders());
        let mut forms = HashSet::new();
        for round in 0..300 {
            let full = random_grid(&mut rng, 81);
            let puzzle = if round % 30 == 0 { full } else { random_puzzle(&mut rng).grid() };
            let form = canonical_form(&puzzle);
            assert_eq!(canonical_form(&rearranged(&mut rng, &orders, &puzzle)), form);
            assert!(forms.insert(form));
        }
    }

    #[test]
    fn form_is_the_least_of_all_arrangements() {
        let (puzzle, orders) = (random_puzzle(&mut rng(5)).grid(), line_orders());
        let mut least = [u8::MAX; 81];
        for turn in [false, true] {
            for (rows, columns) in
                orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
            {
                let (mut labels, mut labelled) = ([0; 10], 0);
                least = least.min(moved(&puzzle, rows, columns, turn).map(|value| {
                    if value != 0 && labels[usize::from(value)] == 0 {
                        labelled += 1;
                        labels[usize::from(value)] = labelled;
                    }
                    labels[usize::from(value)]
                }));
            }
        }
        assert_eq!(canonical_form(&puzzle), Grid::of_classic_values(&least));
    }
}
