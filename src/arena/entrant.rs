//! Who can enter the arena, and what they are called.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use crate::ai::Level;
use crate::bots::BotCommand;
use crate::contest::PlayerName;
use crate::text::{listed, printable};

#[derive(Debug, Clone)]
pub(crate) enum Entry {
    Level(Level),
    Bot(BotCommand),
}

/// A player as the command line gives one: `[NAME=]PLAYER`.
#[derive(Debug, Clone)]
pub(crate) struct Entrant {
    pub entry: Entry,
    /// For reports: the name that was given, or else the player in full.
    pub name: String,
    pub is_named: bool,
    /// For records, logs and the screen.
    pub short_name: PlayerName,
    /// As it was given.
    pub text: String,
}

impl FromStr for Entrant {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let (given, player) = match text.split_once('=').filter(|_| !text.starts_with("cmd:")) {
            Some((name, _)) if name.trim().is_empty() => return Err("put a name before the =".into()),
            Some((name, player)) => (Some(name.trim()), player),
            None => (None, text),
        };
        let (entry, name, short_name) = match (player.strip_prefix("cmd:"), Level::named(player)) {
            (Some(command), _) => {
                let command = BotCommand::from_str(command).map_err(|error| error.to_string())?;
                (Entry::Bot(command.clone()), command.to_string(), command.short_name())
            }
            (_, Some(level)) => (Entry::Level(level), level.to_string(), level.to_string().into()),
            _ => return Err(format!("use {}", Self::forms())),
        };
        let short_name = given.map_or(short_name, |given| given.to_owned().into());
        Ok(Self {
            entry,
            name: given.map_or(name, printable),
            is_named: given.is_some(),
            short_name,
            text: text.into(),
        })
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl Entrant {
    /// The ways to name a player, in words.
    pub(crate) fn forms() -> String {
        listed(Level::ALL.map(Level::name).into_iter().chain(["\"cmd:PROGRAM ARGS\""]), "or")
    }

    /// Numbers the short names that would make the same file name.
    pub(crate) fn tell_apart(entrants: &mut [Self]) {
        let mut taken = HashSet::new();
        for entrant in entrants {
            let stem: String = entrant.label().chars().take(12).collect();
            let mut number = 1;
            while !taken.insert(entrant.file_name()) {
                number += 1;
                entrant.short_name = format!("{stem} {number}").into();
            }
        }
    }

    pub(crate) fn label(&self) -> &str {
        self.short_name.given().unwrap_or("bot")
    }

    pub(super) fn file_name(&self) -> String {
        self.label().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_")
    }
}
