//! The commands.

use clap::{Parser, Subcommand};

use super::options::Display;
use super::{
    arena, bot, challenge, check, coaching, duel, logic, network, odds, play, resume, review, voyage, watch,
};

#[derive(Parser)]
#[command(name = "battleship", version, about, max_term_width = 100)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub display: Display,
}

// Building the options of every command would delay the first frame.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Play the computer, your bot, or a friend at this keyboard
    Play(play::Arguments),
    /// Sail a campaign of short battles, with a fleet that grows
    Voyage(voyage::Arguments),
    /// Sink today's fleet, the same for everyone, in as few shots as you can
    Daily(coaching::DailyArguments),
    /// Solve today's logic puzzle, a new one, or one from a file
    Logic(logic::Arguments),
    /// Find the best shot in ten puzzles, from your own games first
    Train,
    /// Enter the results of a game on paper, and see the odds
    Assist(coaching::AssistArguments),
    /// Race a friend to find the squares in a duel file
    Duel(duel::Arguments),
    /// Check placement, duel, rules and puzzle files, and list their problems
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
    /// Send a friend a fleet through any chat, or hunt theirs
    Challenge(challenge::Arguments),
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
