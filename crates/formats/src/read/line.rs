//! Tells what one line is, without looking at the others.

use ninefold_core::variants::Variant;

use super::cells::{self, DELIMITERS, is_box_drawing, is_cell, is_separator, unquote};
use super::one_line::{self, Found};
use super::variants::{self, Content};
use crate::error::Cause;

const PUZZLE_COLUMNS: [&str; 9] =
    ["puzzle", "puzzles", "givens", "grid", "board", "sudoku", "quiz", "quizzes", "question"];
const SOLUTION_COLUMNS: [&str; 4] = ["solution", "solutions", "answer", "solved"];

pub(super) enum Line {
    /// Blank, a border, a code fence, a saved game's move, or a solution that is labelled so.
    Gap,
    Comment,
    /// `[Puzzle]` in a .sdk file, or one of the sections that hold a player's progress.
    Section {
        is_puzzle: bool,
    },
    /// The names of a table's columns.
    Header {
        has_solution: bool,
    },
    /// Words. They are fine above a grid; above a one-line puzzle only if they name it.
    Title {
        names_a_puzzle: bool,
    },
    /// Nine cells, if it is sound.
    Row(Result<String, Cause>),
    Puzzle(Result<Found, Cause>),
}

impl Line {
    /// `variant` is that of a puzzle that names none.
    pub(super) fn of(raw: &str, variant: Variant) -> Self {
        // Files that were joined end to end have byte order marks inside.
        let raw = raw.trim_start_matches('\u{feff}');
        let text = raw.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}');
        if text == "{" || text.starts_with("[{") {
            return Self::Puzzle(Err(Cause::JsonDocument));
        }
        let whole = |content: Result<Content, Cause>| {
            Self::Puzzle(content.map(|content| Found { content, is_lone_solution: false }))
        };
        if text.starts_with('{') {
            return whole(variants::of_json(text, variant));
        }
        if variant.size() != 9 {
            return match text.split('#').next().unwrap_or_default().trim() {
                "" => Self::Gap,
                cells => whole(variants::without_layout(variant, cells)),
            };
        }
        if let Some(error) = spreadsheet_error(text) {
            return Self::Puzzle(Err(Cause::SpreadsheetError(error.to_owned())));
        }
        // `#12` is a puzzle's number, and `# 12` is a comment.
        let is_numbered = |rest: &str| {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            (1..10).contains(&digits) && !rest[digits..].starts_with(is_cell)
        };
        let comment = text.strip_prefix('#').or(text.strip_prefix("//"));
        if comment.is_none_or(is_numbered)
            && let Some(found) = one_line::find(raw)
        {
            let is_full = found.as_ref().is_ok_and(|found| found.is_lone_solution);
            return if is_full && is_labelled_solution(text) {
                Self::Gap
            } else {
                Self::Puzzle(found)
            };
        }
        if comment.is_some() {
            return Self::Comment;
        }
        if let Some(cells) =
            cells::in_fields(raw, 9).filter(|row| !row.contains(char::is_alphabetic))
        {
            return Self::Row(row(cells));
        }
        match text.to_ascii_lowercase().as_str() {
            "[puzzle]" => Self::Section { is_puzzle: true },
            "[state]" | "[pencilmarks]" | "[solution]" => Self::Section { is_puzzle: false },
            lowered if is_border(text) || is_saved_move(lowered) => Self::Gap,
            fence if fence.starts_with("```") => Self::Gap,
            lowered => Self::words(lowered).unwrap_or_else(|| Self::cells(text)),
        }
    }

    /// One letter is a slip in a row, and two different ones are words.
    fn words(text: &str) -> Option<Self> {
        let uncommented = text.split('#').next().filter(|start| start.len() >= 9).unwrap_or(text);
        let mut letters = uncommented.chars().filter(|c| c.is_alphabetic());
        let has_words = letters.next().is_some_and(|first| letters.any(|other| other != first));
        let is_number =
            text.len() <= 5 && text.trim_end_matches(['.', ')', ':']).parse::<u16>().is_ok();
        let fields = || text.split(DELIMITERS).flat_map(|field| field.split('|')).map(unquote);
        let has = |names: &[&str]| fields().any(|field| names.contains(&field));
        let is_column_list =
            fields().count() >= 9 && fields().all(|one| one.starts_with(char::is_alphabetic));
        if has(&PUZZLE_COLUMNS) || is_column_list || text.starts_with("sep=") {
            return Some(Self::Header { has_solution: has(&SOLUTION_COLUMNS) });
        }
        let is_named =
            PUZZLE_COLUMNS.iter().any(|name| text.starts_with(name)) || text.ends_with(':');
        let names_a_puzzle = has_words && is_named && !text.contains(DELIMITERS);
        (has_words || is_number).then_some(Self::Title { names_a_puzzle })
    }

    fn cells(text: &str) -> Self {
        let text = text.split('#').next().unwrap_or_default();
        let groups: Vec<&str> = text.split(is_separator).filter(|one| !one.is_empty()).collect();
        let cells = groups.concat();
        let count = cells.chars().count();
        if groups.len() == 9 && count > 10 && cells.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
        {
            Self::Row(Err(Cause::PencilMarks))
        } else if count > 18 {
            Self::Puzzle(Err(cells::grid(&cells).err().unwrap_or(Cause::NoPuzzle)))
        } else {
            Self::Row(row(cells))
        }
    }
}

fn row(cells: String) -> Result<String, Cause> {
    match (cells.chars().find(|&c| !is_cell(c) && c != ' '), cells.len()) {
        (Some(stray), _) => Err(Cause::Character(stray)),
        (None, 9) => Ok(cells),
        (None, count) => Err(Cause::RowCells(count)),
    }
}

/// Nine dashes may be an empty row instead, which only the rows around them can tell.
fn is_border(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '_' | '*' | '~') || is_box_drawing(c);
    let could_be_row = text.chars().filter(|&c| is_cell(c)).count() == 9;
    let is_drawn = text.chars().all(|c| is_stroke(c) || is_separator(c) || c == '.');
    let is_dots = text.contains('.') && !text.contains(['-', '=', '~']);
    is_drawn && !is_dots && (!could_be_row || text.contains(['+', '=']) && !text.contains('.'))
}

/// The first field, if it only looks like a comment.
fn spreadsheet_error(text: &str) -> Option<&str> {
    const ERRORS: [&str; 7] = ["#VALUE!", "#N/A", "#NUM!", "#REF!", "#NAME?", "#DIV/0!", "#NULL!"];
    let first = text.split(DELIMITERS).next().filter(|first| first.starts_with('#'))?;
    let is_too_narrow =
        first.len() < text.len() && first.len() > 2 && first.bytes().all(|c| c == b'#');
    (ERRORS.contains(&first) || is_too_narrow).then(|| &first[..first.len().min(8)])
}

/// As in `Solution: 1398…`, below its puzzle.
fn is_labelled_solution(text: &str) -> bool {
    let label = text.split_once(':').map(|(label, _)| unquote(label).to_ascii_lowercase());
    label.is_some_and(|label| SOLUTION_COLUMNS.contains(&label.as_str()))
}

/// Simple Sudoku saves moves after the grid, as `I001` or `E450023`.
fn is_saved_move(text: &str) -> bool {
    let digits = text.strip_prefix(['i', 'e']).unwrap_or_default();
    (3..=6).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}
