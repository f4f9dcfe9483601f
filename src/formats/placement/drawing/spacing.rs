//! The ways in which a line of a drawing can come apart into marks, each with its distance from the left.

use super::super::table::{QUOTES, SEPARATORS};
use super::page::{Line, Page};

const WALLS: [char; 7] = ['|', '[', ']', '{', '}', '(', ')'];

/// A way to split a line into marks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    Separated(char),
    Words,
    /// As on a screen, where editors differ on the width of a tab and of what is not ASCII.
    Columns {
        tab: usize,
        wide: usize,
    },
}

/// A line of a drawing, split into marks that each have a place.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: &'a Line,
    pub marks: Vec<(usize, String)>,
    /// Where the room for its squares starts and ends, within its labels and its walls.
    pub start: usize,
    pub end: usize,
    /// If the room exceeds the board by one of these, its first place is a gap or outside a wall.
    pub spare: &'static [usize],
}

impl Spacing {
    pub(super) const BARS: Self = Self::Separated('|');

    /// Those that make a difference on this page.
    pub(super) fn all(page: &Page) -> Vec<Self> {
        let lines = page.lines.iter().chain(page.across.iter().map(|(_, line)| line));
        let text: String = lines.map(|line| line.text.as_str()).collect();
        let separators = SEPARATORS.into_iter().map(char::from).filter(|&it| text.contains(it));
        let mut all: Vec<Self> = separators.map(Self::Separated).chain([Self::Words]).collect();
        for tab in [8, 4].into_iter().filter(|&tab| tab == 8 || text.contains('\t')) {
            all.extend((1..=if text.is_ascii() { 1 } else { 2 }).map(|wide| Self::Columns { tab, wide }));
        }
        all
    }

    fn after(self, place: usize, character: char) -> usize {
        match self {
            Self::Separated(separator) => place + usize::from(character == separator),
            Self::Words => place + usize::from(self.is_blank(character)),
            Self::Columns { tab, .. } if character == '\t' => (place + 1).next_multiple_of(tab),
            Self::Columns { wide, .. } => place + if character.is_ascii() { 1 } else { wide },
        }
    }

    fn is_blank(self, character: char) -> bool {
        let is_around_cell =
            matches!(self, Self::Separated(it) if it == character || QUOTES.contains(&character));
        is_around_cell || character.is_whitespace() || WALLS.contains(&character)
    }

    /// The place of the character at this byte.
    pub(super) fn place(self, line: &Line, byte: usize) -> usize {
        line.text[..byte].chars().fold(0, |place, character| self.after(place, character))
    }

    pub(super) fn row(self, line: &Line) -> Row<'_> {
        let content = line.content();
        let mut marks: Vec<(usize, String)> = Vec::new();
        let start = self.place(line, line.inside.start);
        let mut place = start;
        for character in content.chars() {
            match marks.last_mut() {
                _ if self.is_blank(character) => {}
                Some((last, mark)) if *last == place => mark.push(character),
                _ => marks.push((place, character.into())),
            }
            place = self.after(place, character);
        }
        let is_labelled = line.inside.start > 0;
        if let Self::Separated(_) = self {
            let spare: &[usize] = match self {
                Self::BARS if content.starts_with('|') || (is_labelled && content.starts_with(" |")) => {
                    &[1, 2]
                }
                Self::BARS => &[2],
                _ => &[],
            };
            return Row { line, marks, start, end: place + 1, spare };
        }
        let left = content.trim_start().strip_prefix(WALLS).map(|rest| line.inside.end - rest.len());
        let right = content.trim_end().strip_suffix(WALLS).map(|rest| line.inside.start + rest.len());
        let spare: &[usize] = match (left, right) {
            (Some(_), Some(_)) => &[2],
            (None, _) if is_labelled && line.inside.end == line.text.len() => &[1],
            _ => &[],
        };
        let start = left.map_or(start, |byte| self.place(line, byte));
        Row { line, marks, start, end: right.map_or(place, |byte| self.place(line, byte)), spare }
    }
}
