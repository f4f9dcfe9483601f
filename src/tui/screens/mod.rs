//! One module for each screen.

mod battle;
mod consent;
mod daily;
mod end;
mod games;
mod help;
mod house_rules;
mod join;
mod lobby;
mod menu;
mod new_game;
mod paper;
mod picker;
mod placement;
mod record;
mod review;
mod settings;
mod train;

pub(super) use battle::Battle;
pub(super) use consent::ConsentScreen;
pub(super) use daily::DailyScreen;
pub(super) use end::End;
pub(super) use games::Games;
pub(super) use help::Help;
pub(super) use house_rules::HouseRules;
pub(super) use join::Join;
pub(super) use lobby::Lobby;
pub(super) use menu::Menu;
pub(super) use new_game::NewGame;
pub(super) use paper::PaperScreen;
pub(super) use picker::Picker;
pub(super) use placement::Placement;
pub(super) use record::RecordScreen;
pub(super) use review::ReviewScreen;
pub(super) use settings::SettingsScreen;
pub(super) use train::Train;
