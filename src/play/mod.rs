//! Setting a game up, playing it, telling of it and keeping it.

mod bot_opponent;
mod consent;
pub(crate) mod daily;
mod dealer;
pub(crate) mod highlights;
pub(crate) mod log;
mod played;
mod session;
mod setup;
mod show;
pub(crate) mod stats;
mod thinker;
mod tip;
pub(crate) mod training;

pub(crate) use bot_opponent::BotChoice;
pub(crate) use consent::Consent;
pub(crate) use dealer::Dealer;
pub(crate) use session::Session;
pub(crate) use setup::{FleetChoice, Meeting, Placing, Plan, SetupError, Step};
pub(crate) use show::{Broadcast, Show};
pub(crate) use thinker::remark_after;
pub(crate) use tip::Tip;

pub(crate) use crate::net::Contact;
