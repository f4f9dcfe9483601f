//! Chooses between the full screen and line mode, and does what both need before a game.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::arguments::Display;
use super::bad_file;
use crate::engine::{Fleet, Rules};
use crate::formats::{Layout, Record};
use crate::plain::{self, Console, Stop};
use crate::play::log::Name;
use crate::play::{Colours, Dealer, FleetChoice, Keeping, Look, Store};
use crate::text::printable_path;
use crate::tui::{self, Opening};

impl Display {
    pub(super) fn is_full_screen(self) -> bool {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        !self.plain && !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    pub(super) fn open(self, dealer: Dealer, opening: Opening) -> Result<(), Stop> {
        let limits = Look {
            colours: Colours::Full,
            ascii: self.ascii,
            mouse: !self.no_mouse,
            effects: !self.no_effects,
        };
        tui::run(dealer, limits, opening).map_err(|error| Stop::Failed(error.to_string()))
    }
}

/// Games fed from a pipe store nothing, unless `record` asks.
pub(super) fn dealer(seed: Option<u64>, record: Option<PathBuf>) -> Result<Dealer, Stop> {
    if let Some(path) = &record
        && fs::metadata(path).is_ok_and(|file| file.len() > 0)
        && Record::load(path).is_err()
    {
        let path = printable_path(path);
        return Err(Stop::Failed(format!(
            "{path} exists and is not a saved game that this can replace; choose another name"
        )));
    }
    let keeping = if Console::is_interactive() { Keeping::Stored } else { Keeping::Unstored };
    Ok(Dealer::new(Store::locate(), keeping, seed, record))
}

pub(super) fn fleet_choice(option: Option<PathBuf>) -> FleetChoice {
    match option {
        None => FleetChoice::Ask,
        Some(word) if word.as_os_str().eq_ignore_ascii_case("random") => FleetChoice::Random,
        Some(path) => FleetChoice::File(path),
    }
}

/// Gets a fleet in line mode. With nobody at the keyboard to mend it, a bad file is a failure.
pub(super) fn fleet_by_lines(
    console: &mut Console,
    dealer: &mut Dealer,
    choice: &FleetChoice,
    rules: &Rules,
    owner: Name,
) -> Result<Fleet, Stop> {
    let path: &Path = match choice {
        FleetChoice::Ask => return plain::ask_for_fleet(console, dealer, rules, owner),
        FleetChoice::Random => return Ok(dealer.random_fleet(rules)),
        FleetChoice::File(path) => path,
    };
    let layout = Layout::load(path, rules);
    match layout.fleet() {
        Ok(fleet) => Ok(fleet),
        Err(_) if Console::is_interactive() => plain::mend_fleet(console, dealer, path, layout, owner),
        Err(problems) => Err(bad_file(path, &problems)),
    }
}
