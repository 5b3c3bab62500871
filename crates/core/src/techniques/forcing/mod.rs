//! Forcing chains. A supposition that leads to a contradiction is false. And what follows from
//! every candidate of a cell, or from every place of a digit in a house, is true.

mod trace;

pub(crate) use self::trace::Fact;
use self::trace::{Reasoning, Trace, Unit};
use super::{Flow, GO_ON, Search};
use crate::position::Position;
use crate::{Candidate, CandidateSet, CellSet, Digit, DigitSet, House, HouseSet, Step, Technique};

/// The simplest forcing chain of the kind that is being searched for.
pub(crate) fn step(search: &mut Search<'_>) -> Flow {
    let forcing = Forcing::new(search.position, search.technique);
    let mut simplest: Option<Proof> = None;
    forcing.for_each_proof(&[search.technique], |proof| {
        if simplest.is_none_or(|best| proof.length < best.length) {
            simplest = Some(proof);
        }
    });
    simplest.map_or(GO_ON, |proof| search.offer(forcing.explain(proof, search.step())))
}

#[derive(Clone, Copy)]
pub(crate) struct Proof {
    pub(crate) conclusion: Fact,
    /// The number of facts in all its branches.
    pub(crate) length: usize,
    argument: Argument,
}

#[derive(Clone, Copy)]
enum Argument {
    /// The opposite of the conclusion makes this candidate both true and false.
    Contradiction(Candidate),
    /// Each member of the unit leads to the conclusion.
    EachOf(Unit),
    /// The candidate leads to it whether true or false.
    EitherWay(Candidate),
}

/// The consequences of every supposition in a position.
pub(crate) struct Forcing<'a> {
    position: &'a Position,
    /// For each candidate, by digit and cell: supposed false, and supposed true.
    traces: Vec<[Option<Box<Trace>>; 2]>,
}

impl<'a> Forcing<'a> {
    pub(crate) fn new(position: &'a Position, technique: Technique) -> Self {
        let reasoning = match technique {
            Technique::Nishio => Reasoning::OneDigit,
            Technique::DynamicForcingChain => Reasoning::Dynamic,
            _ => Reasoning::Static,
        };
        let mut traces: Vec<[Option<Box<Trace>>; 2]> =
            std::iter::repeat_with(Default::default).take(729).collect();
        for candidate in position.candidates().iter() {
            traces[candidate.digit.index() * 81 + candidate.cell.index()] =
                [false, true].map(|holds| {
                    let needed = holds || reasoning != Reasoning::Static;
                    needed.then(|| {
                        Box::new(Trace::new(position, Fact { candidate, holds }, reasoning))
                    })
                });
        }
        Self { position, traces }
    }

    fn trace(&self, Fact { candidate, holds }: Fact) -> Option<&Trace> {
        self.traces[candidate.digit.index() * 81 + candidate.cell.index()][usize::from(holds)]
            .as_deref()
    }

    /// Every proof by these techniques, which must all reason as the one given to [`Self::new`].
    pub(crate) fn for_each_proof(&self, techniques: &[Technique], mut visit: impl FnMut(Proof)) {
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
            for (house, digit) in
                House::all().flat_map(|house| Digit::all().map(move |digit| (house, digit)))
            {
                self.agreements(Argument::EachOf(Unit::House(house, digit)), &mut visit);
            }
        }
    }

    fn refute(&self, supposed: Fact) -> Option<Proof> {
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
    fn agreements(&self, argument: Argument, visit: &mut impl FnMut(Proof)) {
        let cases: Vec<&Trace> =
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

    fn suppositions(&self, argument: Argument) -> Vec<Fact> {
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

    fn explain(&self, Proof { conclusion, argument, .. }: Proof, mut step: Step) -> Step {
        let (cases, goals) = match argument {
            Argument::Contradiction(_) => {
                (vec![conclusion.opposite()], self.suppositions(argument))
            }
            _ => (self.suppositions(argument), vec![conclusion]),
        };
        let mut span = CandidateSet::EMPTY;
        if let Argument::EachOf(unit) = argument {
            span = unit.span();
            if let Unit::House(house, _) = unit {
                step.houses = HouseSet::only(house);
            }
        }
        for (branch, trace) in (0..).zip(cases.iter().filter_map(|&case| self.trace(case))) {
            span = span | trace.explain(self.position, &goals, branch, &mut step.links);
        }
        step.needs_gone = span - *self.position.candidates();
        step.candidates = cases.iter().map(|case| case.candidate).collect();
        step.key_cells = step.candidates.cells();
        for link in &step.links {
            step.candidates = step.candidates | link.cause.candidates() | link.effect.candidates();
        }
        (step.cells, step.digits) = (step.candidates.cells(), step.candidates.digits());
        step.cases = cases;
        let Fact { candidate, holds } = conclusion;
        if holds {
            step.placement = Some(candidate);
        } else {
            step.targets = CandidateSet::product(
                DigitSet::only(candidate.digit),
                CellSet::only(candidate.cell),
            );
        }
        step
    }
}
