//! The words of a placement file: ships and directions, as people spell them.

use crate::engine::{Direction, Notation, Rules, ShipId};
use crate::text::{folded, listed, quoted};

/// The first ship with this name, give or take case, spacing, a clear abbreviation, and a number after it
/// that is its place in the fleet or its length.
pub(super) fn ship(word: &str, rules: &Rules) -> Option<ShipId> {
    let word = folded(word);
    let only = |matches: &dyn Fn(&str) -> bool| {
        let mut found = rules.ship_kinds().filter(|&ship| matches(&folded(rules.ship_name(ship))));
        found.next().filter(|_| found.next().is_none())
    };
    if let Some(ship) = only(&|name| name == word) {
        return Some(ship);
    }
    let (stem, number) = word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let stem = stem.strip_prefix("aircraft").filter(|rest| "carrier".starts_with(rest)).unwrap_or(stem);
    let ship =
        only(&|name| name == stem).or_else(|| only(&|name| stem.len() >= 3 && name.starts_with(stem)))?;
    let could_count =
        |number: usize| number <= rules.ships().len() || number == usize::from(rules.ship_length(ship));
    (number.is_empty() || number.parse().is_ok_and(could_count)).then_some(ship)
}

/// The ship that a misspelled name is close to.
pub(super) fn similar_ship(word: &str, rules: &Rules) -> Option<ShipId> {
    let word = folded(word.get(..40).unwrap_or(word));
    let distance = |ship| strsim::osa_distance(&word, &folded(rules.ship_name(ship)));
    rules
        .ship_kinds()
        .min_by_key(|&ship| distance(ship))
        .filter(|&ship| distance(ship) <= word.len().min(9) / 3)
}

pub(super) fn unknown_ship(word: &str, rules: &Rules) -> String {
    let advice = match similar_ship(word, rules) {
        Some(ship) => format!("did you mean {}?", rules.ship_name(ship)),
        None => format!("use {}", listed(rules.ship_kinds().map(|ship| rules.ship_name(ship)), "or")),
    };
    format!("unknown ship {}; {advice}", quoted(word))
}

pub(super) fn direction(word: &str) -> Option<Direction> {
    if word.contains(|c: char| c.is_alphanumeric() && !c.is_ascii_alphabetic()) {
        return None;
    }
    let word = folded(word);
    let abbreviates = |full: &str, start: &str| !start.is_empty() && full.starts_with(start);
    let spelled = |axis: &str, way: &str| {
        let before_way = word.strip_suffix(way).or_else(|| word.strip_suffix(&way[..1]));
        before_way.is_some_and(|start| start.is_empty() || abbreviates(axis, start))
    };
    match word.as_str() {
        "across" | "east" | "hz" => Some(Direction::Right),
        "south" => Some(Direction::Down),
        "west" => Some(Direction::Left),
        "north" => Some(Direction::Up),
        _ if abbreviates("horizontally", &word) || spelled("horizontal", "right") => Some(Direction::Right),
        _ if abbreviates("vertically", &word) || spelled("vertical", "down") => Some(Direction::Down),
        _ if spelled("horizontal", "left") => Some(Direction::Left),
        _ if spelled("vertical", "up") => Some(Direction::Up),
        _ => None,
    }
}

/// Whether a line has a name beside a square, as no line of a duel file does.
pub(super) fn resembles_ship_row(line: &str) -> bool {
    let mut words = line.split([',', ';', '\t', '|', ' ', '"']);
    words.clone().any(Notation::resembles_square)
        && words.clone().any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
        && words.any(|word| direction(word).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_are_read_however_they_are_spelled() {
        let spellings = [
            (Direction::Right, "H h horiz Horizontal HR across right horizontal-right"),
            (Direction::Down, "V vert. VERTICAL VD down d"),
            (Direction::Left, "HL left horizontal_left"),
            (Direction::Up, "VU up vertical-up"),
        ];
        for (meaning, words) in spellings {
            words.split(' ').for_each(|word| assert_eq!(direction(word), Some(meaning), "{word}"));
        }
        for doubtful in ["", "X", "HV", "HU", "VR", "diagonal", "H1", "?"] {
            assert_eq!(direction(doubtful), None, "{doubtful}");
        }
    }
}
