//! Puts the marks of a drawing on the board.
//!
//! Each axis is settled by its labels, or else by having room for exactly the board, or else by ships that
//! leave it no room to slide.

use std::collections::HashMap;
use std::ops::Range;

use super::page::{Labels, Page, Role, is_prose};
use super::spacing::{Row, Spacing};
use crate::engine::{BySquare, Notation, Rules};
use crate::formats::{Problems, words};
use crate::text::{counted, quoted};

const WIDEST_SQUARE: usize = 4;

/// The mark on each square, and the line that it is on. A blank is an empty mark.
pub(super) struct Drawing {
    pub marks: BySquare<String>,
    pub lines: BySquare<usize>,
    pub footing: Footing,
}

/// What says where the marks are on the board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    Exact,
    /// The ships cannot slide, though another spacing may put them elsewhere.
    Wedged,
    Loose,
}

/// A page under one spacing, and the shape that its drawing must have.
pub(super) struct Grid<'a> {
    page: &'a Page,
    rules: &'a Rules,
    spacing: Spacing,
    rows: Vec<Row<'a>>,
    /// For each row, whether it is a title or a key.
    is_text: Vec<bool>,
    is_turned: bool,
    width: usize,
    height: usize,
}

/// The places on a line that each column takes.
type Columns = (Vec<Range<usize>>, Footing);

impl<'a> Grid<'a> {
    pub(super) fn new(page: &'a Page, spacing: Spacing, rules: &'a Rules) -> Self {
        let across = page.across.as_ref().map(|(labels, _)| labels.are_letters);
        let down = page.down.as_ref().map(|labels| labels.are_letters);
        // Labels name the squares, so a drawing with its letters on the other side is turned over to match.
        let is_turned =
            across != down && Some(true) == if rules.notation() == Notation::Row { across } else { down };
        let mut sides = [rules.width(), rules.height()].map(usize::from);
        sides.rotate_left(is_turned.into());
        let [width, height] = sides;
        let rows: Vec<Row> = page.lines.iter().map(|line| spacing.row(line)).collect();
        let is_text = titles_and_keys(&rows, rules);
        Self { page, rules, spacing, rows, is_text, is_turned, width, height }
    }

    /// Every way to see a board here, or why a way fails. Which shows a fleet is for the caller to find out.
    pub(super) fn drawings(&self) -> Vec<Result<Drawing, Problems>> {
        let across = self.page.across.as_ref().map(|(labels, _)| labels);
        for (labels, wanted, noun) in
            [(across, self.width, "column"), (self.page.down.as_ref(), self.height, "row")]
        {
            if let Some(count) = labels.map(|it| it.indexes.len()).filter(|&count| count != wanted) {
                let name = self.rules.name();
                let board = self.rules.board();
                let found = counted(count, noun);
                let message =
                    format!("the drawing has labels for {found}, and {name} wants a board of {board}");
                return vec![Err(Problems::single(None, message))];
            }
        }
        if let Some(rows) = self.full_rows() {
            return vec![self.drawing(&rows, &(evenly(0, 1, self.width), Footing::Exact))];
        }
        let has_inner_bars = self.rows.iter().any(|row| row.line.content().matches('|').count() > 2);
        let is_by_column = matches!(self.spacing, Spacing::Columns { .. });
        let can_be_blank = self.spacing != Spacing::Words && !(is_by_column && has_inner_bars);
        let Some((rows, is_fixed)) = self.rows_with_blanks().filter(|_| can_be_blank) else {
            return Vec::new();
        };
        let mut drawings = Vec::new();
        for rows in [Some(rows.clone()), self.closed_up(rows).filter(|_| is_by_column)].into_iter().flatten()
        {
            for (places, footing) in
                self.under_labels(&rows).map_or_else(|| self.unlabelled(&rows), |it| vec![it])
            {
                drawings
                    .push(self.drawing(&rows, &(places, if is_fixed { footing } else { Footing::Loose })));
            }
        }
        drawings
    }

    /// The rows that hold marks, without titles, keys, labels or frame.
    pub(super) fn marked_rows(&self) -> impl DoubleEndedIterator<Item = (usize, &Row<'a>)> + Clone {
        let rows = self.rows.iter().enumerate();
        rows.filter(|&(at, row)| row.line.role == Role::Marks && !self.is_text[at] && !row.marks.is_empty())
    }

    /// The rows of a drawing that has a mark on every square, which are placed by counting.
    fn full_rows(&self) -> Option<Vec<Row<'a>>> {
        let is_full = |row: &Row| row.line.role == Role::Marks && row.marks.len() == self.width;
        let mut full: Vec<(usize, &Row)> = self.rows.iter().enumerate().filter(|it| is_full(it.1)).collect();
        if full.len() > self.height {
            let water = commonest(full.iter().flat_map(|(_, row)| &row.marks).map(|(_, mark)| mark))?;
            full.retain(|&(at, row)| !self.is_text[at] && row.marks.iter().any(|(_, mark)| mark == water));
        }
        let between = full.first()?.0..full.last()?.0;
        let is_whole = self.marked_rows().all(|(at, row)| is_full(row) || !between.contains(&at));
        let counted = |&(_, row): &(usize, &Row<'a>)| Row {
            marks: row.marks.iter().map(|(_, mark)| mark.clone()).enumerate().collect(),
            ..*row
        };
        (is_whole && full.len() == self.height).then(|| full.iter().map(counted).collect())
    }

    /// The rows of a drawing whose water is blank, and whether anything shows that the first is row 1.
    fn rows_with_blanks(&self) -> Option<(Vec<Row<'a>>, bool)> {
        if self.page.down.is_some() {
            return Some((self.rows.clone(), true));
        }
        let (first, model) = self.marked_rows().next()?;
        let (last, _) = self.marked_rows().next_back()?;
        let is_bound = |&at: &usize| self.is_text[at] || self.rows[at].line.role == Role::Labels;
        let top = (0..first).rfind(is_bound).map_or(0, |at| at + 1);
        let bottom = (last..self.rows.len()).find(is_bound).unwrap_or(self.rows.len());
        let is_frame = |&at: &usize| self.rows[at].line.role == Role::Frame;
        let within = |range: Range<usize>| range.filter(|at| !is_frame(at)).collect::<Vec<usize>>();
        let all = within(top..bottom);
        let as_long = all.iter().copied().filter(|&at| self.rows[at].end == model.end).collect();
        let framed = (top..first).find(is_frame).zip((last..bottom).rfind(is_frame));
        // Empty lines above may be a margin, with as many trimmed below, unless labels or empty lines are left.
        let has_gap_under_title = top > 0 && all[0] < first;
        let is_untrimmed = self.page.across.is_some() || (all.last() > Some(&last) && !has_gap_under_title);
        let untrimmed = is_untrimmed.then(|| all.clone());
        let is_board = |rows: &Vec<usize>| {
            rows.len() == self.height && self.marked_rows().all(|(at, _)| rows.contains(&at))
        };
        let exact = [Some(as_long), framed.map(|(top, bottom)| within(top..bottom)), untrimmed];
        let exact = exact.into_iter().flatten().find(is_board);
        let used = within(first..last + 1);
        let is_fixed = exact.is_some() || all[0] == first || used.len() == self.height;
        let rows: Vec<Row> = exact.unwrap_or(used).into_iter().map(|at| self.rows[at].clone()).collect();
        (rows.len() <= self.height).then_some((rows, is_fixed))
    }

    /// The rows as they were meant if a longer label, such as 10, has pushed its row to the right. Column
    /// labels that leave a gap after the longest show that it has not.
    fn closed_up(&self, mut rows: Vec<Row<'a>>) -> Option<Vec<Row<'a>>> {
        let starts = rows.iter().filter(|row| !row.marks.is_empty()).map(|row| row.start);
        let least = starts.clone().min().filter(|_| self.page.down.is_some())?;
        let most = starts.max().filter(|&most| most > least)?;
        for row in &mut rows {
            let push = row.start.saturating_sub(least);
            row.marks.iter_mut().for_each(|(place, _)| *place -= push);
            row.end = row.end.saturating_sub(push);
            row.start = least;
        }
        self.label_places().is_none_or(|places| places[0].start <= most).then_some(rows)
    }

    fn label_places(&self) -> Option<Vec<Range<usize>>> {
        let (labels, line) = self.page.across.as_ref()?;
        let place = |byte| self.spacing.place(line, byte);
        Some(
            labels
                .spans
                .iter()
                .map(|span| place(span.start)..place(span.end).max(place(span.start) + 1))
                .collect(),
        )
    }

    /// The columns that the labels give, unless they were plainly not lined up with the rows.
    fn under_labels(&self, rows: &[Row]) -> Option<Columns> {
        let places = self.label_places()?;
        let end = self.spacing.row(&self.page.across.as_ref()?.1).end;
        let mut marks = rows.iter().flat_map(|row| &row.marks).peekable();
        let is_lined_up = places.is_sorted_by(|one, next| one.end <= next.start)
            && rows.iter().all(|row| row.marks.is_empty() || row.start <= places[0].start)
            && (self.spacing != Spacing::BARS
                || rows.iter().all(|row| row.marks.is_empty() || row.end == end))
            && (marks.peek().is_none() || marks.any(|(place, _)| places.iter().any(|it| it.contains(place))));
        is_lined_up.then_some((places, Footing::Exact))
    }

    /// The columns for each width of square that the marks allow.
    fn unlabelled(&self, rows: &[Row]) -> Vec<Columns> {
        let marked = rows.iter().filter(|row| !row.marks.is_empty());
        let places = marked.clone().flat_map(|row| &row.marks).map(|&(place, _)| place);
        let widest = if matches!(self.spacing, Spacing::Separated(_)) { 1 } else { WIDEST_SQUARE };
        let columns = |pitch: usize| {
            let first = places.clone().min()?;
            let free = self.width.checked_sub((places.clone().max()? - first) / pitch + 1)?;
            let before = first.checked_sub(marked.clone().map(|row| row.start).max()?)? / pitch;
            let end = marked.clone().next()?.end;
            // The end of the lines means nothing if their last blanks may have been trimmed.
            let is_padded = marked.clone().all(|row| row.end == end)
                && rows.iter().any(|row| row.end == end && row.marks.last().is_none_or(|it| it.0 + 1 < end));
            let exact = match (before + end.saturating_sub(first).div_ceil(pitch)).checked_sub(self.width) {
                Some(0) => Some(before),
                Some(spare) if pitch == 1 && rows.iter().any(|row| row.spare.contains(&spare)) => {
                    before.checked_sub(1)
                }
                _ => None,
            };
            let (before, footing) = match exact.filter(|&before| is_padded && before <= free) {
                Some(before) => (before, Footing::Exact),
                // Labels that are out of line show that the left edge means nothing.
                None if (before == 0 && self.page.across.is_none()) || free == 0 => (0, Footing::Wedged),
                None => (0, Footing::Loose),
            };
            let is_even = places.clone().all(|place| (place - first) % pitch == 0);
            is_even.then(|| (evenly(first - before * pitch, pitch, self.width), footing))
        };
        (1..=widest).filter_map(columns).collect()
    }

    fn drawing(&self, rows: &[Row], (columns, footing): &Columns) -> Result<Drawing, Problems> {
        let index = |labels: Option<&Labels>, at: usize| labels.map_or(at as u8, |labels| labels.indexes[at]);
        let mut drawing =
            Drawing { marks: BySquare::default(), lines: BySquare::default(), footing: *footing };
        for (at, row) in rows.iter().enumerate() {
            let down = index(self.page.down.as_ref(), at);
            for (place, mark) in &row.marks {
                let square = columns.iter().position(|column| column.contains(place)).and_then(|at| {
                    let across = index(self.page.across.as_ref().map(|(labels, _)| labels), at);
                    if self.is_turned {
                        self.rules.square(across, down)
                    } else {
                        self.rules.square(down, across)
                    }
                });
                let square = square.filter(|&square| drawing.marks[square].is_empty()).ok_or_else(|| {
                    let advice = "line it up, or mark the water with dots";
                    let message = format!("{} is not in line with a column's label; {advice}", quoted(mark));
                    Problems::single(Some(row.line.number), message)
                })?;
                drawing.marks[square].clone_from(mark);
                drawing.lines[square] = row.line.number;
            }
        }
        Ok(drawing)
    }
}

fn evenly(first: usize, pitch: usize, count: usize) -> Vec<Range<usize>> {
    (first..).step_by(pitch).take(count).map(|place| place..place + 1).collect()
}

/// Ships too can spell a word, or be one, but their marks are found again in the drawing.
fn titles_and_keys(rows: &[Row], rules: &Rules) -> Vec<bool> {
    let has_word: Vec<bool> = rows.iter().map(|row| is_prose(row.line.content())).collect();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for (row, &has_word) in rows.iter().zip(&has_word).filter(|(row, _)| row.line.role == Role::Marks) {
        for (_, mark) in &row.marks {
            *counts.entry(mark).or_default() += if has_word { is_prose(mark).into() } else { 2 };
        }
    }
    let is_small_ship =
        |mark: &str| words::ship(mark, rules).is_some_and(|ship| rules.ship_length(ship) == 1);
    let is_stray = |mark: &str| counts.get(mark) < Some(&2) && !is_small_ship(mark);
    let is_text = |row: &Row| row.marks.iter().any(|(_, mark)| is_stray(mark.as_str()));
    rows.iter().zip(has_word).map(|(row, has_word)| has_word && is_text(row)).collect()
}

/// The item that occurs most often, and of equals the greatest.
pub(super) fn commonest<T: Ord + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.chunk_by(T::eq).max_by_key(|run| run.len()).map(|run| run[0])
}
