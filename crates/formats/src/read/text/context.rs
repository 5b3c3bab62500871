//! What the lines so far mean for the next: titles, headers, sections and the puzzle before.

use std::collections::VecDeque;

use super::grids::{Drawn, Grids};
use super::line::{Line, Title};
use crate::error::Cause;
use crate::read::Item;
use crate::read::record::{Content, Record};
use crate::read::symbols::{Cells, Symbols};

pub(super) struct Context {
    pub(super) ready: VecDeque<Item>,
    pub(super) is_under_solution_title: bool,
    symbols: Symbols,
    grids: Grids,
    /// The first line of words since the last puzzle that only a drawn grid can excuse.
    stray_words: Option<u64>,
    /// The first line of any words since the last puzzle.
    title: Option<u64>,
    has_begun: bool,
    has_solution_column: bool,
    is_in_progress_section: bool,
    last_drawn: Option<Cells>,
    /// A framed grid that continues the last. If pencil marks follow, the three are a saved game
    /// of HoDoKu or Simple Sudoku, and this is the player's board.
    maybe_progress: Option<(u64, Cells)>,
}

impl Context {
    pub(super) const fn new(symbols: Symbols) -> Self {
        Self {
            ready: VecDeque::new(),
            is_under_solution_title: false,
            symbols,
            grids: Grids::new(symbols),
            stray_words: None,
            title: None,
            has_begun: false,
            has_solution_column: false,
            is_in_progress_section: false,
            last_drawn: None,
            maybe_progress: None,
        }
    }

    pub(super) fn take(&mut self, number: u64, line: Line) {
        match line {
            Line::Gap | Line::Border => {
                self.grids.gap();
                self.take_drawn(matches!(line, Line::Border));
            }
            Line::Section { is_puzzle } => {
                self.end_grids();
                self.is_in_progress_section = !is_puzzle;
            }
            Line::Row(_) | Line::Puzzle(_) if self.is_in_progress_section => {}
            Line::Header { has_solution } => {
                self.end_grids();
                if !self.has_begun {
                    (self.stray_words, self.title) = (None, None);
                }
                (self.has_solution_column, self.is_under_solution_title) = (has_solution, false);
            }
            Line::Title(title) => {
                self.end_grids();
                self.is_under_solution_title = title == Title::OfSolution
                    || self.is_under_solution_title && title != Title::OfPuzzle;
                let is_stray =
                    title == Title::Other || title == Title::LikeHeader && self.has_begun;
                self.stray_words = self.stray_words.or(is_stray.then_some(number));
                self.title = self.title.or(Some(number));
            }
            Line::Row(row) => {
                if row.0.iter().any(|field| !field.is_empty()) {
                    (self.stray_words, self.title) = (None, None);
                }
                self.grids.push(number, row);
                self.take_drawn(false);
            }
            Line::Puzzle(Ok(cells))
                if cells.is_full() && self.is_under_solution_title && self.has_begun =>
            {
                self.title = None
            }
            Line::Puzzle(Ok(cells))
                if cells.is_full()
                    && (self.is_under_solution_title || self.has_solution_column) =>
            {
                self.record(number, Err(Cause::OnlySolution));
            }
            Line::Puzzle(found) => self
                .record(number, found.and_then(|cells| Content::of(self.symbols.variant, &cells))),
            Line::Records(records) => {
                records.into_iter().for_each(|content| self.record(number, content))
            }
        }
    }

    /// A record of one line.
    pub(super) fn record(&mut self, line: u64, content: Result<Content, Cause>) {
        if self.end_for_record() {
            self.ready.push_back(Record::new(line, content));
        }
    }

    /// Ends all that came before a record of one line, and tells whether that record counts.
    #[inline]
    pub(super) fn end_for_record(&mut self) -> bool {
        self.end_grids();
        if !self.is_in_progress_section {
            self.ready.extend(self.stray_words.take().map(|line| Err(Cause::NoPuzzle.at(line))));
            (self.title, self.has_begun, self.is_under_solution_title) = (None, true, false);
        }
        !self.is_in_progress_section
    }

    pub(super) fn finish(&mut self) {
        self.end_grids();
        self.ready.extend(self.title.take().map(|line| Err(Cause::NoPuzzle.at(line))));
    }

    #[inline]
    fn end_grids(&mut self) {
        self.grids.end();
        if !self.grids.finished.is_empty() || self.maybe_progress.is_some() {
            self.take_drawn(false);
            self.release_progress();
        }
    }

    fn take_drawn(&mut self, is_framed: bool) {
        for (line, drawn) in std::mem::take(&mut self.grids.finished) {
            let continues =
                |cells: &Cells| self.last_drawn.as_ref().is_some_and(|last| cells.continues(last));
            let found = match drawn {
                Drawn::PencilMarks(singles) if continues(&singles) => {
                    self.maybe_progress = None;
                    continue;
                }
                Drawn::Grid(cells)
                    if cells.is_full()
                        && (continues(&cells)
                            || self.is_under_solution_title && self.has_begun) =>
                {
                    continue;
                }
                Drawn::Grid(cells) if cells.is_full() && self.is_under_solution_title => {
                    Err(Cause::OnlySolution)
                }
                Drawn::Grid(cells) if is_framed && continues(&cells) => {
                    self.release_progress();
                    self.maybe_progress = Some((line, cells));
                    continue;
                }
                Drawn::Grid(cells) => Ok(cells),
                Drawn::PencilMarks(_) => Err(Cause::PencilMarks),
                Drawn::Fault(cause) => Err(cause),
            };
            self.release_progress();
            (self.last_drawn, self.has_begun) = (found.as_ref().ok().cloned(), true);
            self.is_under_solution_title &= found.is_err();
            self.ready.push_back(Record::of(line, self.symbols, found));
        }
    }

    /// No pencil marks have followed, so it is a puzzle of its own.
    fn release_progress(&mut self) {
        let held = self.maybe_progress.take();
        self.ready.extend(held.map(|(line, cells)| Record::of(line, self.symbols, Ok(cells))));
    }
}
