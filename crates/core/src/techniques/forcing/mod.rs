//! Forcing chains. A supposition that leads to a contradiction is false. And what follows from
//! every candidate of a cell, or from every place of a digit in a house, is true.

mod trace;

use self::trace::{Reasoning, Trace, Unit, number, numbers};
use super::{Flow, GO_ON, Search};
use crate::Technique;
use crate::deduction::{Fact, Pattern};
use crate::geometry::{Candidate, CandidateSet, Geometry, Set};
use crate::position::Position;

/// The simplest forcing chain of the kind that is being searched for.
pub(crate) fn step<G: Geometry>(search: &mut Search<'_, G>) -> Flow {
    let forcing = Forcing::new(search.position, search.technique);
    let mut simplest: Option<Proof<G>> = None;
    forcing.for_each_proof(&[search.technique], |proof| {
        if simplest.is_none_or(|best| proof.length < best.length) {
            simplest = Some(proof);
        }
    });
    simplest.map_or(GO_ON, |proof| forcing.offer(proof, search))
}

#[derive(Clone, Copy)]
pub(crate) struct Proof<G: Geometry> {
    pub(crate) conclusion: Fact<G>,
    /// The number of facts in all its branches.
    pub(crate) length: usize,
    argument: Argument<G>,
}

#[derive(Clone, Copy)]
enum Argument<G: Geometry> {
    /// The opposite of the conclusion makes this candidate both true and false.
    Contradiction(Candidate<G>),
    /// Each member of the unit leads to the conclusion.
    EachOf(Unit<G>),
    /// The candidate leads to it whether true or false.
    EitherWay(Candidate<G>),
}

/// The consequences of every supposition in a position.
pub(crate) struct Forcing<'a, G: Geometry> {
    position: &'a Position<G>,
    /// By the number of the fact that is supposed.
    traces: Vec<Option<Box<Trace<G>>>>,
}

impl<'a, G: Geometry> Forcing<'a, G> {
    pub(crate) fn new(position: &'a Position<G>, technique: Technique) -> Self {
        let reasoning = match technique {
            Technique::Nishio => Reasoning::OneDigit,
            Technique::DynamicForcingChain => Reasoning::Dynamic,
            _ => Reasoning::Static,
        };
        let mut traces: Vec<_> =
            std::iter::repeat_with(|| None).take(numbers(position.geometry)).collect();
        for candidate in position.candidates().iter() {
            for holds in
                [false, true].into_iter().filter(|&holds| holds || reasoning != Reasoning::Static)
            {
                let supposed = Fact { candidate, holds };
                traces[number(supposed)] =
                    Some(Box::new(Trace::new(position, supposed, reasoning)));
            }
        }
        Self { position, traces }
    }

    fn trace(&self, supposed: Fact<G>) -> Option<&Trace<G>> {
        self.traces[number(supposed)].as_deref()
    }

    /// Every proof by these techniques, which must all reason as the one given to [`Self::new`].
    pub(crate) fn for_each_proof(&self, techniques: &[Technique], mut visit: impl FnMut(Proof<G>)) {
        let position = self.position;
        let dynamic = techniques.contains(&Technique::DynamicForcingChain);
        if dynamic || techniques.contains(&Technique::Nishio) {
            for candidate in position.candidates().iter() {
                [true, false]
                    .into_iter()
                    .filter_map(|holds| self.refute(Fact { candidate, holds }))
                    .for_each(&mut visit);
                if dynamic && !position.pairs().contains(candidate.cell) {
                    self.agreements(Argument::EitherWay(candidate), &mut visit);
                }
            }
        }
        if dynamic || techniques.contains(&Technique::CellForcingChain) {
            position
                .open()
                .iter()
                .for_each(|cell| self.agreements(Argument::EachOf(Unit::Cell(cell)), &mut visit));
        }
        if dynamic || techniques.contains(&Technique::RegionForcingChain) {
            for house in position.geometry.houses().iter() {
                for digit in position.geometry.each_digit() {
                    self.agreements(Argument::EachOf(Unit::House(house, digit)), &mut visit);
                }
            }
        }
    }

    fn refute(&self, supposed: Fact<G>) -> Option<Proof<G>> {
        let trace = self.trace(supposed)?;
        let candidate = trace.contradiction?;
        let length = [true, false]
            .map(|holds| trace.length(self.position, Fact { candidate, holds }))
            .iter()
            .sum();
        Some(Proof {
            conclusion: supposed.opposite(),
            length,
            argument: Argument::Contradiction(candidate),
        })
    }

    /// What every case of the argument leads to.
    fn agreements(&self, argument: Argument<G>, visit: &mut impl FnMut(Proof<G>)) {
        let cases: Vec<&Trace<G>> =
            self.suppositions(argument).into_iter().filter_map(|fact| self.trace(fact)).collect();
        if cases.len() < 2 {
            return;
        }
        for holds in [true, false] {
            let agreed = cases.iter().fold(*self.position.candidates(), |all, case| {
                all & case.known[usize::from(holds)]
            });
            for candidate in agreed.iter() {
                let conclusion = Fact { candidate, holds };
                let length = cases.iter().map(|case| case.length(self.position, conclusion)).sum();
                visit(Proof { conclusion, length, argument });
            }
        }
    }

    fn suppositions(&self, argument: Argument<G>) -> Vec<Fact<G>> {
        match argument {
            Argument::EachOf(unit) => unit
                .members(self.position)
                .map(|candidate| Fact { candidate, holds: true })
                .collect(),
            Argument::EitherWay(candidate) | Argument::Contradiction(candidate) => {
                [true, false].map(|holds| Fact { candidate, holds }).into()
            }
        }
    }

    fn offer(
        &self,
        Proof { conclusion, argument, .. }: Proof<G>,
        search: &mut Search<'_, G>,
    ) -> Flow {
        let (cases, goals) = match argument {
            Argument::Contradiction(_) => {
                (vec![conclusion.opposite()], self.suppositions(argument))
            }
            _ => (self.suppositions(argument), vec![conclusion]),
        };
        let (mut span, mut house, mut links) = (CandidateSet::new(), None, Vec::new());
        if let Argument::EachOf(unit) = argument {
            span = unit.span(self.position.geometry);
            if let Unit::House(within, _) = unit {
                house = Some(within);
            }
        }
        for (branch, trace) in (0..).zip(cases.iter().filter_map(|&case| self.trace(case))) {
            span = span | trace.explain(self.position, &goals, branch, &mut links);
        }
        let (pattern, needs_gone) =
            (Pattern::Forcing { cases, links, house }, span - *self.position.candidates());
        match conclusion {
            Fact { candidate, holds: true } => search.place(pattern, candidate, needs_gone),
            Fact { candidate, holds: false } => {
                search.rule_out(pattern, [candidate].into_iter().collect(), needs_gone)
            }
        }
    }
}
