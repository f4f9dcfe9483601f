//! Reads the ships off a drawing, if there is exactly one way to.

use super::super::kind::is_source_code;
use super::super::{Kind, Problems, rules_with_ships, words};
use super::drawing::{Drawing, drawings, outline};
use super::entry::Entry;
use crate::engine::{Direction, Hull, Rules, ShipId, Squares};
use crate::text::{counted, folded, listed};

/// Far more than any drawing needs that a person could read.
const MOST_STEPS: usize = 200_000;

/// The entries of a drawn fleet, or what is wrong with it. `None` if the text is not a drawing.
pub(super) fn entries(text: &str, rules: &Rules) -> Option<Result<Vec<Entry>, Problems>> {
    let drawings = drawings(text, rules);
    let refusal = match &readings(&drawings, rules)[..] {
        [(drawing, hulls)] => return Some(Ok(named(drawing, hulls, rules))),
        [(drawing, one), (_, other), ..] => ambiguity(drawing, one, other, rules),
        [] if is_source_code(text) || Kind::of_text(text).is_some_and(|kind| kind != Kind::Fleet) => {
            return None;
        }
        [] => {
            let fitting = fitting_rules(text);
            let (line, found) = mismatch(text, &drawings, rules).or_else(|| {
                fitting.clone().map(|_| (None, "this drawing does not fit these rules".into()))
            })?;
            Problems::single(
                line,
                found
                    + &fitting
                        .map(|name| format!("; it fits {name}, so try --rules {name}"))
                        .unwrap_or_default(),
            )
        }
    };
    Some(Err(refusal))
}

/// Whether the text is a drawing, under any rules.
pub(in crate::formats) fn resembles_drawing(text: &str) -> bool {
    outline(text).is_some()
}

fn fitting_rules(text: &str) -> Option<String> {
    let fitting =
        rules_with_ships().into_iter().find(|rules| readings(&drawings(text, rules), rules).len() == 1)?;
    Some(fitting.name().into())
}

/// The distinct fleets that the drawings can show, though it stops looking at two for each.
fn readings<'a>(drawings: &'a [Drawing], rules: &Rules) -> Vec<(&'a Drawing, Vec<Hull>)> {
    let mut readings: Vec<(&Drawing, Vec<Hull>)> = Vec::new();
    for drawing in drawings {
        for ships in ship_areas(drawing, rules).filter(|ships| ships.len() == rules.fleet_squares()) {
            for hulls in Tiling::of(drawing, ships, rules) {
                if readings.iter().all(|(_, known)| *known != hulls) {
                    readings.push((drawing, hulls));
                }
            }
        }
    }
    readings
}

/// For each mark that could be the water, the squares that have another. A blank is water wherever it is.
fn ship_areas(drawing: &Drawing, rules: &Rules) -> impl Iterator<Item = Squares> {
    let board = rules.board();
    let mut waters: Vec<&String> = board.iter().map(|square| &drawing.marks[square]).collect();
    waters.sort_unstable();
    waters.dedup();
    waters.truncate(if waters[0].is_empty() { 1 } else { waters.len() });
    waters
        .into_iter()
        .map(move |water| board.iter().filter(|&square| drawing.marks[square] != *water).collect())
}

/// The search for ways to cover some squares with exactly the fleet.
struct Tiling<'a> {
    drawing: &'a Drawing,
    rules: &'a Rules,
    /// Letters and words tell ships apart. Other marks may be the bow and the stern of one ship.
    are_ships_marked: bool,
    lengths_left: Vec<u8>,
    placed: Vec<Hull>,
    found: Vec<Vec<Hull>>,
    steps: usize,
}

impl<'a> Tiling<'a> {
    fn of(drawing: &'a Drawing, ships: Squares, rules: &'a Rules) -> Vec<Vec<Hull>> {
        let mut lengths_left: Vec<u8> = rules.ships().map(|ship| rules.ship_length(ship)).collect();
        lengths_left.sort_unstable();
        let mut tiling = Self {
            drawing,
            rules,
            are_ships_marked: true,
            lengths_left,
            placed: Vec::new(),
            found: Vec::new(),
            steps: 0,
        };
        tiling.cover(ships);
        if tiling.found.is_empty()
            && !ships.iter().any(|square| drawing.marks[square].contains(char::is_alphanumeric))
        {
            tiling.are_ships_marked = false;
            tiling.cover(ships);
        }
        // A search that was cut short has not shown that its one reading is the only one.
        if tiling.steps > MOST_STEPS && tiling.found.len() == 1 { Vec::new() } else { tiling.found }
    }

    fn cover(&mut self, left: Squares) {
        let Some(first) = left.first() else { return self.found.push(self.placed.clone()) };
        for index in 0..self.lengths_left.len() {
            let length = self.lengths_left[index];
            if self.lengths_left[..index].last() == Some(&length) {
                continue;
            }
            let ways =
                if length == 1 { &[Direction::Right][..] } else { &[Direction::Right, Direction::Down] };
            for hull in ways.iter().filter_map(|&way| self.rules.board().hull(first, way, length)) {
                self.steps += 1;
                let (rest, marks) = (left - hull.area(), &self.drawing.marks);
                let is_one_ship =
                    !self.are_ships_marked || hull.squares().all(|square| marks[square] == marks[first]);
                let fits = hull.area().is_within(left) && !self.rules.claim(hull.area()).intersects(rest);
                if fits && is_one_ship && self.found.len() < 2 && self.steps <= MOST_STEPS {
                    self.placed.push(hull);
                    self.lengths_left.remove(index);
                    self.cover(rest);
                    self.lengths_left.insert(index, length);
                    self.placed.pop();
                }
            }
        }
    }
}

/// Gives each hull a ship of its length: the one that its mark names, or else one that its mark is the
/// initial of, or else the next.
fn named(drawing: &Drawing, hulls: &[Hull], rules: &Rules) -> Vec<Entry> {
    let mark = |hull: &Hull| drawing.marks[hull.origin()].as_str();
    let entry = |hull: &Hull, name: &str| Entry {
        line: drawing.lines[hull.origin()],
        name: name.into(),
        squares: [hull.origin(), hull.end()].map(|square| rules.square_name(square)).into(),
        ..Entry::default()
    };
    let are_marks_alike = hulls.iter().all(|hull| mark(hull) == mark(&hulls[0]));
    let (mut entries, mut unnamed) = (Vec::new(), Vec::new());
    let mut free: Vec<ShipId> = rules.ships().collect();
    for hull in hulls {
        match words::ship(mark(hull), rules).filter(|_| !are_marks_alike) {
            Some(kind) => {
                free.iter().position(|&ship| rules.kind(ship) == kind).map(|index| free.remove(index));
                entries.push(entry(hull, rules.ship_name(kind)));
            }
            None => unnamed.push(hull),
        }
    }
    let is_initial = |hull: &Hull, ship| {
        !are_marks_alike && folded(rules.ship_name(ship)).starts_with(&folded(mark(hull)))
    };
    for suits in [&is_initial as &dyn Fn(&Hull, ShipId) -> bool, &|_, _| true] {
        unnamed.retain(|hull| {
            let index =
                free.iter().position(|&ship| rules.ship_length(ship) == hull.length() && suits(hull, ship));
            entries.extend(index.map(|index| entry(hull, rules.ship_name(free.remove(index)))));
            index.is_none()
        });
    }
    entries.sort_by_key(|entry| entry.line);
    entries
}

fn ambiguity(drawing: &Drawing, one: &[Hull], other: &[Hull], rules: &Rules) -> Problems {
    let span =
        |hull: &Hull| format!("{} to {}", rules.square_name(hull.origin()), rules.square_name(hull.end()));
    let only_in = |own: &[Hull], other: &[Hull]| {
        listed(own.iter().filter(|hull| !other.contains(hull)).take(3).map(span), "and")
    };
    let line = one.iter().find(|hull| !other.contains(hull)).map(|hull| drawing.lines[hull.origin()]);
    Problems::single(
        line,
        format!(
            "the drawing is ambiguous: it could show ships on {}, or on {}; give each ship a letter of its own",
            only_in(one, other),
            only_in(other, one)
        ),
    )
}

/// What a drawing has, against what the rules want.
fn mismatch(text: &str, drawings: &[Drawing], rules: &Rules) -> Option<(Option<usize>, String)> {
    let (board, outline) = (rules.board(), outline(text));
    let with_ships =
        drawings.iter().flat_map(|drawing| ship_areas(drawing, rules).map(move |ships| (drawing, ships)));
    let is_plausible = |(drawing, ships): &(&Drawing, Squares)| {
        let longest = ships.iter().map(|square| drawing.marks[square].len()).max();
        let is_wordy = ships.iter().any(|square| drawing.marks[square].contains(' '));
        let mut marks: Vec<&String> = ships.iter().map(|square| &drawing.marks[square]).collect();
        marks.sort_unstable();
        marks.dedup();
        longest.is_some_and(|longest| longest <= 16)
            && !is_wordy
            && 2 * marks.len() < ships.len()
            && marks.len() <= rules.ships().len() + 1
    };
    let is_whole = |rows: &Vec<(usize, usize)>| {
        rows.len() == usize::from(board.height())
            && rows.iter().all(|row| row.1 == usize::from(board.width()))
    };
    let closest =
        with_ships.filter(is_plausible).min_by_key(|(_, ships)| ships.len().abs_diff(rules.fleet_squares()));
    let is_blank_water = |(_, ships): &(&Drawing, Squares)| ships.len() <= 2 * rules.fleet_squares();
    if let Some((drawing, ships)) =
        closest.filter(|it| outline.as_ref().is_some_and(is_whole) || is_blank_water(it))
    {
        let wanted = listed(rules.ships().map(|ship| rules.ship_length(ship)), "and");
        let apart = if rules.spec().touching { "" } else { ", none touching another" };
        let found = listed(groups(drawing, ships, rules), "and");
        let (squares, name) = (counted(ships.len(), "ship square"), rules.name());
        let message = format!(
            "the drawing has {squares}, in groups of {found}, and {name} wants {}, in straight ships of {wanted}{apart}",
            rules.fleet_squares()
        );
        return Some((None, message));
    }
    let rows = outline?;
    let usual =
        rows.iter().map(|row| row.1).max_by_key(|&width| rows.iter().filter(|row| row.1 == width).count())?;
    Some(match rows.iter().find(|row| row.1 != usual) {
        Some(&(line, width)) => (
            Some(line),
            format!("this row of the drawing has {}, and the others have {usual}", counted(width, "square")),
        ),
        None => (
            None,
            format!(
                "the drawing is {usual}x{}, and {} wants a board of {board} with one mark for all its water",
                rows.len(),
                rules.name()
            ),
        ),
    })
}

/// The sizes of the patches of one mark, largest first.
fn groups(drawing: &Drawing, mut ships: Squares, rules: &Rules) -> Vec<usize> {
    let mut sizes = Vec::new();
    while let Some(first) = ships.first() {
        let alike: Squares =
            rules.board().iter().filter(|&it| drawing.marks[it] == drawing.marks[first]).collect();
        let mut patch = Squares::from(first);
        while patch.with_neighbours() & alike != patch {
            patch = patch.with_neighbours() & alike;
        }
        sizes.push(patch.len());
        ships = ships - patch;
    }
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes
}
