//! `battleship` and `battleship play`.

use super::arguments::{Display, GameOptions, LevelOption, RulesOption};
use super::front_end::{dealer, fleet_by_lines, fleet_choice};
use super::rules_from;
use crate::ai::Level;
use crate::engine::Player;
use crate::plain::{self, Console, Stop};
use crate::play::Settings;
use crate::play::log::Name;
use crate::tui::{Opening, Opponent};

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
    if display.is_full_screen() {
        return display.open(dealer(None, None)?, Opening::Menu);
    }
    let (rules, level) = (RulesOption { rules: "classic".into() }, LevelOption { level: Level::default() });
    run(
        Arguments {
            rules,
            level,
            game: GameOptions { fleet: None, record: None },
            two_players: false,
            seed: None,
        },
        display,
    )
}

pub(super) fn run(arguments: Arguments, display: Display) -> Result<(), Stop> {
    let Arguments {
        rules: RulesOption { rules: source },
        level: LevelOption { level },
        game,
        two_players,
        seed,
    } = arguments;
    let rules = rules_from(&source)?;
    let (mut dealer, fleet) = (dealer(seed, game.record)?, fleet_choice(game.fleet));
    if display.is_full_screen() {
        // If this fails then so will saving the game, which says so.
        let remember = |settings: &mut Settings| {
            settings.choose_rules(&source);
            settings.level = if two_players { settings.level } else { level };
        };
        Settings::update(dealer.store(), remember).ok();
        let opponent = if two_players { Opponent::Friend } else { Opponent::Computer(level) };
        return display.open(dealer, Opening::Play { rules, opponent, fleet });
    }
    let console = &mut Console::new();
    let session = if two_players {
        let one = fleet_by_lines(console, &mut dealer, &fleet, &rules, Name::Numbered(Player::One))?;
        let two = fleet_by_lines(
            console,
            &mut dealer,
            &fleet.for_second_player(),
            &rules,
            Name::Numbered(Player::Two),
        )?;
        dealer.two_players(one, two)
    } else {
        let fleet = fleet_by_lines(console, &mut dealer, &fleet, &rules, Name::You)?;
        dealer.against_computer(level, fleet)
    };
    plain::play_with_rematches(console, &mut dealer, session)
}
