//! A saved game names its bot's command, and anyone could have written that file. So the player is asked first.

use super::{BotChoice, Dealer, OpenGame, SetupError, Step};
use crate::bots::{BotCommand, TimeLimits};
use crate::text::is_unprintable;

/// A longer command might not be shown whole, and a yes must be to all of it.
const LONGEST_SHOWN: usize = 160;

pub(crate) struct Consent {
    game: OpenGame,
    bot: BotChoice,
}

impl Consent {
    pub(super) fn new(game: OpenGame, command: &str, limits: TimeLimits) -> Result<Self, SetupError> {
        let can_be_shown = |command: &BotCommand| {
            let text = command.spelled();
            text.len() <= LONGEST_SHOWN && !text.contains(is_unprintable)
        };
        let command = command.parse().ok().filter(can_be_shown).ok_or(SetupError::NoConsent)?;
        let contest = &game.record.contest;
        let name = contest.rivalry().names[contest.home_side().other()].clone();
        Ok(Self { game, bot: BotChoice { command, name, limits } })
    }

    /// It is printable.
    pub(crate) fn command(&self) -> String {
        self.bot.command.spelled()
    }

    pub(crate) fn give(self, dealer: &Dealer) -> Result<Step, SetupError> {
        Ok(dealer.resume_against(self.game, self.bot)?.into())
    }
}
