//! Works out where a placement table starts, and which column holds what.

use super::table::Row;
use super::{Problems, words};
use crate::engine::{Notation, Rules};
use crate::text::folded;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Ship,
    Location,
    Direction,
}

/// The column of each field.
pub(super) struct Columns([usize; 3]);

impl Field {
    const ALL: [Self; 3] = [Self::Ship, Self::Location, Self::Direction];

    fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Ship => &["typeofship", "shiptype", "shipname", "ship", "type", "name"],
            Self::Location => &["location", "square", "position", "start", "coordinate", "cell", "origin"],
            Self::Direction => &["horizorvert", "horizontalorvertical", "direction", "orientation", "dir"],
        }
    }

    fn is_headed_by(self, cell: &str) -> bool {
        let cell = folded(cell.get(..40).unwrap_or(cell));
        self.headings().iter().any(|heading| strsim::osa_distance(&cell, heading) <= heading.len() / 5)
    }

    fn fits(self, cell: &str, rules: &Rules) -> bool {
        match self {
            Self::Ship => words::ship(cell, rules).is_some(),
            Self::Location => Notation::resembles_square(cell),
            Self::Direction => words::direction(cell).is_some(),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Ship => "ship",
            Self::Location => "location",
            Self::Direction => "direction",
        }
    }
}

impl Columns {
    pub(super) fn cell<'a>(&self, row: &'a Row, field: Field) -> &'a str {
        row.cell(self.0[field as usize])
    }

    /// The columns, and the rows that are neither titles nor headers.
    pub(super) fn find<'a>(rows: &'a [Row], rules: &Rules) -> Result<(Self, Vec<&'a Row>), Problems> {
        let has = |row: &Row, field: Field| row.filled().any(|cell| field.fits(cell, rules));
        let is_header = |row: &Row| {
            let headed = Field::ALL.iter().filter(|field| row.filled().any(|cell| field.is_headed_by(cell)));
            !has(row, Field::Location) && headed.count() >= 2
        };
        let is_placement = |row: &Row| Field::ALL.iter().filter(|&&field| has(row, field)).count() >= 2;
        let first_placement = rows.iter().position(is_placement).unwrap_or(rows.len());
        let header = rows[..first_placement].iter().rposition(is_header);
        // Without a header, a title ends where a row first looks like an attempt at a ship. A lone ship's
        // name is a title ("Battleship") if that ship has a row of its own below.
        let ship_of = |row: &Row| row.filled().find_map(|cell| words::ship(cell, rules));
        let is_attempt = |row: &Row| {
            let has_own_row = |ship| rows[first_placement..].iter().any(|later| ship_of(later) == Some(ship));
            let has_company = row.filled().count() > 1;
            ship_of(row).is_some_and(|ship| !has_own_row(ship)) || (has_company && has(row, Field::Location))
        };
        let start = match header {
            Some(header) => header + 1,
            None => rows[..first_placement].iter().take(20).position(is_attempt).unwrap_or(first_placement),
        };
        let body: Vec<&Row> = rows[start..].iter().filter(|row| !is_header(row)).collect();
        let sample = &body[..body.len().min(30)];
        let mut found = [None; 3];
        for field in Field::ALL {
            found[field as usize] = column_of(field, header.map(|index| &rows[index]), sample, rules)?;
        }
        // A field that no cell fits takes a free column, so that each bad cell is reported for what it is.
        let is_used = |column: usize| sample.iter().any(|row| !row.cell(column).is_empty());
        let first_used = (0..8).find(|&column| is_used(column)).unwrap_or(0);
        let mut free = (first_used..).filter(move |&column| !found.contains(&Some(column)));
        Ok((Self(found.map(|column| column.or_else(|| free.next()).unwrap_or_default())), body))
    }
}

/// The column that is headed as this field, or else the one whose cells fit it best.
fn column_of(
    field: Field,
    header: Option<&Row>,
    rows: &[&Row],
    rules: &Rules,
) -> Result<Option<usize>, Problems> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let rank = |column: usize| {
        let fitting = rows.iter().filter(|row| field.fits(row.cell(column), rules)).count();
        let is_headed = header.is_some_and(|header| field.is_headed_by(header.cell(column)));
        (is_headed && fitting > 0, fitting, is_headed)
    };
    let best = (0..width).map(rank).max().filter(|&best| best != (false, 0, false));
    let mut columns = (0..width).filter(|&column| Some(rank(column)) == best);
    let Some(first) = columns.next() else { return Ok(None) };
    let differs = |other: &usize| rows.iter().any(|row| folded(row.cell(first)) != folded(row.cell(*other)));
    match columns.find(differs) {
        None => Ok(Some(first)),
        Some(other) => Err(Problems::single(
            header.or(rows.first().copied()).map(|row| row.line),
            format!(
                "columns {} and {} could both be the {}; remove one, or head the right ones \
                 TypeOfShip, Location and HorizOrVert",
                first + 1,
                other + 1,
                field.noun()
            ),
        )),
    }
}
