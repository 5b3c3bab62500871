//! Plain backtracking that shares nothing with the engine's solvers, and is their oracle.

use ninefold_core::{CellSet, Digit, Grid, Layout};

/// Up to two solutions, slowly.
pub fn solve(layout: &Layout, givens: &Grid) -> Vec<Grid> {
    let variant = layout.variant();
    let (size, cells) = (usize::from(variant.size()), variant.cells().count());
    let numbers =
        |cells: CellSet| cells.iter().map(|cell| variant.number_of(cell)).collect::<Vec<_>>();
    let houses = layout
        .houses()
        .map(|(_, cells)| Group { cells: numbers(cells), sets: vec![(1 << size) - 1] });
    let cages = layout.cages().map(|cage| {
        let sum =
            |set: u32| (1..=size as u32).filter(|digit| set >> (digit - 1) & 1 != 0).sum::<u32>();
        let fits =
            |&set: &u32| set.count_ones() as usize == cage.cells.len() && sum(set) == cage.sum;
        Group { cells: numbers(cage.cells), sets: (0..1 << size).filter(fits).collect() }
    });
    let bits =
        variant.cells().map(|cell| givens.get(cell).map_or(0, |digit| 1 << (digit.get() - 1)));
    let (mut found, groups) = (Vec::new(), houses.chain(cages).collect::<Vec<_>>());
    search(&groups, &mut bits.collect::<Vec<_>>(), &mut found);

    let grid = |bits: Vec<u32>| {
        let mut grid = *givens;
        for (cell, number) in variant.cells().zip(0..cells) {
            grid.set(cell, Digit::new(bits[number].trailing_zeros() as u8 + 1));
        }
        grid
    };
    found.into_iter().map(grid).collect()
}

/// Cells that hold one of some sets of digits.
struct Group {
    cells: Vec<usize>,
    sets: Vec<u32>,
}

fn search(groups: &[Group], bits: &mut [u32], found: &mut Vec<Vec<u32>>) {
    let Some(choices) = fewest_choices(groups, bits) else { return found.push(bits.to_vec()) };
    for (cell, bit) in choices {
        if found.len() < 2 {
            bits[cell] = bit;
            search(groups, bits, found);
            bits[cell] = 0;
        }
    }
}

/// The digits of one cell, or the places of one digit in a group. `None` if the grid is solved.
fn fewest_choices(groups: &[Group], bits: &[u32]) -> Option<Vec<(usize, u32)>> {
    let mut allowed: Vec<u32> =
        bits.iter().map(|&bit| if bit == 0 { u32::MAX } else { 0 }).collect();
    let mut lacking = Vec::with_capacity(groups.len());
    for Group { cells, sets } in groups {
        let used = cells.iter().fold(0, |used, &cell| used | bits[cell]);
        let free = cells.iter().fold(used, |free, &cell| free | allowed[cell]);
        let possible = sets.iter().filter(|&&set| used & !set == 0 && set & !free == 0);
        let (any, every) =
            possible.fold((0, u32::MAX), |(any, every), set| (any | set, every & set));
        if any == 0
            || used.count_ones() as usize != cells.iter().filter(|&&cell| bits[cell] != 0).count()
        {
            return Some(Vec::new());
        }
        cells.iter().for_each(|&cell| allowed[cell] &= any & !used);
        lacking.push(every & !used);
    }
    let each_bit = |set: u32| (0..16).map(|index| 1 << index).filter(move |bit| set & bit != 0);
    let cell = (0..bits.len())
        .filter(|&cell| bits[cell] == 0)
        .min_by_key(|&cell| allowed[cell].count_ones())?;
    let mut fewest: Vec<_> = each_bit(allowed[cell]).map(|bit| (cell, bit)).collect();
    for (group, lacking) in groups.iter().zip(lacking) {
        for bit in each_bit(if fewest.len() > 1 { lacking } else { 0 }) {
            let places = group.cells.iter().filter(|&&cell| allowed[cell] & bit != 0);
            if places.clone().count() < fewest.len() {
                fewest = places.map(|&cell| (cell, bit)).collect();
            }
        }
    }
    Some(fewest)
}
