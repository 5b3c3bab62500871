//! Questions about all nine boxes, rows or columns at once, answered with shifts.

use super::{BasicKind, ClassicCellSet, ClassicHouse};

/// How to fold one kind of house onto its first cell, three cells at a time.
struct Fold {
    /// The distances between cells within a third of the house, and between the thirds.
    strides: [u32; 2],
    /// The first cell of each house.
    anchors: u128,
    /// The first house. Multiplying by it spreads each anchor over its house.
    house: u128,
}

const fn fold(kind: BasicKind) -> Fold {
    let strides = match kind {
        BasicKind::Box => [1, 9],
        BasicKind::Row => [1, 3],
        BasicKind::Column => [9, 27],
    };
    let (mut anchors, mut position) = (0, 0);
    while position < 9 {
        anchors |= 1 << ClassicHouse::nth(kind, position).cells().0.trailing_zeros();
        position += 1;
    }
    Fold { strides, anchors, house: ClassicHouse::nth(kind, 0).cells().0 }
}

const BOX: Fold = fold(BasicKind::Box);
const ROW: Fold = fold(BasicKind::Row);
const COLUMN: Fold = fold(BasicKind::Column);

impl Fold {
    /// The whole of each house that has one or more of the cells, and two or more.
    #[inline(always)]
    fn count(&self, cells: ClassicCellSet) -> [ClassicCellSet; 2] {
        let (mut once, mut twice) = (cells.0, 0);
        for stride in self.strides {
            let (second, third) = (once >> stride, once >> (2 * stride));
            twice |=
                twice >> stride | twice >> (2 * stride) | once & second | (once | second) & third;
            once |= second | third;
        }
        [once, twice].map(|folded| ClassicCellSet((folded & self.anchors) * self.house))
    }
}

impl ClassicCellSet {
    /// The members that have their house of this kind to themselves.
    #[inline(always)]
    pub(crate) fn alone_in(self, kind: BasicKind) -> Self {
        let fold = match kind {
            BasicKind::Box => BOX,
            BasicKind::Row => ROW,
            BasicKind::Column => COLUMN,
        };
        self - fold.count(self)[1]
    }

    /// Every cell of every house that holds a member.
    #[inline]
    pub(crate) fn houses_around(self) -> Self {
        BOX.count(self)[0] | ROW.count(self)[0] | COLUMN.count(self)[0]
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::classic::ClassicCell;
    use crate::engine::testing::rng;

    #[test]
    fn shifts_agree_with_the_house_tables() {
        let mut rng = rng(6);
        for _ in 0..2000 {
            let density = rng.random_range(0.0..0.4);
            let cells: ClassicCellSet =
                ClassicCell::all().filter(|_| rng.random_bool(density)).collect();
            for kind in [BasicKind::Box, BasicKind::Row, BasicKind::Column] {
                let alone =
                    cells.iter().filter(|cell| (cell.house(kind).cells() & cells).len() == 1);
                assert_eq!(cells.alone_in(kind), alone.collect());
            }
            assert_eq!(
                cells.houses_around(),
                cells.iter().fold(cells, |all, cell| all | cell.peers())
            );
        }
    }
}
