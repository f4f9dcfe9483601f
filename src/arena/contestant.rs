//! Who can enter the arena, and the clock on their moves.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use super::referee::BotSeat;
use super::results::MoveTimes;
use super::seat::{Learner, Seat};
use crate::ai::{Computer, Level};
use crate::contest::Foul;
use crate::engine::{Game, Rules, Square};
use crate::text::printable;

/// A player as the command line names one.
#[derive(Debug, Clone)]
pub(crate) enum Entry {
    Level(Level),
    Program { program: String, arguments: Vec<String> },
}

impl FromStr for Entry {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some(command) = text.strip_prefix("cmd:") else {
            return Level::named(text)
                .map(Self::Level)
                .ok_or("use easy, normal, hard, expert or \"cmd:PROGRAM ARGS\"");
        };
        // A backslash is part of a path on Windows, not an escape.
        let command = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() };
        let words = shlex::split(&command).ok_or("a quote is not closed")?;
        let (program, arguments) = words.split_first().ok_or("name a program after cmd:")?;
        Ok(Self::Program { program: program.clone(), arguments: arguments.into() })
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Program { program, arguments } => {
                f.write_str(&printable(format!("cmd:{program} {}", arguments.join(" ")).trim_end()))
            }
        }
    }
}

pub(super) struct Contestant {
    pub seat: Box<dyn Seat>,
    pub times: MoveTimes,
}

impl Contestant {
    pub(super) fn enter(entry: &Entry, rules: &Rules, patience: Duration) -> Result<Self, String> {
        let seat: Box<dyn Seat> = match entry {
            Entry::Level(level) => Box::new(Learner::from(Computer::new(rules, *level, 0))),
            Entry::Program { program, arguments } => Box::new(
                BotSeat::start(program, arguments, rules, patience)
                    .map_err(|error| format!("cannot run {}: {error}", printable(program)))?,
            ),
        };
        Ok(Self { seat, times: MoveTimes::default() })
    }

    /// The mover's volley, timed.
    pub(super) fn shoot(&mut self, game: &Game) -> Result<Vec<Square>, Foul> {
        let asked = Instant::now();
        let volley = self.seat.shoot(game.tracking(game.mover()), game.shots_due());
        self.times.add(game.shots_due(), asked.elapsed());
        volley
    }
}
