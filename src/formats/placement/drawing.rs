//! Finds a drawn board in a file: its marks, whatever their separators, frame and labels.

use super::table::{QUOTES, SEPARATORS, is_rule};
use crate::engine::{Board, BySquare, MAX_SIZE, Notation, Rules};

/// No drawing has more, even with a title, a frame and a key.
const MOST_LINES: usize = 120;
const LONGEST_LINE: usize = 400;

/// Stands for a line that is no part of the text to read, so that the others keep their numbers.
pub(super) const LEFT_OUT: &str = "//";

/// The mark on each square, and the line that it is on. A blank is an empty mark.
#[derive(Clone, PartialEq)]
pub(super) struct Drawing {
    pub marks: BySquare<String>,
    pub lines: BySquare<usize>,
}

/// How a line comes apart into squares.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    Separated(char),
    Words,
    /// One character to a square, with this many spaces after each.
    Fixed(usize),
}

#[derive(Clone)]
struct Line {
    number: usize,
    cells: Vec<String>,
    is_prose: bool,
}

/// The label for an index.
type Spelling = fn(u8) -> String;

/// A run of labels: whether they are letters, and the index that each stands for.
struct Labels {
    are_letters: bool,
    indexes: Vec<u8>,
}

fn spacings() -> impl Iterator<Item = Spacing> {
    let separated = SEPARATORS.into_iter().map(|separator| Spacing::Separated(separator.into()));
    separated.chain([Spacing::Words, Spacing::Fixed(0), Spacing::Fixed(1), Spacing::Fixed(2)])
}

/// The lines of the text, with the frame and the brackets of a list or of boxes turned into plain separators.
fn unframed(text: &str) -> Vec<(String, usize)> {
    let plain = |line: &str| {
        let line = line.replace("][", "|").replace("] [", "|").replace(['│', '┃', '║'], "|");
        let is_list = line.trim_start().starts_with(['[', '{', '(']);
        let line = if is_list { line.trim().trim_end_matches([',', ';']) } else { &line };
        line.replace(['[', ']', '{', '}', '(', ')'], if line.contains('|') { "|" } else { "" })
            .trim_end()
            .to_owned()
    };
    // A line of hyphens alone is water if the other lines have hyphens too.
    let has_hyphen_water =
        text.lines().any(|line| line.matches('-').count() > 2 && !is_rule(line) && !is_prose(line));
    let is_frame = |line: &str| {
        is_rule(line) && (!has_hyphen_water || line.contains(['+', '─', '═', '=']) || line.contains("|--"))
    };
    let lines = text
        .lines()
        .zip(1..)
        .filter(|(line, _)| *line != LEFT_OUT)
        .take(MOST_LINES)
        .filter(|(line, _)| !is_frame(line) && line.len() <= LONGEST_LINE);
    lines.map(|(line, number)| (plain(line), number)).collect()
}

/// Whether a line has a word in it, as a title or a key does.
fn is_prose(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|word| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.dedup();
        letters.len() > 2 && letters.len() + 2 >= word.chars().count()
    })
}

impl Spacing {
    fn cells(self, line: &str) -> Option<Vec<String>> {
        let tidy = |cell: &str| cell.trim().trim_matches(QUOTES).trim().to_owned();
        // A bar that is not the separator is a frame, and parts a label from its row.
        let (label, rest) = match line.split_once('|').filter(|_| self != Self::Separated('|')) {
            Some((label, rest)) if label.trim().len() <= 2 && rest.matches('|').count() <= 1 => {
                (label.trim(), rest.trim_end_matches('|'))
            }
            _ => ("", line),
        };
        let cells: Vec<String> = match self {
            Self::Separated('|') => rest
                .trim()
                .strip_prefix('|')
                .unwrap_or(rest)
                .trim_end_matches('|')
                .split('|')
                .map(tidy)
                .collect(),
            Self::Separated(separator) => rest.split(separator).map(tidy).collect(),
            Self::Words => rest.split_whitespace().map(String::from).collect(),
            Self::Fixed(gap) => {
                let characters: Vec<char> = rest.chars().filter(|&c| c != '\u{fe0f}').collect();
                let is_spaced = characters.chunks(gap + 1).all(|cell| cell[1..].iter().all(|&c| c == ' '));
                is_spaced.then(|| {
                    characters.chunks(gap + 1).map(|cell| cell[0].to_string().trim().into()).collect()
                })?
            }
        };
        Some((!label.is_empty()).then(|| label.into()).into_iter().chain(cells).collect())
    }
}

impl Labels {
    /// Letters from A, or numbers from 0 or 1, in order or in reverse.
    fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let cells: Vec<String> =
            cells.map(|cell| cell.trim_end_matches(['.', ':', ')']).to_ascii_uppercase()).collect();
        let count = u8::try_from(cells.len()).ok().filter(|count| (2..=MAX_SIZE).contains(count))?;
        let spellings: [(bool, Spelling); 5] = [
            (true, |index| char::from(b'A' + index).into()),
            (false, |index| (index + 1).to_string()),
            (false, |index| format!("{:02}", index + 1)),
            (false, |index| index.to_string()),
            (false, |index| ((index + 1) % 10).to_string()),
        ];
        for (are_letters, spell) in spellings {
            for indexes in [(0..count).collect::<Vec<u8>>(), (0..count).rev().collect()] {
                if indexes.iter().map(|&index| spell(index)).eq(cells.iter().cloned()) {
                    return Some(Self { are_letters, indexes });
                }
            }
        }
        None
    }

    /// The labels of the columns, if that is all that a line holds.
    fn across(line: &str) -> Option<Self> {
        let words: Vec<&str> =
            line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [packed] if packed.len() > 2 => Self::of(packed.split("").filter(|it| !it.is_empty())),
            _ if words.len() > 2 => {
                Self::of(words.iter().copied()).or_else(|| Self::of(words[1..].iter().copied()))
            }
            _ => None,
        }
    }

    /// Finds `count` lines that each start with the next label, and returns them without it.
    fn down(lines: &[(String, usize)], count: usize) -> Option<(Self, Vec<(String, usize)>)> {
        fn split(line: &str) -> (&str, &str) {
            let line = line.trim_start_matches([' ', '|', '"']);
            let digits = line.bytes().take_while(u8::is_ascii_digit).count();
            line.split_at(if digits > 0 { digits } else { line.chars().next().map_or(0, char::len_utf8) })
        }
        let lines: Vec<&(String, usize)> = lines.iter().filter(|(line, _)| !line.is_empty()).collect();
        lines.windows(count).find_map(|rows| {
            let labels = Self::of(rows.iter().map(|(line, _)| split(line).0))?;
            Some((labels, rows.iter().map(|(line, number)| (split(line).1.to_owned(), *number)).collect()))
        })
    }
}

/// Every way to see a whole board in the text. Which of them shows a fleet is for the caller to find out.
pub(super) fn drawings(text: &str, rules: &Rules) -> Vec<Drawing> {
    let mut lines = unframed(text);
    let across = lines.iter().find_map(|(line, _)| Labels::across(line));
    lines.retain(|(line, _)| Labels::across(line).is_none());
    // Labels name the squares, so a drawing with its letters down the other side is turned over to match.
    let letters_run_down = rules.notation() == Notation::Row;
    let mut drawings = Vec::new();
    for is_turned in [false, true] {
        let board = rules.board();
        let (width, height) =
            if is_turned { (board.height(), board.width()) } else { (board.width(), board.height()) };
        let (down, rows) = Labels::down(&lines, height.into())
            .map_or((None, lines.clone()), |(labels, rows)| (Some(labels), rows));
        let has_letters_down =
            down.as_ref().map(|down| down.are_letters && across.as_ref().is_none_or(|it| !it.are_letters));
        let has_letters_across = across.as_ref().is_some_and(|it| it.are_letters)
            && down.as_ref().is_none_or(|it| !it.are_letters);
        let should_turn = if letters_run_down { has_letters_across } else { has_letters_down == Some(true) };
        if is_turned != should_turn {
            continue;
        }
        let frame = Frame {
            board,
            is_turned,
            width: width.into(),
            height: height.into(),
            across: across.as_ref(),
            down,
        };
        for drawing in spacings().filter_map(|spacing| frame.read(&rows, spacing)) {
            if !drawings.contains(&drawing) {
                drawings.push(drawing);
            }
        }
    }
    drawings
}

/// The shape and the labels that a drawing is expected to have.
struct Frame<'a> {
    board: Board,
    is_turned: bool,
    width: usize,
    height: usize,
    across: Option<&'a Labels>,
    down: Option<Labels>,
}

impl Frame<'_> {
    fn read(&self, rows: &[(String, usize)], spacing: Spacing) -> Option<Drawing> {
        let line = |(text, number): &(String, usize)| {
            let text = if self.down.is_some() { after_label(text, spacing)? } else { text };
            Some(Line { number: *number, cells: spacing.cells(text)?, is_prose: is_prose(text) })
        };
        let unreadable = |(_, number): &(String, usize)| Line {
            number: *number,
            cells: vec![String::new(); 99],
            is_prose: true,
        };
        let lines: Vec<Line> = rows.iter().map(|row| line(row).unwrap_or_else(|| unreadable(row))).collect();
        let rows = self.full_rows(&lines).or_else(|| self.rows_with_blanks(&lines, spacing))?;
        let mut drawing = Drawing { marks: BySquare::default(), lines: BySquare::default() };
        for (line, row) in rows.iter().zip(0..) {
            let row = self.down.as_ref().map_or(row, |labels| labels.indexes[usize::from(row)]);
            for (cell, column) in line.cells.iter().zip(0..self.width as u8) {
                let column = self
                    .across
                    .and_then(|labels| labels.indexes.get(usize::from(column)).copied())
                    .unwrap_or(column);
                let square = if self.is_turned {
                    self.board.square(column, row)
                } else {
                    self.board.square(row, column)
                }?;
                (drawing.marks[square], drawing.lines[square]) = (cell.clone(), line.number);
            }
        }
        Some(drawing)
    }

    /// The rows of a drawing that has a mark on every square, between any title and any key.
    fn full_rows(&self, lines: &[Line]) -> Option<Vec<Line>> {
        let full = |line: &Line| {
            let cells: Vec<String> = line.cells.iter().filter(|cell| !cell.is_empty()).cloned().collect();
            (cells.len() == self.width).then_some(Line { cells, ..*line })
        };
        let mut rows: Vec<Line> = lines.iter().filter_map(full).collect();
        if rows.len() > self.height {
            rows.retain(|row| !row.is_prose);
        }
        (rows.len() == self.height).then_some(rows)
    }

    /// The rows of a drawing whose water is blank, so that its lines may be short and its last ones missing.
    fn rows_with_blanks(&self, mut lines: &[Line], spacing: Spacing) -> Option<Vec<Line>> {
        let used =
            |line: &Line| line.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let is_text =
            |line: &Line| line.is_prose && (line.cells.len() == 1 || matches!(spacing, Spacing::Fixed(_)));
        if self.down.is_none() {
            let end = lines.iter().rposition(|line| used(line) > 0 && !is_text(line))?;
            let title = lines.iter().take_while(|line| is_text(line)).count();
            lines = lines.get(title..=end)?;
            // A blank line under a title may be a row of water or may not.
            let is_unclear = title > 0 && lines[0].cells.len() <= 1 && used(&lines[0]) == 0;
            if is_unclear {
                lines = lines
                    .get(lines.len().checked_sub(self.height)?..)
                    .filter(|rows| rows.len() + 1 == lines.len())?;
            }
        }
        let fits = lines.len() <= self.height
            && lines.iter().all(|line| used(line) <= self.width && line.cells.len() < 99);
        (fits && spacing != Spacing::Words).then(|| lines.to_vec())
    }
}

/// What follows a row's label and the one separator after it.
fn after_label(rest: &str, spacing: Spacing) -> Option<&str> {
    let rest = rest.strip_prefix([':', ')', '"']).unwrap_or(rest);
    match spacing {
        _ if rest.is_empty() => Some(rest),
        Spacing::Separated(separator) => {
            let rest = rest.trim_start_matches(' ');
            if separator == '|' { Some(rest) } else { rest.strip_prefix(separator).or(Some(rest)) }
        }
        Spacing::Words => Some(rest),
        Spacing::Fixed(_) if rest.trim_start().starts_with('|') => Some(rest.trim_start()),
        Spacing::Fixed(_) => Some(rest.strip_prefix(' ').unwrap_or(rest)),
    }
}

/// The shape of what looks like a drawing of any size: its rows, and how many squares each has.
pub(super) fn outline(text: &str) -> Option<Vec<(usize, usize)>> {
    let mut lines = unframed(text);
    lines.retain(|(line, _)| !line.is_empty() && Labels::across(line).is_none());
    let labelled = (3..=usize::from(MAX_SIZE)).rev().find_map(|count| Labels::down(&lines, count));
    let lines = labelled.map_or(lines, |(_, rows)| rows);
    let outline_by = |spacing: Spacing| {
        let marks = |line: &str| {
            Some(spacing.cells(line)?.into_iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>())
        };
        let rows: Vec<(usize, Vec<String>)> =
            lines.iter().filter_map(|(line, number)| Some((*number, marks(line)?))).collect();
        let all = rows.iter().flat_map(|(_, cells)| cells);
        let commonest =
            all.clone().take(100).max_by_key(|mark| all.clone().filter(|other| other == mark).count())?;
        let watery = rows.iter().filter(|(_, cells)| {
            cells.len() >= 4 && 3 * cells.iter().filter(|it| *it == commonest).count() > cells.len()
        });
        let shape: Vec<(usize, usize)> =
            watery.clone().map(|(number, cells)| (*number, cells.len())).collect();
        let (first, last) = (shape.first()?.0, shape.last()?.0);
        let between = rows.iter().filter(|(number, _)| (first..=last).contains(number));
        (shape.len() >= 4 && 2 * shape.len() > rows.len())
            .then(|| between.map(|(number, cells)| (*number, cells.len())).collect())
    };
    spacings().find_map(outline_by)
}
