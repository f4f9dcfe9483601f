//! Setting a game up, and the one loop that plays it.

mod bot_opponent;
mod consent;
mod dealer;
mod network_news;
mod session;
mod setup;
mod thinker;

pub(crate) use bot_opponent::BotChoice;
pub(crate) use consent::Consent;
pub(crate) use dealer::Dealer;
pub(crate) use network_news::HOST_LEFT;
pub(crate) use session::Session;
pub(crate) use setup::{FleetChoice, Meeting, Placing, Plan, SetupError, Step};
pub(crate) use thinker::remark_after;
