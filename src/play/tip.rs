//! Help for a person playing the computer, from what that person knows and nothing else.

use super::Session;
use crate::ai::Odds;
use crate::engine::{Rules, Square};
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
    pub(crate) fn words(&self, rules: &Rules) -> String {
        let (square, chance) = (rules.square_name(self.square), percent(self.chance));
        let estimated = if self.is_exact { "" } else { " (an estimate)" };
        format!("Tip: {square} is the best square, with a {chance}% chance{estimated}.")
    }
}

impl Session {
    /// The odds for the person playing. Asking marks the game as assisted.
    pub(crate) fn odds(&mut self) -> Result<Odds, NoTip> {
        let player = self.record().level().and(self.record().sole_human()).ok_or(NoTip)?;
        self.mark_assisted();
        Odds::of(self.record().game.tracking(player)).map_err(|_| NoTip)
    }

    /// The best square that is not already in `volley`.
    pub(crate) fn tip(&mut self, volley: &[Square]) -> Result<Tip, NoTip> {
        let odds = self.odds()?;
        let square = odds.best_squares().into_iter().find(|square| !volley.contains(square)).ok_or(NoTip)?;
        Ok(Tip { square, chance: odds.chance(square), is_exact: odds.is_exact() })
    }
}
