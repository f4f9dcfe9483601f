//! How squares are written.

use serde::{Deserialize, Serialize};

use super::Square;
use crate::text::quoted;

/// What the letter of a square names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Notation {
    /// `B3` is column 2, row 3.
    #[default]
    Column,
    /// `f1` is row 6, column 1.
    Row,
}

/// Why some text does not name a square of the board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SquareError {
    /// It is not a letter followed by a number.
    #[error("{} is not a square; write a letter and then a number, such as {example}", quoted(text))]
    #[non_exhaustive]
    Malformed {
        /// The text as given.
        text: String,
        /// A square that the board has.
        example: String,
    },
    /// The board has no such letter or number.
    #[error("{} is off the board, which runs from {first} to {last}", quoted(text))]
    #[non_exhaustive]
    OffBoard {
        /// The text as given.
        text: String,
        /// The top left square.
        first: String,
        /// The bottom right square.
        last: String,
    },
}

impl Notation {
    pub(crate) fn parse(self, text: &str, size: u8) -> Result<Square, SquareError> {
        let text = text.trim();
        let diagonal = |index| self.spell(index, index);
        let Some((letter, number)) = letter_and_number(text) else {
            return Err(SquareError::Malformed { text: text.into(), example: self.example(size) });
        };
        let number = number.parse::<u8>().ok().and_then(|number| number.checked_sub(1));
        let square = number.filter(|&number| number < size && letter < size).and_then(|number| match self {
            Self::Column => Square::new(number, letter),
            Self::Row => Square::new(letter, number),
        });
        square.ok_or_else(|| SquareError::OffBoard {
            text: text.into(),
            first: diagonal(0),
            last: diagonal(size - 1),
        })
    }

    pub(super) fn example(self, size: u8) -> String {
        self.spell(1.min(size - 1), 2.min(size - 1))
    }

    /// Whether `text` has the form of a square, on the board or not.
    pub(crate) fn resembles_square(text: &str) -> bool {
        letter_and_number(text.trim()).is_some()
    }

    pub(crate) fn name(self, square: Square) -> String {
        match self {
            Self::Column => self.spell(square.column(), square.row()),
            Self::Row => self.spell(square.row(), square.column()),
        }
    }

    pub(crate) fn column_label(self, column: u8) -> String {
        match self {
            Self::Column => self.letter(column).into(),
            Self::Row => (column + 1).to_string(),
        }
    }

    pub(crate) fn row_label(self, row: u8) -> String {
        match self {
            Self::Column => (row + 1).to_string(),
            Self::Row => self.letter(row).into(),
        }
    }

    fn spell(self, letter: u8, number: u8) -> String {
        format!("{}{}", self.letter(letter), number + 1)
    }

    pub(crate) fn letter(self, index: u8) -> char {
        char::from(index + if self == Self::Column { b'A' } else { b'a' })
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, '-' | '\u{2010}'..='\u{2014}')
}

fn letter_and_number(text: &str) -> Option<(u8, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let number = text[1..].trim_start_matches(is_gap);
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| (letter.to_ascii_lowercase() - b'a', number))
}

/// Splits a list of squares, keeping a letter with a number that stands apart from it (`b 7`).
pub(crate) fn split_squares(text: &str) -> Vec<String> {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    let mut squares: Vec<String> = Vec::new();
    for word in text.split(separates).filter(|word| !word.is_empty()) {
        let lacks_number = |last: &str| last.len() < 6 && last.trim_end_matches(is_gap).len() == 1;
        match squares.last_mut() {
            Some(last) if lacks_number(last) && !word.starts_with(char::is_alphabetic) => {
                last.extend([" ", word]);
            }
            _ => squares.push(word.into()),
        }
    }
    squares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loose_spellings_name_the_same_square() {
        for text in ["B7", "b7", "B 7", "b-7", "B07", " b - 7 ", "B\u{a0}7"] {
            assert_eq!(Notation::Column.parse(text, 10).ok(), Square::new(6, 1), "{text}");
        }
    }

    #[test]
    fn the_letter_names_the_row_in_a_duel() {
        assert_eq!(Notation::Row.parse("f1", 6).ok(), Square::new(5, 0));
    }

    #[test]
    fn a_bad_square_says_what_would_be_right() {
        let error = |text| Notation::Column.parse(text, 10).unwrap_err().to_string();
        for text in ["K1", "A0", "A11", "A99999999999"] {
            assert_eq!(error(text), format!("\"{text}\" is off the board, which runs from A1 to J10"));
        }
        for text in ["", "7B", "é7", "B", "B7x", "B1 0"] {
            assert!(error(text).contains("such as B3"), "{text}");
        }
    }

    #[test]
    fn lists_keep_letters_with_their_numbers() {
        assert_eq!(split_squares("a1, b 2;c - 3\t\"d4\" e f5"), ["a1", "b 2", "c - 3", "d4", "e", "f5"]);
    }
}
