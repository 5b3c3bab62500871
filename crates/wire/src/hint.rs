//! Builds the messages of hints and steps.

use ninefold_core::language::{Language, Languages, Wording};
use ninefold_core::{
    Argument, CellSet, Game, Hint, HintDetail, HouseSet, Link, Node, OneStepHint, Sentence, Step,
};
use ninefold_proto::v1;
use prost::Message as _;

use crate::enums::Numbered;
use crate::error::Result;
use crate::write::{self, cage, candidate, cell, cells, count, digits, house};

/// For the steps that a hint tells in full. A gRPC client takes 4 MiB by default.
const MAX_EXPLAINED_BYTES: usize = 2 << 20;

/// How a caller wants to be told a hint.
#[derive(Clone, Debug)]
pub struct HintRenderer {
    detail: HintDetail,
    language: Language,
    wording: Wording,
}

impl HintRenderer {
    /// From the fields of a request.
    pub fn read(languages: &Languages, detail: i32, language: &str, wording: i32) -> Result<Self> {
        Ok(Self {
            detail: HintDetail::optional("detail", detail)?.unwrap_or(HintDetail::Full),
            language: languages.get(language).clone(),
            wording: Wording::optional("wording", wording)?.unwrap_or_default(),
        })
    }

    /// Has only what the detail gives away.
    pub fn hint(&self, hint: &Hint) -> v1::Hint {
        let (kind, wrong_cells, location) = match *hint {
            Hint::Mistakes(wrong) => (v1::HintKind::Mistakes, wrong, None),
            Hint::Struck(at) => (v1::HintKind::Struck, CellSet::from_iter([at]), None),
            Hint::Steps { location, .. } => (v1::HintKind::Steps, CellSet::EMPTY, Some(location)),
            Hint::Solved => (v1::HintKind::Solved, CellSet::EMPTY, None),
            _ => (v1::HintKind::Beyond, CellSet::EMPTY, None),
        };
        let steps_from = |least| hint.steps().iter().filter(move |_| self.detail >= least);
        let steps = self.steps(steps_from(HintDetail::Full));
        let sentences = if steps.is_empty() {
            self.sentences(&hint.sentences(self.detail))
        } else {
            Vec::new()
        };
        let texts = sentences.iter().map(|one| &one.text).chain(steps.iter().map(|one| &one.text));
        v1::Hint {
            kind: kind.into(),
            detail: self.detail.number(),
            text: self.language.join(texts),
            wrong_cells: cells(wrong_cells),
            location: location.map(house),
            techniques: steps_from(HintDetail::Technique)
                .map(|one| one.technique.number())
                .collect(),
            steps,
            sentences,
            language: self.language.tag().to_owned(),
            moves: Vec::new(),
        }
    }

    /// Takes a game's hint.
    pub fn take_hint(&self, game: &mut Game, one_step: bool) -> Result<v1::Hint> {
        Ok(if one_step {
            self.one_step(&game.take_one_step_hint()?)
        } else {
            self.hint(&game.take_hint()?)
        })
    }

    /// Has the moves too, unless they would give the step away.
    pub fn one_step(&self, OneStepHint { hint, moves, .. }: &OneStepHint) -> v1::Hint {
        let is_told = self.detail == HintDetail::Full || hint.steps().is_empty();
        let moves = moves.iter().filter(|_| is_told).map(|&one| write::one_move(one.into()));
        v1::Hint { moves: moves.collect(), ..self.hint(hint) }
    }

    /// A step for which there is no more room has only its conclusion.
    fn steps<'a>(&self, steps: impl Iterator<Item = &'a Step>) -> Vec<v1::Step> {
        let mut room = MAX_EXPLAINED_BYTES;
        let fitted = |step| {
            let mut step = self.step(step);
            // The hint's text repeats the step's.
            match room.checked_sub(step.encoded_len() + step.text.len()) {
                Some(left) => room = left,
                None => self.leave_out_reasons(&mut step),
            }
            step
        };
        steps.map(fitted).collect()
    }

    fn leave_out_reasons(&self, step: &mut v1::Step) {
        step.links.clear();
        step.sentences.retain_mut(|one| {
            one.links.clear();
            one.inner == 0 && !(one.eliminations.is_empty() && one.placements.is_empty())
        });
        step.text = self.language.join(step.sentences.iter().map(|one| &one.text));
    }

    fn step(&self, step: &Step) -> v1::Step {
        let sentences = self.sentences(&step.sentences);
        v1::Step {
            text: self.language.join(sentences.iter().map(|one| &one.text)),
            technique_name: self.language.title_of(step),
            cross_hatching: step.cross_hatching.iter().map(link).collect(),
            sentences,
            ..drawing(step)
        }
    }

    fn sentences(&self, sentences: &[Sentence]) -> Vec<v1::Sentence> {
        let one = |sentence: &Sentence| v1::Sentence {
            text: self.language.sentence(sentence, self.wording),
            key: sentence.key.to_owned(),
            arguments: sentence
                .arguments
                .iter()
                .map(|(name, value)| argument(name, value))
                .collect(),
            cells: cells(sentence.cells),
            key_cells: cells(sentence.key_cells),
            houses: houses(sentence.houses),
            cages: each(&sentence.cages, cage),
            candidates: each(&sentence.candidates, candidate),
            eliminations: each(&sentence.eliminations, candidate),
            placements: each(&sentence.placements, candidate),
            links: sentence.links.clone().map(|index| index as i32).collect(),
            inner: sentence.inner.into(),
        };
        sentences.iter().map(one).collect()
    }
}

/// A step of a whole solving path, which would be too large with its sentences.
pub(crate) fn path_step(step: &Step) -> v1::Step {
    v1::Step { text: step.to_string(), ..drawing(step) }
}

/// All of a step that needs no words.
fn drawing(step: &Step) -> v1::Step {
    v1::Step {
        technique: step.technique.number(),
        placements: each(&step.placements, candidate),
        eliminations: each(&step.eliminations, candidate),
        houses: houses(step.houses),
        cover_houses: houses(step.cover_houses),
        cells: cells(step.cells),
        key_cells: cells(step.key_cells),
        candidates: each(&step.candidates, candidate),
        links: step.links.iter().map(link).collect(),
        cages: each(&step.cages, cage),
        sum: step.sum,
        ..v1::Step::default()
    }
}

fn link(link: &Link) -> v1::Link {
    let node = |node: Node| v1::Node { digit: node.digit.get().into(), cells: cells(node.cells) };
    v1::Link {
        cause: Some(node(link.cause)),
        effect: Some(node(link.effect)),
        strong: link.strong,
        branch: link.branch.into(),
        inner: link.inner.into(),
        cell: link.cell.map(cell),
        houses: houses(link.houses),
        cages: each(&link.cages, cage),
    }
}

fn argument(name: &str, value: &Argument) -> v1::Argument {
    let mut argument =
        v1::Argument { name: name.to_owned(), number: value.number(), ..v1::Argument::default() };
    match value {
        Argument::Arithmetic { added, subtracted } => {
            (argument.added, argument.subtracted) = (each(added, count), each(subtracted, count));
        }
        Argument::Digits(all) => argument.digits = digits(*all),
        Argument::Cells(all) | Argument::KeyCells(all) => argument.cells = cells(*all),
        Argument::Houses(all, cages) => {
            (argument.houses, argument.cages) = (houses(*all), each(cages, cage));
        }
        Argument::Eliminations(all) => argument.candidates = each(all, candidate),
        Argument::Combinations(all) => {
            argument.combinations = each(all, |one| v1::Combination { digits: digits(one) });
        }
        Argument::Techniques(all) => argument.techniques = each(all, Numbered::number),
        _ => {}
    }
    argument
}

fn houses(houses: HouseSet) -> Vec<v1::House> {
    houses.iter().map(house).collect()
}

fn each<T: Copy, Message>(all: &[T], write: impl Fn(T) -> Message) -> Vec<Message> {
    all.iter().copied().map(write).collect()
}
