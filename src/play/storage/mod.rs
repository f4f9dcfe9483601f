//! Everything that is kept on the disk.

mod game_file;
mod house_rules;
mod lock;
mod notebook;
mod open;
mod replace;
mod saver;
mod settings;
mod store;

pub(crate) use game_file::load_game;
pub(super) use notebook::Notebook;
pub(crate) use open::{OpenGame, check_record_file, open_for_review};
pub(crate) use replace::replace_file;
pub(crate) use saver::{Keeping, Saver};
pub(crate) use settings::{Colours, Look, Pace, Settings, Symbols, ThemeName};
pub(crate) use store::{Shelf, Store};
