//! XML: OpenSudoku's packs and exports, and any other with a grid in an attribute or an element.

use std::io::{BufRead, Take};

use quick_xml::events::{BytesStart, Event};

use super::choice::names_a_solution;
use super::record::Record;
use super::symbols::{Cells, Symbols};
use super::text::one_line;
use super::{Item, MAX_RECORD, count_lines};
use crate::error::Cause;

pub(super) struct Xml<R> {
    /// `None` after the end, or after a fault that it cannot get past.
    reader: Option<quick_xml::Reader<Take<R>>>,
    symbols: Symbols,
    line: u64,
    depth: usize,
    is_in_solution: bool,
    has_records: bool,
}

impl<R: BufRead> Xml<R> {
    pub(super) fn new(input: R, symbols: Symbols) -> Self {
        let reader = Some(quick_xml::Reader::from_reader(input.take(0)));
        Self { reader, symbols, line: 1, depth: 0, is_in_solution: false, has_records: false }
    }

    pub(super) fn next(&mut self) -> Option<Item> {
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            let (mut reader, line) = (self.reader.take()?, self.line);
            reader.get_mut().set_limit(MAX_RECORD as u64);
            let found = match reader.read_event_into(&mut buffer) {
                _ if reader.get_ref().limit() == 0 => Some(Err(Cause::TooLong(MAX_RECORD))),
                Err(error) => Some(Err(xml(error))),
                Ok(Event::Eof) if self.depth > 0 => Some(Err(xml("the file is cut short"))),
                Ok(Event::Eof) => {
                    (!self.has_records).then(|| Err(xml("no attribute or element has a grid")))
                }
                Ok(event) => {
                    self.reader = Some(reader);
                    self.grid_in(&event)
                }
            };
            self.line += count_lines(&buffer);
            if let Some(found) = found {
                self.has_records = true;
                return Some(Record::of(line, self.symbols, found));
            }
        }
    }

    fn grid_in(&mut self, event: &Event<'_>) -> Option<Result<Cells, Cause>> {
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        let found = match event {
            Event::Start(tag) | Event::Empty(tag) => {
                self.is_in_solution = names_a_solution(tag.local_name().as_ref());
                self.in_attributes(tag)
            }
            Event::Text(text) => one_line::find(text.trim(), self.symbols),
            Event::CData(text) => one_line::find(text.trim(), self.symbols),
            _ => None,
        };
        found.filter(|found| !(self.is_in_solution && found.as_ref().is_ok_and(Cells::is_full)))
    }

    fn in_attributes(&self, tag: &BytesStart<'_>) -> Option<Result<Cells, Cause>> {
        let attributes = match tag.attributes().collect::<Result<Vec<_>, _>>() {
            Ok(attributes) => attributes,
            Err(error) => return Some(Err(xml(error))),
        };
        let data =
            attributes.iter().find(|one| one.key.as_ref() == "data").map(|one| one.value.trim());
        match data {
            Some(data) if data.starts_with("version:") => Some(exported(data, self.symbols)),
            Some(data) if tag.local_name().as_ref() == "game" => Some(self.symbols.cells(data)),
            _ => {
                let values: Vec<&str> = attributes.iter().map(|one| &*one.value).collect();
                one_line::find(&values.join("\t"), self.symbols)
            }
        }
    }
}

/// After its version, OpenSudoku has for each cell its digit, its notes, and whether the player may
/// edit it. Later versions have more kinds of notes, and version 2 may double the bar after them.
fn exported(data: &str, symbols: Symbols) -> Result<Cells, Cause> {
    let cells = data.rsplit([';', '\n', ' ']).next().unwrap_or_default();
    let fields: Vec<&str> = cells.split('|').filter(|field| !field.is_empty()).collect();
    match fields.len() {
        1 => symbols.cells(cells),
        count if count >= 3 * 81 && count % 81 == 0 => {
            let given = |cell: &[&str]| {
                if cell[cell.len() - 1] == "0" { cell[0].to_owned() } else { "0".to_owned() }
            };
            symbols.cells(&fields.chunks(count / 81).map(given).collect::<String>())
        }
        count => Err(xml(format!(
            "OpenSudoku has 3 or more fields for each of 81 cells, and this has {count}"
        ))),
    }
}

fn xml(cause: impl ToString) -> Cause {
    // The parser quotes tags, which may be long and hold anything.
    Cause::Xml(cause.to_string().chars().filter(|c| !c.is_control()).take(200).collect())
}
