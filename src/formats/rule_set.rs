//! Rule sets as TOML: the built-in ones, and a player's own.

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::decode::decode;
use super::{Kind, Problems, read_input};
use crate::engine::{Rules, RulesError, RulesSpec};
use crate::text::{excerpt, listed};

const BUILTIN: [(&str, &str); 5] = [
    ("classic", include_str!("../../assets/rules/classic.toml")),
    ("one-hit", include_str!("../../assets/rules/one-hit.toml")),
    ("salvo", include_str!("../../assets/rules/salvo.toml")),
    ("sea-battle", include_str!("../../assets/rules/sea-battle.toml")),
    ("duel", include_str!("../../assets/rules/duel.toml")),
];

/// The built-in rule set of this name: `classic`, `one-hit`, `salvo`, `sea-battle` or `duel`.
pub fn builtin_rules(name: &str) -> Option<Rules> {
    let (_, source) = BUILTIN.iter().find(|(builtin, _)| builtin.eq_ignore_ascii_case(name))?;
    Some(read_rules(source.as_bytes()).expect("the built-in rule sets are valid"))
}

pub(crate) fn classic_rules() -> Rules {
    builtin_rules("classic").expect("classic is built in")
}

/// The built-in rule sets under which players place ships.
pub(crate) fn rules_with_ships() -> Vec<Rules> {
    BUILTIN.iter().filter_map(|(name, _)| builtin_rules(name)).filter(Rules::has_ships).collect()
}

pub(super) fn duel_rules(size: u8, squares: u8) -> Result<Rules, RulesError> {
    let mut spec = builtin_rules("duel").expect("duel is built in").spec().clone();
    spec.size = size;
    spec.ships.iter_mut().for_each(|ship| ship.count = squares);
    Rules::new(spec)
}

/// The rule set with ships that `--rules NAME|FILE` means.
pub(crate) fn load_rules(name_or_file: &Path) -> Result<Rules, Problems> {
    let rules = match name_or_file.to_str().and_then(builtin_rules) {
        Some(rules) => rules,
        None if name_or_file.extension().is_none() && !name_or_file.exists() => {
            let names = listed(rules_with_ships().iter().map(Rules::name), "or");
            return Err(Problems::single(
                None,
                format!("there is no such rule set or file; use {names}, or a TOML file"),
            ));
        }
        None => read_rules(&read_input(name_or_file)?)?,
    };
    if !rules.has_ships() {
        let message = "these rules have loose squares, which come from a duel file; use `battleship duel`";
        return Err(Problems::single(None, message));
    }
    Ok(rules)
}

/// Reads a rules file. A problem names its key and its line.
pub fn read_rules(bytes: &[u8]) -> Result<Rules, Problems> {
    let text = decode(bytes)?;
    let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let (table, _) = DeTable::parse_recoverable(&text);
    let spec: RulesSpec = toml::from_str(&text).map_err(|error| {
        let offset = error.span().map(|span| span.start);
        let on_line = |line: usize| Some(text.lines().nth(line - 1)?.split_once('=')?.0.trim());
        let key =
            offset.and_then(|offset| key_at(table.get_ref(), offset).or_else(|| on_line(line_at(offset))));
        let key = key.map_or_else(String::new, |key| format!("{}: ", excerpt(key, 30)));
        let problem = Problems::single(offset.map(line_at), key + &in_plain_words(error.message()));
        Kind::Rules.mix_up(&text).unwrap_or(problem)
    })?;
    Rules::new(spec).map_err(|error| Problems::single(offset_of(table.get_ref(), &error).map(line_at), error))
}

fn in_plain_words(message: &str) -> String {
    if message.contains("untagged enum Shots") {
        return "expected a number from 1 up, or \"ships-afloat\"".into();
    }
    let jargon = [
        ("field", "key"),
        ("variant", "value"),
        ("u8", "a small whole number"),
        ("struct ShipSpec", "a ship"),
    ];
    excerpt(
        &jargon.iter().fold(message.to_owned(), |message, (term, plain)| message.replace(term, plain)),
        220,
    )
}

fn ship_tables<'a>(table: &'a DeTable) -> impl Iterator<Item = &'a Spanned<DeValue<'a>>> {
    table.get("ships").and_then(|ships| ships.get_ref().as_array()).into_iter().flatten()
}

/// The innermost key whose name or value is at this offset.
fn key_at<'a>(table: &'a DeTable, offset: usize) -> Option<&'a str> {
    let mut entries =
        ship_tables(table).filter_map(|ship| ship.get_ref().as_table()).chain([table]).flatten();
    let (key, _) =
        entries.find(|(key, value)| key.span().contains(&offset) || value.span().contains(&offset))?;
    Some(key.get_ref())
}

fn offset_of(table: &DeTable, error: &RulesError) -> Option<usize> {
    let value = match error.ship {
        Some(index) => {
            ship_tables(table).nth(index).map(|ship| ship.get_ref().get(error.key).unwrap_or(ship))
        }
        None => table.get(error.key),
    };
    Some(value?.span().start)
}
