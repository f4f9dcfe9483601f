//! `battleship resume`.

use std::net::IpAddr;
use std::path::PathBuf;

use super::arena::{LimitOptions, introduce};
use super::front_end::dealer;
use super::options::Display;
use super::output::complain;
use super::play::LogOption;
use super::{Stop, bad_file};
use crate::arena::{Entrant, Entry};
use crate::net::Hosting;
use crate::play::{BotChoice, Plan};
use crate::storage::OpenGame;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A saved game [default: the latest unfinished one]
    file: Option<PathBuf>,
    /// In a game that you host, listen on this address [default: as before]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// In a game that you host, listen on this port [default: as before, or a free one if that is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// In a game against a bot, run this one without being asked: "cmd:PROGRAM ARGS"
    #[arg(long, value_name = "PLAYER")]
    opponent: Option<Entrant>,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    log: LogOption,
}

pub(super) fn run(arguments: Arguments, display: Display) -> Result<(), Stop> {
    let dealer = dealer(None, None)?;
    let game = if let Some(path) = &arguments.file {
        OpenGame::open(dealer.store(), path).map_err(|problems| bad_file(path, &problems))?
    } else {
        let mut skipped = Vec::new();
        let game = dealer.store().latest_unfinished(&mut skipped);
        skipped.iter().for_each(|reason| complain(&format!("battleship: {reason}")));
        game.ok_or_else(|| {
            let other = if skipped.is_empty() { "" } else { " other" };
            Stop::Failed(format!("there is no{other} unfinished game to resume; start one with `battleship`"))
        })?
    };
    let hosting = Hosting { bind: arguments.bind, port: arguments.port };
    let (contest, limits) = (&game.record.contest, arguments.limits.limits());
    let bot = match arguments.opponent.map(|opponent| introduce([opponent])) {
        None => None,
        Some(_) if contest.bot().is_none() => {
            return Err(Stop::Usage("that game is not against a bot, so leave out --opponent".into()));
        }
        Some([Entrant { entry: Entry::Bot(command), short_name, is_named, .. }]) => {
            let is_same = contest.bot().is_some_and(|bot| bot.command == command.spelled());
            let name = if is_same && !is_named {
                contest.rivalry().names[contest.home_side().other()].clone()
            } else {
                short_name
            };
            Some(BotChoice { command, name, limits })
        }
        Some(_) => {
            return Err(Stop::Usage(
                "that game is against a bot, so write --opponent \"cmd:PROGRAM ARGS\"".into(),
            ));
        }
    };
    arguments.log.play(display, dealer, Plan::Resume { game: Box::new(game), hosting, bot, limits })
}
