//! Every form but XML. Forms may be mixed, because each line is judged by itself and by the lines
//! next to it.

use std::collections::VecDeque;
use std::io::BufRead;

use ninefold_core::variants::Variant;

use super::Item;
use super::cells::DELIMITERS;
use super::grids::Grids;
use super::line::Line;
use super::lines::Lines;
use super::one_line::Found;
use super::variants::{Content, Record};
use crate::error::Cause;

/// The most lines of words that count as one grid's title.
const TITLE_LINES: usize = 16;

pub(super) struct Text<R> {
    lines: Lines<R>,
    context: Context,
}

/// What the lines so far mean for the next.
#[derive(Default)]
struct Context {
    /// That of a puzzle that names none.
    variant: Variant,
    ready: VecDeque<Item>,
    grids: Grids,
    /// The lines of words since the last puzzle, and whether each would do above a one-line puzzle.
    titles: VecDeque<(u64, bool)>,
    has_begun: bool,
    is_table: bool,
    has_solution_column: bool,
    is_in_progress_section: bool,
    /// While a table's quoted field runs over lines: where its record began, until it has a puzzle.
    open_record: Option<Option<u64>>,
}

impl<R: BufRead> Text<R> {
    pub(super) fn new(input: R, lines_before: u64, variant: Variant) -> Self {
        Self {
            lines: Lines::new(input, lines_before),
            context: Context { variant, ..Context::default() },
        }
    }

    pub(super) const fn input(&self) -> &R {
        &self.lines.input
    }

    pub(super) fn next(&mut self) -> Option<Item> {
        let context = &mut self.context;
        while context.ready.is_empty() {
            let number = self.lines.number + 1;
            match self.lines.next() {
                Some(Ok(bytes)) => context.take(number, bytes),
                Some(Err(cause)) => context.puzzle(number, Err(cause)),
                None => {
                    context.finish();
                    break;
                }
            }
        }
        context.ready.pop_front()
    }
}

impl Context {
    fn take(&mut self, number: u64, bytes: &[u8]) {
        // The common case, which must keep up with the solver.
        if let Some(grid) = str::from_utf8(bytes)
            .ok()
            .filter(|text| text.len() == 81)
            .and_then(|text| text.parse().ok())
        {
            return self.puzzle(
                number,
                Ok(Found { content: Content::Plain(grid), is_lone_solution: false }),
            );
        }
        let text = String::from_utf8_lossy(bytes);
        let line = Line::of(&text, self.variant);
        if self.is_table && self.is_within_quotes(number, &text, &line) {
            return;
        }
        match line {
            Line::Gap | Line::Comment => self.grids.gap(&mut self.ready),
            Line::Section { is_puzzle } => {
                self.grids.end(&mut self.ready);
                self.is_in_progress_section = !is_puzzle;
            }
            Line::Row(_) | Line::Puzzle(_) if self.is_in_progress_section => {}
            Line::Header { has_solution } => {
                self.grids.end(&mut self.ready);
                self.titles.retain(|_| self.has_begun);
                (self.is_table, self.has_solution_column) = (true, has_solution);
            }
            Line::Title { names_a_puzzle } => {
                // A header in another language has no numbers, and comes first.
                let is_header = !self.has_begun
                    && !self.is_table
                    && text.contains(DELIMITERS)
                    && !text.contains(|c: char| c.is_ascii_digit());
                self.title(number, names_a_puzzle || is_header);
            }
            Line::Row(cells) => {
                if cells.as_ref().is_ok_and(|cells| !cells.trim().is_empty()) {
                    self.titles.clear();
                    self.has_begun = true;
                }
                self.grids.push(number, cells, &mut self.ready);
            }
            Line::Puzzle(found) => self.puzzle(number, found),
        }
    }

    fn title(&mut self, number: u64, is_fine: bool) {
        self.grids.end(&mut self.ready);
        self.titles.push_back((number, is_fine));
        if self.titles.len() > TITLE_LINES {
            let oldest = self.titles.pop_front();
            self.ready.extend(oldest.map(|(line, _)| Err(Cause::NoPuzzle.at(line))));
        }
    }

    fn puzzle(&mut self, line: u64, found: Result<Found, Cause>) {
        self.grids.end(&mut self.ready);
        while let Some((title, is_fine)) = self.titles.pop_front() {
            self.ready.extend((!is_fine).then(|| Err(Cause::NoPuzzle.at(title))));
        }
        self.has_begun = true;
        self.ready.push_back(match found {
            Ok(found) if found.is_lone_solution && self.has_solution_column => {
                Err(Cause::OnlySolution.at(line))
            }
            Ok(Found { content, .. }) => Ok(Record { line, content }),
            Err(cause) => Err(cause.at(line)),
        });
    }

    /// Whether this is a part, with no puzzle, of a record that runs over several lines.
    fn is_within_quotes(&mut self, number: u64, text: &str, line: &Line) -> bool {
        let turns = text.matches('"').count() % 2 == 1 && !matches!(line, Line::Comment);
        let was_open = self.open_record.is_some();
        if !was_open && !turns {
            return false;
        }
        let has_puzzle = matches!(line, Line::Puzzle(_));
        let lacking = self.open_record.unwrap_or(Some(number)).filter(|_| !has_puzzle);
        self.open_record = Some(lacking);
        if was_open && turns {
            self.close_record();
        }
        !has_puzzle
    }

    fn close_record(&mut self) {
        let lacking = self.open_record.take().flatten();
        self.ready.extend(lacking.map(|line| Err(Cause::NoPuzzle.at(line))));
    }

    fn finish(&mut self) {
        self.grids.end(&mut self.ready);
        self.close_record();
        self.ready.extend(self.titles.drain(..).map(|(line, _)| Err(Cause::NoPuzzle.at(line))));
    }
}
