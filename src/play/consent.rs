//! A saved game names its bot's command, and anyone could have written that file. So the player is asked first.

use std::path::{Path, PathBuf, is_separator};

use super::{BotChoice, Dealer, SetupError, Step};
use crate::bots::{BotCommand, TimeLimits};
use crate::contest::BotPlayer;
use crate::storage::OpenGame;
use crate::text::{is_unprintable, printable_path};

/// A longer command or folder might not be shown whole, and a yes must be to all of it.
const LONGEST_COMMAND: usize = 160;
const LONGEST_WITH_FOLDER: usize = 240;

pub(crate) struct Consent {
    game: OpenGame,
    bot: BotChoice,
}

/// Whether a bot can still be run in its folder. A game may have come from another machine.
fn is_there(folder: &str) -> bool {
    // Merely looking at a network path makes Windows log in to that host.
    let is_on_network = cfg!(windows) && folder.starts_with(is_separator);
    Path::new(folder).is_absolute() && (is_on_network || Path::new(folder).is_dir())
}

impl Consent {
    pub(super) fn new(game: OpenGame, saved: &BotPlayer, limits: TimeLimits) -> Result<Self, SetupError> {
        let mut command: BotCommand = saved.command.parse().map_err(|_| SetupError::NoConsent)?;
        let folder = saved.folder.as_deref().filter(|folder| is_there(folder));
        let shown = command.spelled() + folder.unwrap_or_default();
        let is_too_long = command.spelled().len() > LONGEST_COMMAND || shown.len() > LONGEST_WITH_FOLDER;
        if is_too_long || shown.contains(is_unprintable) {
            return Err(SetupError::NoConsent);
        }
        command.folder = folder.map(PathBuf::from);
        let contest = &game.record.contest;
        let name = contest.rivalry().names[contest.home_side().other()].clone();
        Ok(Self { game, bot: BotChoice { command, name, limits } })
    }

    /// It is printable.
    pub(crate) fn command(&self) -> String {
        self.bot.command.spelled()
    }

    /// Where the command would run, to follow the word "in".
    pub(crate) fn folder(&self) -> String {
        self.bot.command.folder.as_deref().map_or("the current folder".into(), printable_path)
    }

    pub(crate) fn give(self, dealer: &Dealer) -> Result<Step, SetupError> {
        Ok(dealer.resume_against(self.game, self.bot)?.into())
    }
}
