//! `battleship host` and `battleship join`.

use std::net::IpAddr;

use super::arguments::{Display, GameOptions, RulesOption};
use super::front_end::{dealer, fleet_by_lines, fleet_choice};
use super::{resume, rules_from};
use crate::net::{self, Channel, Code, Hosting, Invitation};
use crate::plain::{self, Console, Stop};
use crate::play::FleetChoice;
use crate::play::log::Name;
use crate::tui::Opening;

#[derive(clap::Args)]
pub(super) struct HostArguments {
    /// Listen on this address only [default: all interfaces]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// Listen on this port; 0 takes a free one [default: 7447, or a free one if that is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    game: GameOptions,
}

#[derive(clap::Args)]
pub(super) struct JoinArguments {
    /// The host's address and port, from the invitation
    address: String,
    /// The code from the invitation
    code: Code,
    #[command(flatten)]
    game: GameOptions,
}

pub(super) fn host(
    HostArguments { bind, port, rules, game }: HostArguments,
    display: Display,
) -> Result<(), Stop> {
    let (hosting, rules) = (Hosting { bind, port }, rules_from(&rules.rules)?);
    let (mut dealer, choice) = (dealer(None, game.record)?, fleet_choice(game.fleet));
    if display.is_full_screen() {
        return display.open(dealer, Opening::Host { hosting, rules, fleet: choice });
    }
    let console = &mut Console::new();
    // A bad file should not be found out only after the friend has come.
    let early = matches!(choice, FleetChoice::File(_))
        .then(|| fleet_by_lines(console, &mut dealer, &choice, &rules, Name::You))
        .transpose()?;
    let channel =
        Channel::host(hosting, &rules, console.waker()).map_err(|error| Stop::Failed(error.to_string()))?;
    plain::play_over_network(console, &mut dealer, channel, |console, dealer, rules| {
        early.map_or_else(|| fleet_by_lines(console, dealer, &choice, rules, Name::You), Ok)
    })
}

pub(super) fn join(
    JoinArguments { address, code, game }: JoinArguments,
    display: Display,
) -> Result<(), Stop> {
    let invitation = Invitation::new(&address, code).map_err(|error| Stop::Usage(error.to_string()))?;
    let (mut dealer, choice) = (dealer(None, game.record)?, fleet_choice(game.fleet));
    if let Some(game) = net::saved_game_for(dealer.store(), &invitation) {
        return resume::carry_on(dealer, game, display);
    }
    if display.is_full_screen() {
        return display.open(dealer, Opening::Join { invitation, fleet: choice });
    }
    let console = &mut Console::new();
    let channel = Channel::join(invitation, console.waker());
    plain::play_over_network(console, &mut dealer, channel, |console, dealer, rules| {
        fleet_by_lines(console, dealer, &choice, rules, Name::You)
    })
}
