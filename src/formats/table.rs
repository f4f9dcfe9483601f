//! Splits text into rows of cells, each row with the line that an editor shows for it.
//!
//! The csv crate gets one row at a time, because its own line numbers skip blank lines and it lets an
//! unclosed quote swallow the rest of the file.

use std::io::{Cursor, SeekFrom};

use super::decode::is_separator_hint;
use crate::engine::Notation;

const SEPARATORS: [u8; 4] = *b",;\t|";
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
/// A quoted cell, such as a note, may run over this many lines.
const LONGEST_CELL: usize = 8;
const MOST_CELLS: usize = 32;
/// Even a file full of mistakes has said all that it can by this row.
pub(super) const MOST_ROWS: usize = 400;

pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    pub has_unclosed_quote: bool,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// The rows that hold something, split at the separator that makes most sense of them.
pub(super) fn rows(text: &str) -> Vec<Row> {
    let sense = |rows: &Vec<Row>| {
        let split = rows.iter().filter(|row| row.cells.len() > 1);
        (split.clone().filter(|row| row.filled().any(Notation::resembles_square)).count(), split.count())
    };
    SEPARATORS
        .into_iter()
        .rev()
        .map(|separator| rows_at(text, separator))
        .max_by_key(sense)
        .unwrap_or_default()
}

fn rows_at(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(Vec::new()));
    let mut split = |row: &str| -> Vec<String> {
        *reader.get_mut() = Cursor::new(row.into());
        let mut record = csv::StringRecord::new();
        let read = reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_record(&mut record));
        read.map(|_| record.iter().take(MOST_CELLS).map(tidy).collect()).unwrap_or_default()
    };
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !is_comment(line) && !is_separator_hint(line));
    let mut rows = Vec::new();
    while let Some((first, line)) = lines.next().filter(|_| rows.len() <= MOST_ROWS) {
        let mut whole = first
            .trim_matches(' ')
            .replace(&format!("{} \"", separator as char), &format!("{}\"", separator as char));
        let mut has_unclosed_quote = ends_inside_quotes(&whole, separator);
        if has_unclosed_quote {
            let closing =
                lines.clone().take(LONGEST_CELL).position(|(next, _)| next.matches('"').count() % 2 == 1);
            let continued = lines.clone().take(closing.map_or(0, |index| index + 1)).map(|(next, _)| next);
            if closing.is_some() && !continued.clone().any(|next| next.starts_with('"') && next.len() > 1) {
                continued.for_each(|next| whole.extend([" ", next]));
                closing.and_then(|index| lines.nth(index));
                has_unclosed_quote = false;
            } else {
                whole = whole.replace('"', "");
            }
        }
        let mut cells = split(&whole);
        // A spreadsheet that took each whole line for one cell saves it in quotes.
        if let [only] = cells.as_slice() {
            cells = split(only);
        }
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(Row { line, cells, has_unclosed_quote });
        }
    }
    rows
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '"', ',', ';']);
    line.starts_with('#') || line.starts_with("//")
}

/// A quote only counts at the start of a cell: elsewhere, as in `5" gun`, it is an ordinary character.
fn ends_inside_quotes(line: &str, separator: u8) -> bool {
    let (mut inside, mut may_open) = (false, true);
    for byte in line.bytes() {
        let toggles = byte == b'"' && (inside || may_open);
        inside ^= toggles;
        may_open = toggles || byte == separator;
    }
    inside
}

fn tidy(cell: &str) -> String {
    let comment = cell.find("//").into_iter().chain(cell.find(" # ")).min();
    cell[..comment.unwrap_or(cell.len())].trim().trim_matches(QUOTES).trim().into()
}
