//! A square being typed.

use crate::engine::{Rules, Square, SquareError};

const LONGEST: usize = 5;

/// It keeps a bad square as typed, so that Enter can refuse it instead of acting on the old cursor.
#[derive(Default)]
pub(in crate::tui) struct SquareEntry(String);

impl SquareEntry {
    pub(in crate::tui) fn text(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|text| !text.is_empty())
    }

    pub(in crate::tui) fn lacks_number(&self) -> bool {
        self.text().is_some_and(|text| !text.contains(|c: char| c.is_ascii_digit()))
    }

    /// A letter always starts a new square.
    pub(in crate::tui) fn push(&mut self, typed: char) {
        if typed.is_alphabetic() {
            self.0.clear();
        }
        if self.0.len() < LONGEST && !typed.is_whitespace() && !typed.is_control() {
            self.0.push(typed);
        }
    }

    pub(in crate::tui) fn paste(&mut self, text: &str) {
        self.0 = text.trim().chars().take_while(|c| !c.is_control()).take(LONGEST).collect();
    }

    pub(in crate::tui) fn erase(&mut self) {
        self.0.pop();
    }

    /// Where the cursor goes from `cursor`: to the square, or for a lone letter, to its column or row.
    pub(in crate::tui) fn pointed_at(&self, cursor: Square, rules: &Rules) -> Square {
        let with_cursors_number = || format!("{}{}", self.0, &rules.square_name(cursor)[1..]);
        let text = if self.lacks_number() { with_cursors_number() } else { self.0.clone() };
        rules.parse_square(&text).unwrap_or(cursor)
    }

    /// Empties the entry, and gives what it named if anything was typed.
    pub(in crate::tui) fn take(&mut self, rules: &Rules) -> Option<Result<Square, SquareError>> {
        let text = std::mem::take(&mut self.0);
        (!text.is_empty()).then(|| rules.parse_square(&text))
    }
}
