//! A rule set as it is written down, and the checks that turn it into [`Rules`](super::Rules).

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::{MAX_SIZE, Notation};
use crate::text::{folded, is_unprintable, quoted};

const LONGEST_NAME: usize = 16;
const LONGEST_SUMMARY: usize = 160;

/// The keys of a rules file, with classic play as the default for all but the ships.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct RulesSpec {
    pub name: String,
    pub summary: String,
    pub size: u8,
    pub touching: bool,
    pub shots: Shots,
    pub again_after_hit: bool,
    pub sinking: Sinking,
    pub repeat: Repeat,
    pub letter: Notation,
    pub hit_mark: HitMark,
    pub ships: Vec<ShipSpec>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShipSpec {
    pub name: String,
    pub length: u8,
    #[serde(default = "one")]
    pub count: u8,
}

fn one() -> u8 {
    1
}

/// How many shots a turn has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shots {
    ShipsAfloat,
    #[serde(untagged)]
    Fixed(NonZeroU8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Sinking {
    EverySquare,
    FirstHit,
    /// The fleet is loose squares, and a hit is only ever a hit.
    Never,
}

/// What firing at a known square does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Repeat {
    Refused,
    CostsTurn,
}

/// The ASCII mark of a hit. A miss gets the other one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum HitMark {
    O,
    X,
}

/// A setting that no game could be played with.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{key}: {reason}")]
pub struct RulesError {
    pub(crate) key: &'static str,
    /// The entry of `ships` that holds the key, if one does.
    pub(crate) ship: Option<usize>,
    reason: String,
}

impl RulesError {
    pub(super) fn new(key: &'static str, reason: impl Into<String>) -> Self {
        Self { key, ship: None, reason: reason.into() }
    }
}

impl Default for RulesSpec {
    fn default() -> Self {
        Self {
            name: "custom".into(),
            summary: String::new(),
            size: MAX_SIZE,
            touching: true,
            shots: Shots::Fixed(NonZeroU8::MIN),
            again_after_hit: false,
            sinking: Sinking::EverySquare,
            repeat: Repeat::Refused,
            letter: Notation::Column,
            hit_mark: HitMark::O,
            ships: Vec::new(),
        }
    }
}

impl RulesSpec {
    /// All that is wrong, short of whether the ships fit on the board together.
    pub(crate) fn errors(&self) -> Vec<RulesError> {
        let mut errors: Vec<RulesError> = check_name(&self.name).err().into_iter().collect();
        if self.summary.chars().count() > LONGEST_SUMMARY || self.summary.contains(is_unprintable) {
            let reason = format!("write one line of at most {LONGEST_SUMMARY} characters");
            errors.push(RulesError::new("summary", reason));
        }
        let has_board = (1..=MAX_SIZE).contains(&self.size);
        if !has_board {
            let reason = format!("a board is 1 to {MAX_SIZE} squares wide, not {}", self.size);
            errors.push(RulesError::new("size", reason));
        }
        let size = if has_board { self.size } else { MAX_SIZE };
        let needed: usize = self.ships.iter().map(|ship| usize::from(ship.count.max(1))).sum();
        if needed == 0 {
            let reason = "a fleet needs a ship, such as ships = [{ name = \"Cruiser\", length = 3 }]";
            errors.push(RulesError::new("ships", reason));
        } else if needed > usize::from(size).pow(2) {
            errors.push(RulesError::new("ships", "the fleet cannot fit: there are more ships than squares"));
        }
        for index in 0..self.ships.len().min(usize::from(size).pow(2)) {
            let of_ship = self.ship_errors(index, size).into_iter();
            errors.extend(of_ship.map(|error| RulesError { ship: Some(index), ..error }));
        }
        errors
    }

    fn ship_errors(&self, index: usize, longest: u8) -> Vec<RulesError> {
        let ShipSpec { name, length, count } = &self.ships[index];
        let mut errors: Vec<RulesError> = check_name(name).err().into_iter().collect();
        if errors.is_empty()
            && self.ships[..index].iter().any(|earlier| folded(&earlier.name) == folded(name))
        {
            errors.push(RulesError::new(
                "name",
                format!("{name} is listed twice; list it once, with count = 2"),
            ));
        }
        let name = if check_name(name).is_ok() { name } else { "this ship" };
        if !(1..=longest).contains(length) {
            let reason = format!("{name} must be 1 to {longest} squares long on this board, not {length}");
            errors.push(RulesError::new("length", reason));
        } else if self.sinking == Sinking::Never && *length != 1 {
            errors.push(RulesError::new("length", "with sinking = \"never\", every length is 1"));
        }
        if *count == 0 {
            errors.push(RulesError::new("count", format!("there must be at least one of {name}")));
        }
        errors
    }
}

/// Names are written into placement files and protocol lines, so they hold no separators.
fn check_name(name: &str) -> Result<(), RulesError> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || " -'._".contains(c));
    if is_plain && name.starts_with(char::is_alphanumeric) && name.chars().count() <= LONGEST_NAME {
        return Ok(());
    }
    let reason =
        format!("{} will not do; use 1 to {LONGEST_NAME} letters, digits, spaces or hyphens", quoted(name));
    Err(RulesError::new("name", reason))
}
