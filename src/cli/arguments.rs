//! The commands, and the options that several of them share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::{Stop, arena, bad_file, bot, check, coaching, duel, network, odds, play, resume, review, watch};
use crate::ai::Level;
use crate::engine::Rules;
use crate::formats::{builtin_rules, names_of_rules_with_ships};
use crate::storage::{Store, load_rules};

#[derive(Parser)]
#[command(name = "battleship", version, about, max_term_width = 100)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub display: Display,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play the computer, your bot, or a friend at this keyboard
    Play(play::Arguments),
    /// Sink today's fleet, the same for everyone, in as few shots as you can
    Daily(coaching::DailyArguments),
    /// Find the best shot in ten puzzles, from your own games first
    Train,
    /// Enter the results of a game on paper, and see the odds
    Assist(coaching::AssistArguments),
    /// Race a friend to find the squares in a duel file
    Duel(duel::Arguments),
    /// Check placement, duel and rules files, and list their problems
    Check(check::Arguments),
    /// Carry on a saved game
    Resume(resume::Arguments),
    /// Go through a game shot by shot, against the odds
    Review(review::Arguments),
    /// Print the chance of a ship on each square, given the shots so far
    Odds(odds::Arguments),
    /// Measure a level or a bot, or match two against each other
    Arena(arena::ArenaArguments),
    /// Rank levels and bots, with every pair playing a match
    Tournament(arena::TournamentArguments),
    /// Watch a saved game, or two levels or bots at play
    Watch(watch::Arguments),
    /// Be a bot: speak the protocol on standard input and output
    Bot(bot::Arguments),
    /// Invite a friend on another machine
    Host(network::HostArguments),
    /// Accept a friend's invitation
    Join(network::JoinArguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Display")]
pub(super) struct Display {
    /// Use prompts and printed boards, as when input or output is not a terminal
    #[arg(long, global = true)]
    pub plain: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long, global = true)]
    pub no_mouse: bool,
    /// Show every shot at once, with no animation
    #[arg(long, global = true)]
    pub no_effects: bool,
}

#[derive(Args)]
pub(super) struct RulesOption {
    #[arg(long, help = rules_help(), value_name = "NAME|FILE", default_value = "classic")]
    rules: PathBuf,
}

fn rules_help() -> String {
    format!("{}, the name of house rules, or a rules file", names_of_rules_with_ships().join(", "))
}

impl RulesOption {
    /// A name that is neither built in nor a file may be that of house rules.
    pub(super) fn load(&self) -> Result<Rules, Stop> {
        let is_unknown = |name: &&str| builtin_rules(name).is_none() && !self.rules.exists();
        let kept = self.rules.to_str().filter(is_unknown).map(|name| Store::locate().house_rules_file(name));
        let source = kept
            .filter(|path| path.is_file() && self.rules.components().count() == 1)
            .unwrap_or(self.rules.clone());
        load_rules(&source).map_err(|problems| bad_file(&source, &problems))
    }

    pub(super) fn unless_classic(&self) -> Option<&Path> {
        Some(self.rules.as_path()).filter(|&rules| rules != "classic")
    }
}

#[derive(Args)]
pub(super) struct LevelOption {
    /// How well the computer plays
    #[arg(long, default_value = "normal", ignore_case = true, value_parser = level_parser())]
    pub level: Level,
}

#[derive(Args)]
pub(super) struct GameOptions {
    /// A placement file, or "random"
    #[arg(long, value_name = "FILE|random")]
    pub fleet: Option<PathBuf>,
    /// Also save the game in this file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    let values = Level::ALL.map(|level| PossibleValue::new(level.name()).help(level.summary()));
    PossibleValuesParser::new(values).map(|name| Level::named(&name).unwrap_or_default())
}
