//! Line mode: prompts and printed boards, with no escape codes, for scripts and screen readers.

mod battle;
pub(crate) mod board;
mod console;
mod fleet;
mod setup;
mod transcript;

use console::Console;
pub(crate) use console::{Interruption, is_interactive, read_line};
pub(crate) use setup::run;
