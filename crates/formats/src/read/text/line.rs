//! Tells what one line is, without looking at the others.

use std::borrow::Cow;

use super::row::{self, Row};
use super::{DELIMITERS, one_line};
use crate::error::Cause;
use crate::read::choice::names_a_solution;
use crate::read::record::Content;
use crate::read::symbols::{Cells, Symbols, is_missing, spreadsheet_error};
use crate::read::{game_ids, json};

const PUZZLE_COLUMNS: [&str; 9] =
    ["puzzle", "puzzles", "givens", "grid", "board", "sudoku", "quiz", "quizzes", "question"];

pub(super) enum Line {
    /// Blank, a comment, a code fence, a saved game's move, or a solution that is labelled so.
    Gap,
    Border,
    /// `[Puzzle]` in a .sdk file, or one of the sections that hold a player's progress.
    Section {
        is_puzzle: bool,
    },
    /// The names of a table's columns.
    Header {
        has_solution: bool,
    },
    Title(Title),
    Row(Row),
    Puzzle(Result<Cells, Cause>),
    /// JSON or a game id, which can name a variant.
    Records(Vec<Result<Content, Cause>>),
}

/// Words are fine above a drawn grid. Above a one-line puzzle they may be a damaged record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Title {
    OfPuzzle,
    OfSolution,
    /// It has delimiters and no digit, as a header in another language has.
    LikeHeader,
    Other,
}

impl Line {
    pub(super) fn of(raw: &str, symbols: Symbols) -> Self {
        // Files that were joined end to end have byte order marks inside.
        let raw = &*as_typed(raw.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'));
        let text = raw.trim();
        if let Some(line) =
            Self::json(text, symbols).or_else(|| Some(Self::Records(vec![game_ids::read(text)?])))
        {
            return line;
        }
        let first_field = row::unquote(text.split(DELIMITERS).next().unwrap_or_default());
        let is_rule = text.bytes().all(|byte| byte == b'#');
        let error = spreadsheet_error(first_field).filter(|_| !is_rule);
        let comment =
            text.strip_prefix('#').or(text.strip_prefix("//")).filter(|_| error.is_none());
        if is_list_of_columns(text, symbols) {
            return Self::Header { has_solution: false };
        }
        if comment.is_none_or(|rest| is_numbered(rest, symbols))
            && let Some(found) = one_line::find(raw, symbols)
        {
            return match found {
                Ok(cells)
                    if cells.is_full()
                        && text.split_once([':', '=']).is_some_and(|(label, _)| {
                            label.len() < 20 && names_a_solution(label)
                        }) =>
                {
                    Self::Gap
                }
                Ok(cells)
                    if cells.is_full()
                        && (error.is_some()
                            || raw.starts_with('\t')
                            || is_missing(first_field)) =>
                {
                    Self::Puzzle(Err(error.unwrap_or(Cause::OnlySolution)))
                }
                found => Self::Puzzle(found),
            };
        }
        match text.to_lowercase().as_str() {
            "[puzzle]" => Self::Section { is_puzzle: true },
            "[state]" | "[pencilmarks]" | "[solution]" => Self::Section { is_puzzle: false },
            lowered if comment.is_some() || is_saved_move(lowered) || text.starts_with("```") => {
                Self::Gap
            }
            _ if is_border(text, symbols) => Self::Border,
            lowered => match (Row::of(raw, symbols), error) {
                // What closes a list in a program.
                (Some(row), _) if row.0.len() < 3 && !text.contains(char::is_alphanumeric) => {
                    Self::Gap
                }
                (Some(row), error) if row.0.len() >= symbols.size() || error.is_none() => {
                    Self::row(row, symbols)
                }
                (_, Some(error)) => Self::Puzzle(Err(error)),
                _ => Self::words(lowered),
            },
        }
    }

    /// A list without a grid may be a row, and so may one in braces.
    fn json(text: &str, symbols: Symbols) -> Option<Self> {
        let has_keys = text.starts_with(['{', '[']) && text.contains("\":");
        let parsed = text
            .starts_with(['{', '['])
            .then(|| serde_json::from_str(text.trim_end_matches(',')))?;
        let records = match parsed {
            Ok(value) => {
                json::records(value, symbols).into_iter().map(|(_, content)| content).collect()
            }
            Err(error) if text.starts_with("{\"") || has_keys => vec![Err(Cause::json(&error))],
            Err(_) => return None,
        };
        match records.is_empty() {
            true => has_keys.then(|| Self::Records(vec![Err(Cause::NoGridInJson)])),
            false => Some(Self::Records(records)),
        }
    }

    /// Far too many cells for a row were meant as a puzzle. Rows wait in memory, so they stay small.
    fn row(mut row: Row, symbols: Symbols) -> Self {
        let used = row.0.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let is_short = row.0.iter().map(String::len).sum::<usize>() <= 16 * symbols.size();
        if used <= 2 * symbols.size() && is_short {
            row.0.truncate(2 * symbols.size());
            row.0.shrink_to_fit();
            return Self::Row(row);
        }
        let cells: String =
            row.0.iter().map(|field| if field.is_empty() { "." } else { field }).collect();
        Self::Puzzle(Err(symbols.cells(&cells).err().unwrap_or(Cause::NoPuzzle)))
    }

    fn words(text: &str) -> Self {
        let fields = || text.split(DELIMITERS).flat_map(|field| field.split('|')).map(row::unquote);
        let is_column_list =
            fields().count() >= 9 && fields().all(|one| one.starts_with(char::is_alphabetic));
        if fields().any(|field| PUZZLE_COLUMNS.contains(&field))
            || is_column_list
            || text.starts_with("sep=")
        {
            return Self::Header { has_solution: fields().any(names_a_solution) };
        }
        let is_named =
            PUZZLE_COLUMNS.iter().any(|name| text.starts_with(name)) || text.ends_with(':');
        let is_alone = fields().filter(|field| !field.is_empty()).count() == 1;
        Self::Title(match text.contains(DELIMITERS) {
            _ if is_alone && names_a_solution(text) && !text.contains(" with ") => {
                Title::OfSolution
            }
            true if !text.contains(|c: char| c.is_ascii_digit()) => Title::LikeHeader,
            false if is_named => Title::OfPuzzle,
            _ => Title::Other,
        })
    }
}

/// Undoes what word processors and web pages do to dashes, dots and spaces.
fn as_typed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let text = text.replace(['–', '—', '−'], "-").replace('…', "...").replace(['·', '•'], ".");
    text.replace('\u{a0}', " ").into()
}

/// `#12` is a puzzle's number, and `# 12` is a comment.
fn is_numbered(rest: &str, symbols: Symbols) -> bool {
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    (1..10).contains(&digits) && !rest[digits..].starts_with(|c| symbols.is_cell(c))
}

/// The header of a table with a column for each cell, which pandas numbers.
fn is_list_of_columns(text: &str, symbols: Symbols) -> bool {
    let last = text.rsplit(DELIMITERS).take(symbols.count()).map(row::unquote);
    text.len() > 2 * symbols.count()
        && last.clone().count() == symbols.count()
        && row::are_labels(last)
}

/// A row's worth of dashes may be an empty row instead, which only the rows around it can tell.
fn is_border(text: &str, symbols: Symbols) -> bool {
    let is_stroke =
        |c| matches!(c, '-' | '=' | '_' | '*' | '~') || row::is_box_drawing(c) && !row::is_bar(c);
    let could_be_row = text.chars().filter(|&c| symbols.is_cell(c)).count() == symbols.size();
    let is_drawn = text.contains(is_stroke)
        && text.chars().all(|c| is_stroke(c) || row::is_separator(c) || c == '.');
    let is_dots = text.contains('.') && !text.contains(['-', '=', '~']);
    let is_joined = text.contains(['+', '=']) || text.contains(":-") || text.contains("-:");
    is_drawn && !is_dots && (!could_be_row || is_joined && !text.contains('.'))
}

/// Simple Sudoku saves moves after the grid, as `I001` or `E450023`.
fn is_saved_move(text: &str) -> bool {
    let digits = text.strip_prefix(['i', 'e']).unwrap_or_default();
    (3..=6).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}
