//! Many games between levels and bots, and both ends of the bot protocol.

mod bot;
mod contestant;
mod process;
mod referee;
mod results;
mod seat;
mod series;

pub(crate) use bot::Bot;
pub(crate) use contestant::Entry;
pub(crate) use process::end_bots_on_interrupt;
pub(crate) use results::{Results, Score};
pub(crate) use series::Match;
