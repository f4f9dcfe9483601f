//! `battleship resume`.

use std::path::PathBuf;

use super::arguments::Display;
use super::front_end::dealer;
use super::{bad_file, complain};
use crate::net;
use crate::plain::{self, Console, Stop};
use crate::play::{Dealer, OpenGame};
use crate::tui::Opening;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A saved game [default: the latest unfinished one]
    file: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, display: Display) -> Result<(), Stop> {
    let dealer = dealer(None, None)?;
    let game = if let Some(path) = &arguments.file {
        OpenGame::open(dealer.store(), path).map_err(|problems| bad_file(path, &problems))?
    } else {
        let mut skipped = Vec::new();
        let game = dealer.store().latest_unfinished(|_| true, &mut skipped);
        skipped.iter().for_each(|reason| complain(&format!("battleship: {reason}")));
        game.ok_or_else(|| {
            Stop::Failed("there is no unfinished game to resume; start one with `battleship`".into())
        })?
    };
    carry_on(dealer, game, display)
}

pub(super) fn carry_on(mut dealer: Dealer, game: OpenGame, display: Display) -> Result<(), Stop> {
    if display.is_full_screen() {
        return display.open(dealer, Opening::Resume(Box::new(game)));
    }
    let mut console = Console::new();
    let session =
        net::resume(&dealer, game, console.waker()).map_err(|error| Stop::Failed(error.to_string()))?;
    plain::play_with_rematches(&mut console, &mut dealer, session)
}
