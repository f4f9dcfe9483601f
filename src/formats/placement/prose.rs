//! Rows whose parts are not in cells of their own: `Carrier A1 H`, `Carrier: A1 to E1`, `CarrierA1,H`.

use super::super::words;
use super::entry::WrittenShip;
use super::table::Row;
use crate::engine::{Notation, Rules, ShipId, split_squares};
use crate::text::narrowed;

const LINKING_WORDS: [&str; 9] = ["at", "on", "from", "to", "through", "going", "facing", "size", "length"];
const LONGEST_ROW: usize = 200;

/// The text with a space for whatever only stands between two squares or around one.
fn spaced(text: &str) -> String {
    let characters: Vec<char> = text.replace("->", " ").replace("..", " ").chars().map(narrowed).collect();
    let is_digit = |index: usize| characters.get(index).is_some_and(char::is_ascii_digit);
    let space = |(index, &character): (usize, &char)| {
        let is_dash = matches!(character, '-' | '–' | '—' | '→');
        let ends_square = index > 0 && (is_digit(index - 1) || (index > 1 && is_digit(index - 2)));
        let starts_square =
            is_digit(index + 2) || (is_digit(index + 1) && !is_digit(index.saturating_sub(1)));
        if ":;,=/[]()\t".contains(character) || (is_dash && ends_square && starts_square) {
            ' '
        } else {
            character
        }
    };
    characters.iter().enumerate().map(space).collect()
}

fn is_linking(word: &str) -> bool {
    LINKING_WORDS.iter().any(|linking| word.eq_ignore_ascii_case(linking))
        || ["-", "–", "—", "*", "•"].contains(&word)
}

/// The squares in a cell, if it holds nothing else: `B7`, `A1-E1`, `A1 B1 C1`.
pub(super) fn squares_in(cell: &str) -> Option<Vec<String>> {
    if Notation::resembles_square(cell) {
        return Some(vec![cell.into()]);
    }
    let text = spaced(cell.get(..LONGEST_ROW).unwrap_or(cell));
    let words: Vec<&str> = text.split_whitespace().filter(|word| !is_linking(word)).collect();
    let squares = split_squares(&words.join(" "));
    (!squares.is_empty() && squares.iter().all(|word| Notation::resembles_square(word))).then_some(squares)
}

/// The entries of a list that gives only the ends or the squares of each ship, which its length then names.
pub(super) fn nameless_entries(rows: &[Row], rules: &Rules) -> Option<Vec<WrittenShip>> {
    // "A1 H 5" is more likely a square, a direction and a length than two squares.
    let is_unspaced = |squares: &Vec<String>| !squares.iter().any(|square| square.contains(' '));
    let squares_of = |row: &Row| squares_in(&row.filled().collect::<Vec<_>>().join(" ")).filter(is_unspaced);
    let is_title = |row: &&Row| squares_of(row).is_none() && entry(row, rules).is_none();
    let mut free: Vec<ShipId> = rules.ships().collect();
    let mut entries = Vec::new();
    for row in rows.iter().skip_while(is_title) {
        let squares = squares_of(row)?;
        let ends = [squares.first()?, squares.last()?];
        let ship = match ends.map(|end| rules.parse_square(end)) {
            [Err(error), _] | [_, Err(error)] => Err(error.to_string()),
            [Ok(start), Ok(end)] => {
                let length = 1 + start.row().abs_diff(end.row()).max(start.column().abs_diff(end.column()));
                let index = free.iter().position(|&ship| rules.ship_length(ship) == length);
                let too_many = || format!("no ship is left that can run from {} to {}", ends[0], ends[1]);
                index.map(|index| rules.ship_name(free.remove(index))).ok_or_else(too_many)
            }
        };
        let name = ship.clone().unwrap_or_default().into();
        entries.push(WrittenShip {
            line: row.line,
            name,
            squares,
            flaw: ship.err(),
            ..WrittenShip::default()
        });
    }
    // A duel file has two such lines, and a list of first squares gives no lengths.
    (entries.len() > 2 && entries.iter().any(|entry| entry.squares.len() > 1)).then_some(entries)
}

/// Reads a row word by word. `None` unless it has a square and something that is meant as a ship's name.
pub(super) fn entry(row: &Row, rules: &Rules) -> Option<WrittenShip> {
    let text = row.filled().collect::<Vec<_>>().join(" ");
    let text = spaced(Some(&text).filter(|text| text.len() <= LONGEST_ROW)?);
    let mut words: Vec<String> =
        text.split_whitespace().filter(|word| !is_linking(word)).map(String::from).collect();
    let is_list_number = |word: &String| word.strip_suffix('.').and_then(words::number).is_some();
    if words.first().is_some_and(is_list_number) {
        words.remove(0);
    }
    let mut entry =
        WrittenShip { line: row.line, name: take_name(&mut words, rules)?, ..WrittenShip::default() };
    if !words.iter().any(|word| Notation::resembles_square(word)) {
        words = split_squares(&words.join(" "));
    }
    let mut direction = Vec::new();
    for (index, word) in words.into_iter().enumerate() {
        match words::number(&word) {
            _ if Notation::resembles_square(&word) => entry.squares.push(word),
            Some(_) if index == 0 && words::ship(&format!("{} {word}", entry.name), rules).is_some() => {
                entry.name = format!("{} {word}", entry.name);
            }
            Some(_) => entry.sizes.push(word),
            None => direction.push(word),
        }
    }
    entry.directions.extend((!direction.is_empty()).then(|| direction.join(" ")));
    (!entry.squares.is_empty()).then_some(entry)
}

/// Removes the longest run of words that names a ship, or else the first word if that is nothing else.
fn take_name(words: &mut Vec<String>, rules: &Rules) -> Option<String> {
    let runs = (1..=words.len().min(4))
        .rev()
        .flat_map(|length| (0..=words.len() - length).map(move |at| at..at + length));
    let is_name = |run: &[String]| {
        let name = run.join(" ");
        words::exact_ship(&name, rules).is_some()
            || (!name.contains(|c: char| c.is_ascii_digit())
                && run.iter().all(|it| it.len() > 1)
                && words::ship(&name, rules).is_some())
            || (run.len() == 1 && words::ship(&name, rules).is_some())
    };
    let is_word = |word: &&String| {
        word.chars().filter(|c| c.is_alphabetic()).count() > 2 && words::heading(word).is_none()
    };
    let run = runs
        .into_iter()
        .find(|run| is_name(&words[run.clone()]))
        .or(words.first().filter(is_word).map(|_| 0..1))?;
    Some(words.drain(run).collect::<Vec<_>>().join(" "))
}

/// The entry of a row in which two parts have run together, with the row as it should be for its flaw.
pub(super) fn missing_separator(row: &Row, rules: &Rules) -> Option<WrittenShip> {
    let text: String =
        row.filled().flat_map(str::chars).filter(|c| c.is_alphanumeric()).take(LONGEST_ROW).collect();
    let split_at = |index: usize| {
        let (name, rest) = text.split_at_checked(index)?;
        let digits = rest.get(1..)?.bytes().take_while(u8::is_ascii_digit).count();
        let (square, direction) = rest.split_at_checked(1 + digits)?;
        let is_row = rules.parse_square(square).is_ok()
            && (direction.is_empty() || words::heading(direction).is_some());
        let name = rules.ship_name(words::ship(name, rules).filter(|_| is_row)?);
        let is_apart =
            |part: &str| part.is_empty() || row.filled().any(|cell| cell.eq_ignore_ascii_case(part));
        let mended = [name, square, direction].join(",");
        let flaw = format!("a comma is missing; write {}", mended.trim_end_matches(','));
        (!is_apart(square) || !is_apart(direction)).then(|| WrittenShip {
            line: row.line,
            name: name.into(),
            flaw: Some(flaw),
            ..WrittenShip::default()
        })
    };
    (1..text.len()).rev().find_map(split_at)
}
