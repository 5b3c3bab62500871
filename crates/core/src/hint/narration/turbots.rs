//! The short chains that have a name and a picture of their own.

use super::{Groups, Narrator};
use crate::board::{DigitSet, Set};
use crate::engine::classic::BasicKind;
use crate::engine::deduction::LinkOf;
use crate::engine::geometry::Geometry;

impl<G: Geometry> Narrator<'_, G> {
    /// Two pairs of places, which meet at one end. The keys tell of the meeting and the far ends.
    pub(super) fn turbot(&mut self, links: &[LinkOf<G>], [meeting, ends]: [&'static str; 2]) {
        let (weak, digit) = (&links[1], links[0].cause.digit);
        self.two_places(links, 0);
        self.two_places(links, 2);
        let groups = Groups::of_link(self.geometry, weak);
        let sentence = self.say(meeting).groups("house", &groups).digit("digit", digit);
        sentence.cells("cells", weak.cause.cells | weak.effect.cells).links = 1..2;
        let holders = links[0].cause.cells | links[2].effect.cells;
        self.say(ends).digit("digit", digit).cells("cells", holders).links = 0..3;
        self.seeing(self.step.eliminations[digit], holders);
    }

    /// The links are a line's two places, the way into the box, and the box's two arms.
    pub(super) fn empty_rectangle(&mut self, links: &[LinkOf<G>]) {
        let (geometry, digit) = (self.geometry, links[0].cause.digit);
        let (near, arm, rest) = (links[1].cause.cells, links[2].cause.cells, links[2].effect.cells);
        let line = |cells, kind| geometry.shared_houses(cells) & geometry.houses_of_kind(kind);
        let (way_in, way_out) = match line(near | arm, BasicKind::Row) {
            row if row.is_empty() => (line(arm, BasicKind::Column), line(rest, BasicKind::Row)),
            row => (row, line(rest, BasicKind::Column)),
        };
        let own = Groups::of_link(geometry, &links[2]);
        let sentence = self.say("empty-rectangle").groups("box", &own).digit("digit", digit);
        sentence.houses("lines", way_in | way_out).marking(arm | rest).links = 2..3;
        self.two_places(links, 0);
        self.say("empty-rectangle-turn")
            .key_cells("cell", near)
            .digit("digit", digit)
            .houses("line", way_in)
            .groups("box", &own)
            .cells("cells", rest)
            .links = 1..3;
        self.one_of(digit, links[0].cause.cells | rest);
    }

    /// The links are one cell, the way to the bridge, the bridge, the way on, and the other cell.
    pub(super) fn w_wing(&mut self, links: &[LinkOf<G>]) {
        let (shared, bridged) = (links[0].cause.digit, links[2].cause.digit);
        let wings = links[0].cause.cells | links[4].cause.cells;
        let pair = DigitSet::only(shared).with(bridged);
        self.say("w-wing").cells("cells", wings).digits("digits", pair);
        self.two_places(links, 2);
        self.link(links, 1..2);
        let back = LinkOf { cause: links[3].effect, effect: links[3].cause, ..links[3] };
        self.link(&[back], 0..1).links = 3..4;
        let bridge = Groups::of_link(self.geometry, &links[2]);
        let sentence = self.say("w-wing-bridge").cells("cells", wings).digit("digit", bridged);
        sentence.groups("house", &bridge).links = 0..5;
        self.one_of(shared, wings);
    }

    fn two_places(&mut self, links: &[LinkOf<G>], at: usize) {
        let LinkOf { cause, effect, house, .. } = links[at];
        if let Some(house) = house {
            self.places(cause.digit, house, cause.cells | effect.cells).links = at..at + 1;
        }
    }
}
