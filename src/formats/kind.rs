//! Tells the kinds of input file apart by their content.

use serde::Serialize;

use super::decode::{before_comment, decode};
use super::{Problems, duel, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Fleet,
    Duel,
    Rules,
}

impl Kind {
    /// The kind that these bytes look like, if they look like any.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        Self::of_text(&decode(bytes).ok()?)
    }

    fn of_text(text: &str) -> Option<Self> {
        let mut lines = text.lines().map(before_comment).filter(|line| !line.is_empty()).take(50);
        let sets_ships = |line: &str| line.replace(' ', "").starts_with("ships=") || line == "[[ships]]";
        if lines.clone().any(sets_ships) {
            Some(Self::Rules)
        } else if lines.clone().any(words::resembles_ship_row) {
            Some(Self::Fleet)
        } else {
            lines.any(duel::resembles_duel_line).then_some(Self::Duel)
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Fleet => "placement file",
            Self::Duel => "duel file",
            Self::Rules => "rules file",
        }
    }

    /// One problem that names the real cause, if `text` is some other kind of file than this.
    pub(super) fn mix_up(self, text: &str) -> Option<Problems> {
        let (found, command) = match Self::of_text(text) {
            _ if text.starts_with('{') && text.contains("\"turns\"") => ("saved game", "resume"),
            Some(kind) if kind == self => return None,
            Some(kind @ Self::Fleet) => (kind.noun(), "play --fleet"),
            Some(kind @ Self::Duel) => (kind.noun(), "duel"),
            Some(kind @ Self::Rules) => (kind.noun(), "play --rules"),
            None => return None,
        };
        let wanted = self.noun();
        Some(Problems::single(
            None,
            format!("this is a {found}, not a {wanted}; use `battleship {command} FILE`"),
        ))
    }
}
