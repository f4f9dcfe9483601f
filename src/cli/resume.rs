//! `battleship resume`.

use std::net::IpAddr;
use std::path::PathBuf;

use super::Stop;
use super::arguments::Display;
use super::front_end::dealer;
use super::bad_file;
use super::output::complain;
use crate::net::Hosting;
use crate::play::{OpenGame, Plan};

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
}

pub(super) fn run(arguments: &Arguments, display: Display) -> Result<(), Stop> {
    let dealer = dealer(None, None)?;
    let game = if let Some(path) = &arguments.file {
        OpenGame::open(dealer.store(), path).map_err(|problems| bad_file(path, &problems))?
    } else {
        let mut skipped = Vec::new();
        let game = dealer.store().latest_unfinished(&mut skipped);
        skipped.iter().for_each(|reason| complain(&format!("battleship: {reason}")));
        game.ok_or_else(|| {
            Stop::Failed("there is no unfinished game to resume; start one with `battleship`".into())
        })?
    };
    let hosting = Hosting { bind: arguments.bind, port: arguments.port };
    display.play(dealer, Plan::Resume { game: Box::new(game), hosting })
}
