//! Placement files: one ship a row.

use std::path::Path;

use super::columns::{Columns, Field};
use super::decode::decode;
use super::table::{self, MOST_ROWS, Row};
use super::{Kind, Problems, read_input, tokens, words};
use crate::engine::{Direction, Draft, Fleet, Hull, Rules, ShipId};
use crate::text::{listed, quoted};

pub(crate) const CUSTOMARY_FLEET_FILE: &str = "ship_placement.csv";

/// Reads a placement file.
pub fn read_placement(bytes: &[u8], rules: &Rules) -> Result<Fleet, Problems> {
    Layout::read(bytes, rules).fleet()
}

/// Writes a fleet as a placement file, with its header.
pub fn write_placement(fleet: &Fleet) -> String {
    // The rules allow no comma or quote in a name, so no cell needs quoting.
    let rules = fleet.rules();
    let row = |(ship, hull): (ShipId, Hull)| {
        format!(
            "{},{},{}\n",
            rules.ship_name(ship),
            rules.square_name(hull.origin()),
            tokens::orientation_letter(hull)
        )
    };
    fleet.ships().map(row).fold("TypeOfShip,Location,HorizOrVert\n".into(), |file, row| file + &row)
}

/// All that a placement file gave: its good ships, and the problems with the rest.
#[derive(Debug, Clone)]
pub(crate) struct Layout {
    pub draft: Draft,
    pub problems: Problems,
}

impl Layout {
    pub(crate) fn load(path: &Path, rules: &Rules) -> Self {
        Self::of(read_input(path), rules)
    }

    pub(crate) fn of(file: Result<Vec<u8>, Problems>, rules: &Rules) -> Self {
        file.map_or_else(|problems| Self::empty(rules, problems), |bytes| Self::read(&bytes, rules))
    }

    fn read(bytes: &[u8], rules: &Rules) -> Self {
        decode(bytes)
            .and_then(|text| read_text(&text, rules))
            .unwrap_or_else(|problems| Self::empty(rules, problems))
    }

    pub(crate) fn fleet(&self) -> Result<Fleet, Problems> {
        self.draft.finish().ok().filter(|_| self.problems.is_empty()).ok_or_else(|| self.problems.clone())
    }

    fn empty(rules: &Rules, problems: Problems) -> Self {
        Self { draft: Draft::new(rules), problems }
    }
}

fn read_text(text: &str, rules: &Rules) -> Result<Layout, Problems> {
    let rows = table::rows(text);
    let (columns, body) = Columns::find(&rows, rules)?;
    let mut reader = Reader {
        rules,
        layout: Layout::empty(rules, Problems::default()),
        read: Draft::new(rules),
        lines: vec![None; rules.ships().len()],
        misspelled: Vec::new(),
    };
    body.iter().for_each(|row| reader.read_row(row, &columns));
    if reader.layout.draft.placed().next().is_none() {
        if let Some(mix_up) = Kind::Fleet.mix_up(text) {
            return Err(mix_up);
        }
        if body.is_empty() {
            let example = rules.ships().next().map_or("", |ship| rules.ship_name(ship));
            let message = format!("no ships found; write one a line, with commas, such as {example},A1,H");
            return Err(Problems::single(None, message));
        }
    }
    if let Some(row) = rows.get(MOST_ROWS) {
        reader.layout.problems.add(Some(row.line), "the file has far more rows than a fleet has ships");
    }
    reader.report_missing();
    Ok(reader.layout)
}

struct Reader<'a> {
    rules: &'a Rules,
    layout: Layout,
    /// Every ship that could be read, even if it clashes, so that all clashes are found in one go.
    read: Draft,
    /// For each ship, the line that gave it, well or badly.
    lines: Vec<Option<usize>>,
    /// Ships that a "did you mean" has covered, and that are therefore not also called missing.
    misspelled: Vec<ShipId>,
}

impl Reader<'_> {
    fn read_row(&mut self, row: &Row, columns: &Columns) {
        let rules = self.rules;
        let name = columns.cell(row, Field::Ship);
        let ship = self.claim_ship(name, row.line);
        let subject = ship.as_ref().map_or("this ship", |&ship| rules.ship_name(ship));
        let start = match columns.cell(row, Field::Location) {
            "" => Err(format!("the location of {subject} is blank; give its first square, such as A1")),
            text => rules.parse_square(text).map_err(|error| format!("bad square for {subject}: {error}")),
        };
        let is_one_square = words::ship(name, rules).is_some_and(|ship| rules.ship_length(ship) == 1);
        let direction = match columns.cell(row, Field::Direction) {
            "" if is_one_square => Ok(Direction::Right),
            "" => Err(format!("the direction of {subject} is blank; use H for across or V for down")),
            text => words::direction(text).ok_or_else(|| {
                format!("bad direction {} for {subject}; use H for across or V for down", quoted(text))
            }),
        };
        let faults = match (ship, start, direction) {
            _ if row.has_unclosed_quote => {
                vec!["a quote (\") opens here and never closes; remove it or close it".into()]
            }
            (Ok(ship), Ok(start), Ok(direction)) => {
                let (name, length) = (rules.ship_name(ship), rules.ship_length(ship));
                match rules.board().hull(start, direction, length) {
                    Some(hull) => self.place(ship, hull),
                    None => {
                        let way = format!("{direction:?}").to_lowercase();
                        let start = rules.square_name(start);
                        vec![format!(
                            "{name} runs off the board: it needs {length} squares {way} from {start}"
                        )]
                    }
                }
            }
            (Err(unknown), ..) if row.filled().count() == 1 => vec![unknown],
            (ship, start, direction) => {
                [ship.err(), start.err(), direction.err()].into_iter().flatten().collect()
            }
        };
        for fault in faults {
            self.layout.problems.add(Some(row.line), fault);
        }
    }

    /// The next ship of this name that no earlier line has given.
    fn claim_ship(&mut self, name: &str, line: usize) -> Result<ShipId, String> {
        let rules = self.rules;
        if name.is_empty() {
            return Err("the ship's name is blank".into());
        }
        let Some(kind) = words::ship(name, rules) else {
            self.misspelled.extend(words::similar_ship(name, rules));
            return Err(words::unknown_ship(name, rules));
        };
        if let Some(ship) = rules.twins(kind).find(|ship| self.lines[ship.index()].is_none()) {
            self.lines[ship.index()] = Some(line);
            return Ok(ship);
        }
        let name = rules.ship_name(kind);
        let earlier: Vec<usize> = rules.twins(kind).filter_map(|ship| self.lines[ship.index()]).collect();
        Err(match earlier.as_slice() {
            [first] => format!("{name} is given twice; it is already on line {first}"),
            all => {
                format!("one {name} too many; the fleet's {} are on lines {}", all.len(), listed(all, "and"))
            }
        })
    }

    /// Places the ship, or says how it clashes with those before it.
    fn place(&mut self, ship: ShipId, hull: Hull) -> Vec<String> {
        let faults: Vec<String> = self.read.clashes(ship, hull).map(|(_, clash)| clash.to_string()).collect();
        self.read.set(ship, hull);
        if faults.is_empty() {
            self.layout.draft.set(ship, hull);
        }
        faults
    }

    fn report_missing(&mut self) {
        let rules = self.rules;
        for kind in rules.ship_kinds() {
            let absent = rules.twins(kind).filter(|ship| self.lines[ship.index()].is_none()).count();
            let missing = absent.saturating_sub(self.misspelled.iter().filter(|&&ship| ship == kind).count());
            let name = rules.ship_name(kind);
            match (missing, rules.twins(kind).count()) {
                (0, _) => {}
                (_, 1) => self.layout.problems.add(None, format!("{name} is missing; add a line for it")),
                (_, all) => self
                    .layout
                    .problems
                    .add(None, format!("{name} is missing: add {missing} more to make {all}")),
            }
        }
    }
}
