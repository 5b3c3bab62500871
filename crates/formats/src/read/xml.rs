//! OpenSudoku's XML, in which each puzzle is a `<game data="…"/>`.

use std::io::{BufRead, Take};

use quick_xml::events::{BytesStart, Event};

use super::variants::Record;
use super::{Item, MAX_RECORD, cells};
use crate::error::Cause;

pub(super) struct Xml<R> {
    /// `None` after the end, or after a fault that it cannot get past.
    reader: Option<quick_xml::Reader<Take<R>>>,
    line: u64,
    depth: usize,
    has_games: bool,
}

impl<R: BufRead> Xml<R> {
    pub(super) fn new(input: R, lines_before: u64) -> Self {
        let reader = Some(quick_xml::Reader::from_reader(input.take(0)));
        Self { reader, line: lines_before + 1, depth: 0, has_games: false }
    }

    pub(super) fn next(&mut self) -> Option<Item> {
        let mut buffer = Vec::new();
        loop {
            self.line += memchr::memchr_iter(b'\n', &buffer).count() as u64;
            buffer.clear();
            let (reader, line) = (self.reader.as_mut()?, self.line);
            reader.get_mut().set_limit(MAX_RECORD as u64);
            let event = reader.read_event_into(&mut buffer);
            match event {
                Ok(Event::Start(_)) => self.depth += 1,
                Ok(Event::End(_)) => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            let fault = match event {
                _ if reader.get_ref().limit() == 0 => Some(Cause::TooLong(MAX_RECORD)),
                Ok(Event::Start(tag) | Event::Empty(tag))
                    if tag.local_name().as_ref() == "game" =>
                {
                    self.has_games = true;
                    let item = game(&tag).map(|grid| Record::plain(line, grid));
                    self.line += memchr::memchr_iter(b'\n', &buffer).count() as u64;
                    return Some(item.map_err(|cause| cause.at(line)));
                }
                Ok(Event::Eof) if self.depth > 0 => Some(xml("the file is cut short")),
                Ok(Event::Eof) => (!self.has_games).then(|| xml("it has no OpenSudoku <game>")),
                Ok(_) => continue,
                Err(error) => Some(xml(error)),
            };
            self.reader = None;
            return fault.map(|cause| Err(cause.at(line)));
        }
    }
}

fn game(tag: &BytesStart<'_>) -> Result<ninefold_core::Grid, Cause> {
    let data = tag.try_get_attribute("data").map_err(xml)?.ok_or(xml("the game has no data"))?;
    cells::grid(data.value.trim())
}

fn xml(cause: impl ToString) -> Cause {
    // The parser quotes tags, which may be long and hold anything.
    Cause::Xml(cause.to_string().chars().filter(|c| !c.is_control()).take(200).collect())
}
