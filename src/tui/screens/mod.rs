//! One module for each screen.

mod battle;
mod end;
mod games;
mod help;
mod lobby;
mod menu;
mod picker;
mod placement;
mod plan;
mod record;
mod review;
mod settings;

pub(super) use help::Help;
pub(super) use menu::Menu;

use self::lobby::Lobby;
use self::plan::Plan;
use self::review::ReviewScreen;
use super::Opening;
use super::env::Env;
use super::screen::Screen;
use crate::engine::Direction;
use crate::net::{self, NetError};
use crate::play::OpenGame;

/// The screen in front of the menu when the program starts, if there is one.
pub(super) fn first(opening: Opening, env: &mut Env) -> Result<Option<Box<dyn Screen>>, NetError> {
    Ok(Some(match opening {
        Opening::Menu => return Ok(None),
        Opening::Play { rules, opponent, fleet } => {
            Plan::against(opponent, &fleet).begin(&rules, &fleet, env)
        }
        Opening::Duel(duel) => battle::screen(env.dealer.duel(&duel)),
        Opening::Resume(game) => resume(*game, env)?,
        Opening::Review(record) => Box::new(ReviewScreen::new(*record)),
        Opening::Host { hosting, rules, fleet } => Box::new(Lobby::host(hosting, &rules, fleet, env)?),
        Opening::Join { invitation, fleet } => Box::new(Lobby::join(invitation, fleet, env)),
    }))
}

fn resume(game: OpenGame, env: &Env) -> Result<Box<dyn Screen>, NetError> {
    net::resume(&env.dealer, game, env.waker.clone()).map(battle::screen)
}

/// The choice after `current`, or with `Direction::Left` the one before it, going round.
fn cycled<T: PartialEq + Clone>(choices: &[T], current: &T, direction: Direction) -> T {
    let step = if direction == Direction::Left { choices.len() - 1 } else { 1 };
    choices[choices
        .iter()
        .position(|choice| choice == current)
        .map_or(0, |index| (index + step) % choices.len())]
    .clone()
}
