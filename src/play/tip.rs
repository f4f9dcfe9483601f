//! Help for a person playing the computer, from what that person knows and nothing else.

use super::Session;
use crate::ai::Odds;
use crate::engine::{Rules, Square, Tracking};
use crate::text::percent;

#[derive(Debug, thiserror::Error)]
#[error("tips are for games against the computer")]
pub(crate) struct NoTip;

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
        let (square, chance) = (rules.square_name(self.square), percent(self.chance));
        let estimated = if self.is_exact { "" } else { " (an estimate)" };
        format!("Tip: {square} is the best square, with a {chance}% chance{estimated}.")
    }
}

impl Session {
    /// All that the odds may be worked out from. Asking marks the game as assisted.
    pub(crate) fn ask_for_help(&mut self) -> Result<Tracking, NoTip> {
        self.contest().allows_tips().then(|| self.mark_assisted()).ok_or(NoTip)?;
        Ok(self.contest().game().tracking(self.contest().home_side()).clone())
    }
}
