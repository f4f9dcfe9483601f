//! The way from choosing a game to its battle, with a stop for each fleet that must be placed.

use super::battle;
use super::placement::Placement;
use crate::ai::Level;
use crate::engine::{Fleet, Player, Rules};
use crate::formats::Layout;
use crate::net::{self, Channel};
use crate::play::FleetChoice;
use crate::tui::Opponent;
use crate::tui::env::Env;
use crate::tui::screen::Screen;

/// What the fleet now being chosen is for.
pub(super) enum Plan {
    Computer(Level),
    FirstOfTwo { second: FleetChoice },
    SecondOfTwo { first: Fleet },
    Remote(Box<Channel>),
}

impl Plan {
    pub(super) fn against(opponent: Opponent, fleet: &FleetChoice) -> Self {
        match opponent {
            Opponent::Computer(level) => Self::Computer(level),
            Opponent::Friend => Self::FirstOfTwo { second: fleet.for_second_player() },
        }
    }

    /// Whose fleet it is, where two share the keyboard.
    pub(super) fn placer(&self) -> Option<Player> {
        match self {
            Self::FirstOfTwo { .. } => Some(Player::One),
            Self::SecondOfTwo { .. } => Some(Player::Two),
            Self::Computer(_) | Self::Remote(_) => None,
        }
    }

    pub(super) fn opposition(&self) -> &'static str {
        match self {
            Self::Computer(level) => level.name(),
            Self::FirstOfTwo { .. } | Self::SecondOfTwo { .. } => "two players",
            Self::Remote(_) => "network",
        }
    }

    /// The placement screen, unless the choice already gives a legal fleet.
    pub(super) fn begin(self, rules: &Rules, choice: &FleetChoice, env: &mut Env) -> Box<dyn Screen> {
        let fleet = env.dealer.random_fleet(rules);
        match choice {
            FleetChoice::Ask => Box::new(Placement::new(self, &fleet)),
            FleetChoice::Random => self.go_on(fleet, env),
            FleetChoice::File(path) => {
                let layout = Layout::load(path, rules);
                match layout.fleet() {
                    Ok(fleet) => self.go_on(fleet, env),
                    Err(_) => Box::new(Placement::new(self, &fleet).mending(path, layout)),
                }
            }
        }
    }

    pub(super) fn go_on(self, fleet: Fleet, env: &mut Env) -> Box<dyn Screen> {
        battle::screen(match self {
            Self::FirstOfTwo { second } => {
                return Self::SecondOfTwo { first: fleet.clone() }.begin(fleet.rules(), &second, env);
            }
            Self::SecondOfTwo { first } => env.dealer.two_players(first, fleet),
            Self::Computer(level) => env.dealer.against_computer(level, fleet),
            Self::Remote(channel) => net::start(&mut env.dealer, *channel, fleet),
        })
    }
}
