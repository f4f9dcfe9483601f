//! One module for each screen.

mod battle;
mod end;
mod games;
mod help;
mod join;
mod lobby;
mod menu;
mod picker;
mod placement;
mod record;
mod review;
mod settings;

pub(super) use battle::Battle;
pub(super) use end::End;
pub(super) use games::Games;
pub(super) use help::Help;
pub(super) use join::Join;
pub(super) use lobby::Lobby;
pub(super) use menu::Menu;
pub(super) use picker::Picker;
pub(super) use placement::Placement;
pub(super) use record::RecordScreen;
pub(super) use review::ReviewScreen;
pub(super) use settings::SettingsScreen;

use crate::engine::Direction;

/// The choice after `current`, or with `Direction::Left` the one before it, going round.
fn cycled<T: PartialEq + Clone>(choices: &[T], current: &T, direction: Direction) -> T {
    let step = if direction == Direction::Left { choices.len() - 1 } else { 1 };
    choices[choices
        .iter()
        .position(|choice| choice == current)
        .map_or(0, |index| (index + step) % choices.len())]
    .clone()
}
