//! Who can enter the arena, and the clock on their moves.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use super::referee::BotSeat;
use super::results::MoveTimes;
use crate::ai::{Computer, Level};
use crate::engine::{Fleet, Rules};
use crate::play::{Action, ComputerSeat, Event, Request, Seat};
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

/// A seat that plays game after game, and hides its own fleet.
pub(super) trait Strategy: Seat {
    fn new_game(&mut self, seed: u64);
    /// The fleet, or the foul that took its place.
    fn place(&mut self) -> Result<Fleet, String>;
}

impl Strategy for ComputerSeat {
    fn new_game(&mut self, seed: u64) {
        self.0.reseed(seed);
    }

    fn place(&mut self) -> Result<Fleet, String> {
        Ok(self.0.hide())
    }
}

pub(super) struct Contestant {
    pub strategy: Box<dyn Strategy>,
    pub times: MoveTimes,
}

impl Contestant {
    pub(super) fn enter(entry: &Entry, rules: &Rules, patience: Duration) -> Result<Box<Self>, String> {
        let strategy: Box<dyn Strategy> = match entry {
            Entry::Level(level) => Box::new(ComputerSeat(Computer::new(rules, *level, 0))),
            Entry::Program { program, arguments } => Box::new(
                BotSeat::start(program, arguments, rules, patience)
                    .map_err(|error| format!("cannot run {}: {error}", printable(program)))?,
            ),
        };
        Ok(Box::new(Self { strategy, times: MoveTimes::default() }))
    }
}

impl Seat for Contestant {
    fn respond(&mut self, request: Request) -> Option<Action> {
        let Request::Shoot { shots, .. } = request else { return None };
        let asked = Instant::now();
        let action = self.strategy.respond(request);
        self.times.add(shots, asked.elapsed());
        action
    }

    fn observe(&mut self, event: Event) {
        self.strategy.observe(event);
    }
}
