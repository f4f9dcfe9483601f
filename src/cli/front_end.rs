//! Chooses between the full screen and line mode, and does what both need before a game.

use std::path::PathBuf;

use super::Stop;
use super::options::Display;
use crate::bots::{OnInterrupt, watch_signals};
use crate::plain;
use crate::play::{Dealer, FleetChoice, Plan};
use crate::storage::{Keeping, Store, check_record_file};
use crate::tui::{self, Flags, Opening};

impl Display {
    pub(super) fn is_full_screen(self) -> bool {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        !self.plain && !is_dumb && tui::has_terminal()
    }

    pub(super) fn play(self, dealer: Dealer, plan: Plan) -> Result<(), Stop> {
        if self.is_full_screen() {
            self.open(dealer, Opening::Game(plan))
        } else {
            if plan.may_run_a_bot() {
                watch_signals(OnInterrupt::End)?;
            }
            Ok(plain::run(dealer, plan)?)
        }
    }

    pub(super) fn open(self, dealer: Dealer, opening: Opening) -> Result<(), Stop> {
        let flags = Flags { ascii: self.ascii, no_mouse: self.no_mouse, no_effects: self.no_effects };
        tui::run(dealer, flags, opening).map_err(|error| Stop::Failed(error.to_string()))
    }
}

/// Games fed from a pipe store nothing, unless `record` asks.
pub(super) fn dealer(seed: Option<u64>, record: Option<PathBuf>) -> Result<Dealer, Stop> {
    record.as_deref().map_or(Ok(()), check_record_file).map_err(Stop::Failed)?;
    let (store, keeping) =
        (Store::locate(), if plain::is_interactive() { Keeping::Stored } else { Keeping::Unstored });
    store.tidy();
    Ok(Dealer::new(store, keeping, seed, record))
}

pub(super) fn fleet_choice(option: Option<PathBuf>) -> FleetChoice {
    match option {
        None => FleetChoice::Ask,
        Some(word) if word.as_os_str().eq_ignore_ascii_case("random") => FleetChoice::Random,
        Some(path) => FleetChoice::File(path),
    }
}
