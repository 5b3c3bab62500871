//! Plain backtracking that shares nothing with the fast solver, and is its oracle in tests.

use crate::{Grid, Solution, Solutions};

/// Gives the same answer as [`crate::solve`], slowly.
pub fn solve(grid: &Grid) -> Solutions {
    let mut search = Search { values: [0; 81], used: [[0; 9]; 3], found: Vec::new() };
    for (index, &value) in grid.0.iter().enumerate().filter(|&(_, &value)| value != 0) {
        if search.allowed(index) & 1 << value == 0 {
            return Solutions::None;
        }
        search.toggle(index, value);
    }
    search.run();
    match search.found[..] {
        [] => Solutions::None,
        [values] => Solutions::Unique(Solution(Grid(values))),
        _ => Solutions::Multiple,
    }
}

struct Search {
    values: [u8; 81],
    /// For each row, column and box, bit `value` for each value in it.
    used: [[u16; 9]; 3],
    found: Vec<[u8; 81]>,
}

fn houses(index: usize) -> [usize; 3] {
    [index / 9, index % 9, index / 27 * 3 + index % 9 / 3]
}

impl Search {
    fn allowed(&self, index: usize) -> u16 {
        let [row, column, in_box] = houses(index);
        0b11_1111_1110 & !(self.used[0][row] | self.used[1][column] | self.used[2][in_box])
    }

    fn toggle(&mut self, index: usize, value: u8) {
        self.values[index] ^= value;
        for (used, house) in self.used.iter_mut().zip(houses(index)) {
            used[house] ^= 1 << value;
        }
    }

    fn run(&mut self) {
        let empty = (0..81).filter(|&index| self.values[index] == 0);
        let Some(index) = empty.min_by_key(|&index| self.allowed(index).count_ones()) else {
            return self.found.push(self.values);
        };
        for value in 1..=9 {
            if self.found.len() < 2 && self.allowed(index) & 1 << value != 0 {
                self.toggle(index, value);
                self.run();
                self.toggle(index, value);
            }
        }
    }
}
