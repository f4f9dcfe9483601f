//! A game in progress: who sits in each seat, the log, and saving.

mod dealer;
pub(crate) mod log;
mod saver;
mod seat;
mod session;
mod settings;
pub(crate) mod stats;
mod store;
mod tip;

pub(crate) use dealer::{Dealer, FleetChoice, Keeping};
pub(crate) use saver::{OpenGame, Saver};
pub(crate) use seat::{Action, ComputerSeat, Contact, Event, Human, Request, Seat};
pub(crate) use session::Session;
pub(crate) use settings::{Colours, Look, Settings};
pub(crate) use store::{Shelf, Store};
