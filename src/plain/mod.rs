//! Line mode: prompts and printed boards, with no escape codes, for scripts and screen readers.

mod battle;
pub(crate) mod board;
mod console;
mod fleet;
mod lobby;
mod transcript;

use battle::play;
pub(crate) use console::{Console, Stop, read_line};
pub(crate) use fleet::{ask_for_fleet, mend_fleet};
pub(crate) use lobby::{play_over_network, play_with_rematches};
