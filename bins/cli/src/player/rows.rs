//! A CSV or JSON Lines file as rows of named fields.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, anyhow, bail};
use csv_core::ReadFieldResult;
use encoding_rs_io::DecodeReaderBytes;
use serde_json::Value;

const NAMES: [&str; 10] = [
    "player_id",
    "variant",
    "level",
    "played",
    "won",
    "flawless",
    "best_time",
    "mean_time",
    "streak_dates",
    "reason",
];
/// Room for 10,000 dates, several times over.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// A row's fields that are not empty, by their names.
pub(super) type Fields = BTreeMap<&'static str, String>;

/// A line's number, and what it holds or why it cannot be read.
type Numbered<T> = (u64, Result<T, String>);

/// An error ends the file.
pub(super) type Rows = Box<dyn Iterator<Item = anyhow::Result<Numbered<Fields>>>>;

/// Fields with the `ignored` names are left out.
pub(super) fn read(input: Box<dyn Read>, ignored: Vec<String>) -> anyhow::Result<Rows> {
    let mut lines = lines(BufReader::new(DecodeReaderBytes::new(input)));
    let Some((number, first)) = lines.next().transpose()? else {
        return Ok(Box::new(std::iter::empty()));
    };
    let at_line = |cause| anyhow!("line {number}: {cause}");
    let first = first.map_err(at_line)?;
    let mut header = match first.trim_start().chars().next() {
        Some('{') => None,
        Some('[') => bail!("line {number}: JSON needs one object on each line, and no list"),
        _ => Some(Header::read(&first, &ignored).map_err(at_line)?),
    };
    let lines = header.is_none().then_some(Ok((number, Ok(first)))).into_iter().chain(lines);
    let mut fields = move |text: String| match &mut header {
        Some(header) => header.fields(&text),
        None => object(&text, &ignored),
    };
    Ok(Box::new(
        lines.map(move |line| line.map(|(number, text)| (number, text.and_then(&mut fields)))),
    ))
}

/// The lines that hold anything. No field has a line break, so an unclosed quote spoils only its own
/// row.
fn lines(mut input: impl BufRead) -> impl Iterator<Item = anyhow::Result<Numbered<String>>> {
    let mut number = 0;
    let mut next = move || loop {
        let mut line = Vec::new();
        number += 1;
        let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        match length.with_context(|| format!("cannot read line {number}"))? as u64 {
            0 => return Ok(None),
            MAX_LINE_BYTES => bail!("line {number} is longer than 1 MiB"),
            _ if line.trim_ascii().contains(&b'\r') => {
                bail!("line {number} has a carriage return within it; end lines with LF or CRLF")
            }
            _ if line.iter().all(|byte| b" \t\r\n,;\"".contains(byte)) => {}
            _ => {
                let text = String::from_utf8(line).map_err(|_| "it is not UTF-8".to_owned());
                return Ok(Some((number, text)));
            }
        }
    };
    std::iter::from_fn(move || next().transpose())
}

/// A misspelt name must not lose its figures, so one that is not known is an error. A column with no
/// name is a spreadsheet's margin, or its index.
fn name(given: &str, ignored: &[String]) -> Result<Option<&'static str>, String> {
    let plain = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let given_plain = plain(given);
    if given.is_empty() || ignored.iter().any(|name| plain(name) == given_plain) {
        return Ok(None);
    }
    let cause = || format!("{given:?} is not one of {}; --ignore leaves it out", NAMES.join(", "));
    NAMES.into_iter().find(|name| plain(name) == given_plain).map(Some).ok_or_else(cause)
}

fn object(line: &str, ignored: &[String]) -> Result<Fields, String> {
    fn text(value: Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text,
            Value::Array(items) => Vec::from_iter(items.into_iter().map(text)).join(" "),
            other => other.to_string(),
        }
    }
    let object: BTreeMap<String, Value> = serde_json::from_str(line.trim())
        .map_err(|error| format!("it is no JSON object, from column {} on", error.column()))?;
    let mut fields = Fields::new();
    for (key, value) in object {
        let Some(name) = name(&key, ignored)? else { continue };
        // A long number would be rounded, and name another player.
        if name == "player_id" && !(value.is_string() || value.is_u64() || value.is_i64()) {
            return Err("player_id: it must be text or a whole number".to_owned());
        }
        fields.insert(name, text(value));
    }
    fields.retain(|_, value| !value.is_empty());
    Ok(fields)
}

struct Header {
    parser: csv_core::Reader,
    names: Vec<Option<&'static str>>,
}

impl Header {
    fn read(line: &str, ignored: &[String]) -> Result<Self, String> {
        let delimiter = line.bytes().find(|byte| b",;\t|".contains(byte)).unwrap_or(b',');
        let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        let known = |cell: String| name(&cell, ignored);
        let names = cells(&mut parser, line)?.into_iter().map(known).collect::<Result<Vec<_>, _>>();
        let names =
            names.map_err(|cause| format!("the first line must name the columns, and {cause}"))?;
        let count = |name| names.iter().filter(|&&one| one == Some(name)).count();
        match NAMES.into_iter().find(|&name| count(name) > 1) {
            Some(name) => Err(format!("two columns are named {name}")),
            None if count("player_id") == 0 => Err("there is no column player_id".to_owned()),
            None => Ok(Self { parser, names }),
        }
    }

    fn fields(&mut self, line: &str) -> Result<Fields, String> {
        let cells = cells(&mut self.parser, line)?;
        let is_short = self.names.iter().skip(cells.len()).any(Option::is_some);
        if is_short || cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "it has {} fields, and the header has {}",
                cells.len(),
                self.names.len()
            ));
        }
        let named = self.names.iter().zip(cells).filter_map(|(&name, cell)| Some((name?, cell)));
        Ok(named.filter(|(_, cell)| !cell.is_empty()).collect())
    }
}

fn cells(parser: &mut csv_core::Reader, line: &str) -> Result<Vec<String>, String> {
    if line.matches('"').count() % 2 == 1 {
        return Err("a quote is not closed on its line".to_owned());
    }
    parser.reset();
    let (mut input, mut cell, mut length) = (line.as_bytes(), vec![0; line.len() + 1], 0);
    let mut cells = Vec::new();
    loop {
        let (result, read, written) = parser.read_field(input, &mut cell[length..]);
        (input, length) = (&input[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                cells.push(String::from_utf8_lossy(&cell[..length]).trim().to_owned());
                length = 0;
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return Ok(cells),
        }
    }
}
