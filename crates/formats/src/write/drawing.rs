//! Puzzles as text for people.

use std::io::{self, Write};

use ninefold_core::{Cell, CellSet, Grid, HouseKind, Layout};

pub(super) fn draw(output: &mut impl Write, layout: &Layout, givens: &Grid) -> io::Result<()> {
    let is_plain = |kind| matches!(kind, HouseKind::Box | HouseKind::Row | HouseKind::Column);
    if layout.cages().len() == 0 && layout.houses().all(|(house, _)| is_plain(house.kind())) {
        return with_bands(output, layout, givens);
    }
    let of_kinds = |kinds: [HouseKind; 2]| {
        let houses = layout.houses().filter(|(house, _)| kinds.contains(&house.kind()));
        houses.map(|(_, cells)| cells).collect::<Vec<_>>()
    };
    let boxes = of_kinds([HouseKind::Box, HouseKind::Region]);
    let shaded = of_kinds([HouseKind::Diagonal, HouseKind::Window]);
    let cages: Vec<_> = layout.cages().map(|cage| cage.cells).collect();
    Walls { layout, givens, boxes, shaded, cages }.draw(output)
}

/// Rows of digits, with lines between the boxes.
fn with_bands(output: &mut impl Write, layout: &Layout, givens: &Grid) -> io::Result<()> {
    let (height, width) = layout.variant().box_shape();
    let (height, width, size) = (usize::from(height), usize::from(width), givens.size().into());
    let rule = vec!["-".repeat(2 * width - 1); size / width].join("-+-") + "\n";
    let mut text = Vec::new();
    for (index, row) in givens.to_string().as_bytes().chunks(size).enumerate() {
        if index > 0 && index % height == 0 {
            text.extend(rule.as_bytes());
        }
        for group in row.chunks(width) {
            text.extend(group.iter().flat_map(|&symbol| [symbol, b' ']));
            text.extend(b"| ");
        }
        text.truncate(text.len() - " | ".len());
        text.push(b'\n');
    }
    output.write_all(&text)
}

/// A drawing with room for a wall between any two cells.
struct Walls<'a> {
    layout: &'a Layout,
    givens: &'a Grid,
    /// Or regions.
    boxes: Vec<CellSet>,
    /// The cells of diagonals and windows, which are drawn in brackets.
    shaded: Vec<CellSet>,
    cages: Vec<CellSet>,
}

/// What runs between two cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wall {
    None,
    /// The edge of a cage or, where there are none, of a box.
    Plain,
    /// The edge of both a cage and a box.
    Heavy,
    /// The edge of a box, through a cage.
    Dotted,
}

impl Walls<'_> {
    fn draw(&self, output: &mut impl Write) -> io::Result<()> {
        let size = self.givens.size();
        for row in 1..=size + 1 {
            let (mut above, mut beside) = (String::new(), String::new());
            for column in 1..=size + 1 {
                let (top, left) = (
                    self.wall([row - 1, column], [row, column]),
                    self.wall([row, column - 1], [row, column]),
                );
                let meeting = [
                    top,
                    left,
                    self.wall([row - 1, column - 1], [row, column - 1]),
                    self.wall([row - 1, column - 1], [row - 1, column]),
                ];
                let (along, across) = (['.', '-', '='], [':', '|', '#']);
                above.push(match meeting {
                    [_, Wall::None, before, Wall::None] if before == top => top.symbol(along),
                    [Wall::None, _, Wall::None, over] if over == left => left.symbol(across),
                    _ => '+',
                });
                let sum = self.sum_at(self.cell(row, column));
                above.extend(sum.chars().chain(std::iter::repeat(top.symbol(along))).take(3));
                beside.push(left.symbol(across));
                beside.extend(self.cell(row, column).map(|cell| self.content(cell)));
            }
            writeln!(output, "{}", above.trim_end())?;
            if row <= size {
                writeln!(output, "{beside}")?;
            }
        }
        Ok(())
    }

    fn cell(&self, row: u8, column: u8) -> Option<Cell> {
        Cell::new(row, column).filter(|_| row.max(column) <= self.givens.size())
    }

    /// Either cell may be off the grid.
    fn wall(&self, a: [u8; 2], b: [u8; 2]) -> Wall {
        let cells = [a, b].map(|[row, column]| self.cell(row, column));
        let is_edge = |groups: &[CellSet]| {
            let [a, b] = cells
                .map(|cell| cell.map(|cell| groups.iter().position(|group| group.contains(cell))));
            a != b
        };
        match (is_edge(&self.boxes), is_edge(&self.cages)) {
            (true, _) if self.cages.is_empty() => Wall::Plain,
            (true, true) => Wall::Heavy,
            (true, false) => Wall::Dotted,
            (false, true) => Wall::Plain,
            (false, false) => Wall::None,
        }
    }

    /// A sum goes in the wall above its cage's first cell.
    fn sum_at(&self, cell: Option<Cell>) -> String {
        let cage = self.layout.cages().find(|cage| cage.cells.iter().next() == cell);
        cage.map(|cage| cage.sum.to_string()).unwrap_or_default()
    }

    fn content(&self, cell: Cell) -> String {
        // Among dotted lines, a dot for each empty cell would be lost.
        let empty = if self.cages.is_empty() { "." } else { " " };
        let symbol =
            self.givens.get(cell).map_or_else(|| empty.to_owned(), |digit| digit.to_string());
        if self.shaded.iter().any(|cells| cells.contains(cell)) {
            format!("({symbol})")
        } else {
            format!(" {symbol} ")
        }
    }
}

impl Wall {
    const fn symbol(self, [dotted, plain, heavy]: [char; 3]) -> char {
        match self {
            Self::None => ' ',
            Self::Dotted => dotted,
            Self::Plain => plain,
            Self::Heavy => heavy,
        }
    }
}
