//! The referee's end of the protocol: a seat played by somebody's program.

use super::process::Process;
use super::{BotCommand, Event, Seat, TimeLimits, Transcript};
use crate::contest::Foul;
use crate::engine::{Answer, Fleet, MoveError, Repeat, Rules, Square, SquareError, Tracking};
use crate::formats::{Spelling, tokens};
use crate::text::printable;

/// Seeds are kept to 53 bits, which every language's integers and JavaScript's numbers hold exactly.
pub(crate) const SEED_MASK: u64 = (1 << 53) - 1;

/// Even a bot that fires at random with no memory all but never needs so many.
const REPEATS_FOR_EACH_SQUARE: usize = 20;

pub(crate) struct Referee {
    process: Process,
    rules: Rules,
    /// Shots at known squares in this game, where those only cost the turn.
    repeats: usize,
}

impl Referee {
    pub(crate) fn start(
        command: &BotCommand,
        rules: &Rules,
        limits: TimeLimits,
        transcript: Transcript,
    ) -> Result<Self, Foul> {
        let cannot_run = |error: &dyn std::error::Error| {
            Foul::CannotRun(format!("{}: {error}", printable(&command.program)))
        };
        let spec = serde_json::to_string(rules.spec()).map_err(|error| cannot_run(&error))?;
        let mut process = Process::start(command, limits, transcript).map_err(|error| cannot_run(&error))?;
        process.tell(&format!("rules {spec}"));
        Ok(Self { process, rules: rules.clone(), repeats: 0 })
    }

    /// Sends the news now, and not with the next request.
    pub(crate) fn flush(&mut self) {
        self.process.flush();
    }

    fn ask_for_shot(&mut self, tracking: &Tracking) -> Result<Square, Foul> {
        let answer = self.process.ask("shoot")?;
        let square = self.rules.parse_square(&answer).map_err(|error| match error {
            SquareError::OffBoard { .. } => Foul::IllegalMove(error.to_string()),
            _ => Foul::Stray(answer),
        })?;
        if tracking.unknown().contains(square) {
            return Ok(square);
        }
        self.repeats += 1;
        // Two bots that went on repeating would never finish.
        let most = REPEATS_FOR_EACH_SQUARE * self.rules.board().area();
        match self.rules.spec().repeat {
            Repeat::Refused => {
                Err(Foul::IllegalMove(format!("{} is already known", self.rules.square_name(square))))
            }
            Repeat::CostsTurn if self.repeats > most => Err(Foul::EndlessRepeats(most)),
            Repeat::CostsTurn => Ok(square),
        }
    }
}

impl Seat for Referee {
    fn new_game(&mut self, seed: u64) {
        self.repeats = 0;
        self.process.tell(&format!("seed {}", seed & SEED_MASK));
        self.process.tell(&format!("game {}", self.rules.name()));
    }

    fn place(&mut self) -> Result<Fleet, Foul> {
        let answer = self.process.ask("place")?;
        let has_a_ship = answer.split_whitespace().any(|word| {
            word.split(':').nth(1).is_some_and(|start| {
                start.contains(|c: char| c.is_ascii_digit()) && start.contains(char::is_alphabetic)
            })
        });
        Spelling::Forgiving.read_fleet(&answer, &self.rules).map_err(|error| {
            if has_a_ship { Foul::IllegalFleet(error.to_string()) } else { Foul::Stray(answer) }
        })
    }

    fn shoot(&mut self, tracking: &Tracking, shots: usize) -> Result<Vec<Square>, Foul> {
        let mut volley = Vec::with_capacity(shots);
        while volley.len() < shots {
            let square = self.ask_for_shot(tracking)?;
            if volley.contains(&square) {
                return Err(MoveError::Doubled(self.rules.square_name(square)).into());
            }
            volley.push(square);
        }
        Ok(volley)
    }

    fn is_starting(&self) -> bool {
        !self.process.has_answered()
    }

    fn observe(&mut self, event: Event) {
        let (process, rules) = (&mut self.process, &self.rules);
        let (keyword, shots) = match event {
            Event::Fired(shots) => ("result", shots),
            Event::FiredAt(shots) => ("incoming", shots),
            Event::Over(fleet) => {
                process.tell(
                    &fleet.map_or("over".into(), |fleet| format!("over {}", tokens::write_fleet(fleet))),
                );
                return process.flush();
            }
        };
        for shot in shots {
            if let (Event::Fired(_), Answer::Sunk { ship, wreck: Some(hull) }) = (event, shot.answer) {
                process.tell(&format!("wreck {}", tokens::write_ship(ship, hull, rules)));
            }
            process.tell(&format!(
                "{keyword} {}={}",
                rules.square_name(shot.square),
                tokens::write_result(shot.answer, rules)
            ));
        }
    }
}
