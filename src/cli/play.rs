//! `battleship` and `battleship play`.

use super::arguments::{Display, GameOptions, LevelOption, RulesOption};
use super::front_end::{dealer, fleet_choice};
use super::Stop;
use crate::ai::Level;
use crate::formats::classic_rules;
use crate::play::{FleetChoice, Plan};
use crate::tui::Opening;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    level: LevelOption,
    #[command(flatten)]
    game: GameOptions,
    /// Play a friend at this keyboard
    #[arg(long, conflicts_with = "level")]
    two_players: bool,
    /// Play the same game every time for the same input; the expert then does not learn
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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

pub(super) fn run(
    Arguments { rules, level, game, two_players, seed }: Arguments,
    display: Display,
) -> Result<(), Stop> {
    let (rules, fleet) = (rules.load()?, fleet_choice(game.fleet));
    let plan = if two_players {
        Plan::Friends { rules, fleet }
    } else {
        Plan::Computer { rules, level: level.level, fleet }
    };
    display.play(dealer(seed, game.record)?, plan)
}
