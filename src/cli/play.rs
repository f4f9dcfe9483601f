//! `battleship` and `battleship play`.

use std::path::PathBuf;

use super::arena::{LimitOptions, introduce};
use super::front_end::{dealer, fleet_choice};
use super::options::{Display, GameOptions, LevelOption, RulesOption};
use super::{Stop, fleet_from};
use crate::ai::Level;
use crate::arena::{Entrant, Entry};
use crate::bots::GameLog;
use crate::formats::classic_rules;
use crate::play::{BotChoice, Dealer, FleetChoice, Plan};
use crate::text::printable_path;
use crate::tui::Opening;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    level: LevelOption,
    #[command(flatten)]
    game: GameOptions,
    /// Play this level, or "cmd:PROGRAM ARGS" for a bot; NAME= in front names it
    #[arg(long, value_name = "PLAYER", conflicts_with = "level")]
    opponent: Option<Entrant>,
    /// Give the opponent this placement file; the game stays out of the Record
    #[arg(long, value_name = "FILE")]
    enemy_fleet: Option<PathBuf>,
    /// Play a friend at this keyboard
    #[arg(long, conflicts_with_all = ["level", "opponent", "enemy_fleet"])]
    two_players: bool,
    /// Play the same game every time for the same input; the expert then does not learn
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    log: LogOption,
}

#[derive(clap::Args)]
pub(super) struct LogOption {
    /// Add the lines to and from a bot, and its stderr, to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl LogOption {
    /// Plays, with the log if one was asked for.
    pub(super) fn play(self, display: Display, mut dealer: Dealer, plan: Plan) -> Result<(), Stop> {
        let Some(path) = self.log else { return display.play(dealer, plan) };
        if !plan.may_run_a_bot() {
            return Err(Stop::Usage("this game is not against a bot, so leave out --log".into()));
        }
        let failed = |error| Stop::Failed(format!("cannot write {}: {error}", printable_path(&path)));
        let log = GameLog::append_to(&path).map_err(failed)?;
        dealer.bot_log = Some(log.clone());
        let outcome = display.play(dealer, plan);
        log.check().map_err(failed).and(outcome)
    }
}

/// Line mode has no menu, so there this is `play` with nothing chosen.
pub(super) fn menu(display: Display) -> Result<(), Stop> {
    let dealer = dealer(None, None)?;
    if display.is_full_screen() {
        return display.open(dealer, Opening::Menu);
    }
    display.play(
        dealer,
        Plan::Computer { rules: classic_rules(), level: Level::default(), fleet: FleetChoice::Ask },
    )
}

pub(super) fn run(arguments: Arguments, display: Display) -> Result<(), Stop> {
    let Arguments { rules, level, game, opponent, enemy_fleet, two_players, seed, limits, log } = arguments;
    let (rules, fleet) = (rules.load()?, fleet_choice(game.fleet));
    let enemy_fleet = enemy_fleet.map(|path| fleet_from(&path, &rules)).transpose()?;
    let plan = match opponent.map(|opponent| introduce([opponent])) {
        Some([Entrant { entry: Entry::Bot(command), short_name: name, .. }]) => {
            Plan::Bot { rules, bot: BotChoice { command, name, limits: limits.limits() }, fleet }
        }
        Some([Entrant { entry: Entry::Level(level), .. }]) => Plan::Computer { rules, level, fleet },
        None if two_players => Plan::Friends { rules, fleet },
        None => Plan::Computer { rules, level: level.level, fleet },
    };
    let mut dealer = dealer(seed, game.record)?;
    dealer.enemy_fleet = enemy_fleet;
    log.play(display, dealer, plan)
}
