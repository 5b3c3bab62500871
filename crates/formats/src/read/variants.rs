//! Records of any variant. The classic [`Reader`](crate::Reader) is a view of this one.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use ninefold_core::variants::{Cage, Grid, Layout, Puzzle, Variant};

use super::Item;
use super::source::Source;
use super::symbols::{Alphabet, Cells, Symbols};
use crate::ReadError;
use crate::error::Cause;

/// More bad records than this before any good one mean a form that is not read, and make one error.
const MOST_FIRST_FAULTS: usize = 3;

/// A layout and givens from a file. They need not have a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line that it begins on, from 1.
    pub line: u64,
    content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// 81 cells that name no variant. They stay in the classic type, to keep up with its solver.
    Plain(ninefold_core::Grid),
    Named(Box<(Layout, Grid)>),
}

impl Content {
    /// Of a variant that needs no regions or cages.
    pub(super) fn of(variant: Variant, Cells(cells): &Cells) -> Result<Self, Cause> {
        match cells.parse() {
            Ok(grid) if variant == Variant::Classic => Ok(Self::Plain(grid)),
            _ => Self::with(variant, None, &[], Grid::parse(variant, cells)?),
        }
    }

    pub(super) fn with(
        variant: Variant,
        regions: Option<&str>,
        cages: &[Cage],
        givens: Grid,
    ) -> Result<Self, Cause> {
        Ok(Self::Named(Box::new((Layout::with(variant, regions, cages)?, givens))))
    }

    pub(super) fn has_one_solution(self) -> bool {
        let record = Record { line: 0, content: self };
        Puzzle::new(record.layout(), record.givens()).is_ok()
    }
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, content: Result<Content, Cause>) -> Item {
        content.map(|content| Self { line, content }).map_err(|cause| cause.at(line))
    }

    pub(super) fn of(line: u64, symbols: Symbols, cells: Result<Cells, Cause>) -> Item {
        Self::new(line, cells.and_then(|cells| Content::of(symbols.variant, &cells)))
    }

    /// The variant, with any regions or cages.
    pub fn layout(&self) -> Layout {
        match &self.content {
            Content::Plain(_) => Layout::default(),
            Content::Named(named) => named.0.clone(),
        }
    }

    /// The givens.
    pub fn givens(&self) -> Grid {
        match &self.content {
            Content::Plain(grid) => (*grid).into(),
            Content::Named(named) => named.1,
        }
    }

    /// The givens in the classic type, if the puzzle is a classic one.
    pub fn to_classic(&self) -> Option<ninefold_core::Grid> {
        match &self.content {
            Content::Plain(grid) => Some(*grid),
            Content::Named(named) => {
                named.1.to_classic().filter(|_| named.0.variant() == Variant::Classic)
            }
        }
    }
}

/// The records of a file, good and bad, in order. It buffers its input.
pub struct Reader<R> {
    unopened: Option<R>,
    source: Option<Source<R>>,
    symbols: Symbols,
    /// Those up to the first good record.
    first_items: VecDeque<Item>,
    has_good_record: bool,
}

impl<R: Read> Reader<R> {
    /// A record that names no variant is of this one. Nothing is read until one is asked for.
    pub const fn new(input: R, variant: Variant) -> Self {
        let symbols = Symbols { variant, alphabet: None };
        Self {
            unopened: Some(input),
            source: None,
            symbols,
            first_items: VecDeque::new(),
            has_good_record: false,
        }
    }

    /// The same for 16×16 grids whose digits are not 1 to 9 and A to G, nor the numbers 1 to 16.
    #[must_use]
    pub const fn with_alphabet(mut self, alphabet: Alphabet) -> Self {
        self.symbols.alphabet = Some(alphabet);
        self
    }

    /// Whether all input so far has been used, so that the next record may have to wait for more.
    /// A program that answers a pipe should write its results out then.
    pub fn is_drained(&self) -> bool {
        self.first_items.is_empty() && self.source.as_ref().is_some_and(Source::is_drained)
    }

    /// Reads up to the first good record, or as far as can be read without waiting.
    fn read_first_items(&mut self) {
        match self.unopened.take().map(|input| Source::open(input, self.symbols)) {
            Some(Ok(source)) => self.source = Some(source),
            Some(Err(cause)) => self.first_items.push_back(Err(cause.at(1))),
            None => {}
        }
        let Some(source) = &mut self.source else { return };
        let (mut faults, mut count, mut last_line, mut good) = (Vec::new(), 0, 0, None);
        while good.is_none() && (count == 0 || !source.is_drained()) {
            match source.next() {
                Some(Err(fault)) => {
                    (count, last_line) = (count + 1, fault.line());
                    faults.extend((count <= MOST_FIRST_FAULTS).then_some(fault));
                }
                Some(Ok(record)) => good = Some(record),
                None => break,
            }
        }
        if count > MOST_FIRST_FAULTS {
            faults = vec![faults.swap_remove(0).and_more(count - 1, last_line)];
        }
        self.has_good_record = good.is_some();
        self.first_items.extend(faults.into_iter().map(Err).chain(good.map(Ok)));
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if !self.has_good_record && self.first_items.is_empty() {
            self.read_first_items();
            return self.first_items.pop_front();
        }
        self.first_items.pop_front().or_else(|| self.source.as_mut()?.next())
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
