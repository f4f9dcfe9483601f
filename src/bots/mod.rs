//! Both ends of the bot protocol, and the care of other people's programs.

mod command;
mod own;
mod process;
mod referee;
mod seat;
mod shutdown;
mod transcript;

pub(crate) use command::{BotCommand, shell_word};
pub(crate) use own::OwnBot;
pub(crate) use process::{LONGEST_LINE, TimeLimits};
pub(crate) use referee::{Referee, SEED_MASK};
pub(crate) use seat::{Event, Learner, Seat};
pub(crate) use shutdown::{OnInterrupt, is_stopping, kill_bots, see_bots_off, watch_signals};
pub(crate) use transcript::{Evidence, GameLog, Transcript};
