//! Chooses between the full screen and line mode, and does what both need before a game.

use std::path::PathBuf;

use super::Stop;
use super::options::Display;
use crate::bots::{OnInterrupt, watch_signals};
use crate::plain;
use crate::play::{FleetChoice, Launcher, Setup};
use crate::storage::{Settings, Store, Storing, check_record_file};
use crate::tui::{self, Flags, Opening};

impl Display {
    pub(super) fn is_full_screen(self) -> bool {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        !self.plain && !is_dumb && tui::has_terminal()
    }

    /// Games fed from a pipe store nothing, unless `record` asks.
    pub(super) fn launcher(self, seed: Option<u64>, record: Option<PathBuf>) -> Result<Launcher, Stop> {
        record.as_deref().map_or(Ok(()), check_record_file).map_err(Stop::Failed)?;
        let store = Store::locate();
        store.tidy();
        let storing = if plain::is_interactive() { Storing::Everything } else { Storing::OnlyNetworkGames };
        let mut launcher = Launcher::new(store, storing, seed, record);
        launcher.names = self.is_full_screen().then(|| Settings::load(launcher.store()).names.into());
        Ok(launcher)
    }

    pub(super) fn play(self, launcher: Launcher, setup: Box<Setup>) -> Result<(), Stop> {
        if self.is_full_screen() {
            self.open(launcher, Opening::Game(setup))
        } else {
            if setup.may_run_a_bot() {
                watch_signals(OnInterrupt::End)?;
            }
            Ok(plain::run(launcher, setup)?)
        }
    }

    pub(super) fn open(self, launcher: Launcher, opening: Opening) -> Result<(), Stop> {
        let flags = Flags { ascii: self.ascii, no_mouse: self.no_mouse, no_effects: self.no_effects };
        tui::run(launcher, flags, opening).map_err(|error| Stop::Failed(error.to_string()))
    }
}

pub(super) fn fleet_choice(option: Option<PathBuf>) -> FleetChoice {
    match option {
        None => FleetChoice::Ask,
        Some(word) if word.as_os_str().eq_ignore_ascii_case("random") => FleetChoice::Random,
        Some(path) => FleetChoice::File(path),
    }
}
