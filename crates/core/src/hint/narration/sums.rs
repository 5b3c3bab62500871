//! A Killer's sums, with the arithmetic that leads to them.

use super::{Groups, Narrator};
use crate::board::{Digit, DigitSet, Set};
use crate::engine::deduction::{Sum, SumOf};
use crate::engine::geometry::Geometry;
use crate::hint::Argument;
use crate::hint::narration::widen;

/// More combinations than this are not listed.
const MAX_COMBINATIONS: usize = 6;

impl<G: Geometry> Narrator<'_, G> {
    /// Where a sum comes from, and what it leaves for its empty cells.
    pub(super) fn origin(&mut self, sum: &Sum<G>) {
        let geometry = self.geometry;
        let counted = Groups::<G>::of_cages(sum.cages(&geometry));
        let caged: i32 = counted.cages.iter().map(|cage| cage.sum).sum();
        if let SumOf::Cage(cage) = sum.of {
            let sentence = match cage.cells == sum.added {
                true => self.say("cage-sum"),
                false => self
                    .say("cage-rest")
                    .groups("cage", &counted)
                    .number("filled", caged - sum.total),
            };
            sentence.cells("cells", sum.added).number("total", sum.total).cages =
                counted.wide_cages();
            return;
        }
        let (houses, area) = (sum.houses(), geometry.cells_of(sum.houses()));
        let whole = houses.len() as i32 * (1..=geometry.size() as i32).sum::<i32>();
        self.say("area").houses("houses", houses).number("total", whole);
        let cut = Groups::<G>::of_cages(
            counted.cages.iter().copied().filter(|cage| !cage.cells.is_subset(area)),
        );
        let (key, rest) = match sum.of {
            SumOf::Outies(_) => ("outies", caged - whole),
            _ if cut.cages.is_empty() => ("innies", whole - caged),
            _ => {
                self.say("balance").groups("cages", &cut).number("caged", caged);
                self.say("balance-rest").number("rest", whole - caged).marking(sum.cells());
                return self.balance(sum);
            }
        };
        self.say(key).number("caged", caged).number("rest", rest).cages = counted.wide_cages();
        let sentence = match rest - sum.total {
            0 => self.say("sum"),
            filled => self.say("sum-rest").number("filled", filled),
        };
        sentence.cells("cells", sum.added).number("total", sum.total);
    }

    fn balance(&mut self, sum: &Sum<G>) {
        if sum.subtracted.is_empty() {
            self.say("balance-sum").cells("cells", sum.added).number("total", sum.total);
        } else {
            let [added, subtracted] =
                if sum.total < 0 { ["less", "more"] } else { ["more", "less"] };
            self.say("balance-difference")
                .cells(added, sum.added)
                .key_cells(subtracted, sum.subtracted)
                .number("difference", sum.total.abs());
        }
    }

    /// What the candidates allow.
    pub(super) fn ways(
        &mut self,
        sum: &Sum<G>,
        combinations: &[DigitSet],
        holding: Option<(G::House, Digit)>,
    ) {
        if let Some((house, digit)) = holding {
            self.say("sum-holds").digit("digit", digit).house("house", house).marking(sum.cells());
        }
        if !(1..=MAX_COMBINATIONS).contains(&combinations.len()) {
            self.say("ways-unlisted").marking(sum.cells());
            return;
        }
        let lost = self.step.eliminations.digits();
        let order_matters = combinations.iter().any(|digits| digits.intersects(lost));
        let mut listed: Vec<DigitSet> =
            combinations.iter().map(|&digits| widen::<Digit, _>(digits)).collect();
        listed.sort_by(|a, b| a.iter().cmp(b.iter()));
        let sentence = self.say(if order_matters { "ways-in-order" } else { "ways" });
        sentence.argument("ways", Argument::Combinations(listed)).marking(sum.cells());
    }
}
