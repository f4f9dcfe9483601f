//! Help for a person playing the computer, from what that person knows and nothing else.

use crate::ai::Odds;
use crate::engine::{Rules, Square};
use crate::text::percent;

/// The best shot of a position, with its chance.
pub(crate) struct Tip {
    pub square: Square,
    chance: f64,
    is_exact: bool,
}

impl Tip {
    /// The best square that is not already in `volley`.
    pub(crate) fn best(odds: &Odds, volley: &[Square]) -> Option<Self> {
        let square = odds.best_squares().into_iter().find(|square| !volley.contains(square))?;
        Some(Self { square, chance: odds.chance(square), is_exact: odds.is_exact() })
    }

    pub(crate) fn words(&self, rules: &Rules) -> String {
        let square = rules.square_name(self.square);
        let chance = percent(self.chance);
        let estimated = if self.is_exact { "" } else { " (an estimate)" };
        format!("Tip: {square} is the best square, with a {chance}% chance{estimated}.")
    }
}
