//! The game's end of the bot protocol.

use super::process::Process;
use super::program::{News, Program};
use super::{BotCommand, TimeLimits, Transcript};
use crate::contest::Foul;
use crate::engine::{
    Action, Answer, Event, Fleet, Game, MoveError, Repeat, Rules, Square, SquareError, Tracking,
};
use crate::formats::{Spelling, tokens};
use crate::text::printable;

/// Seeds are kept to 53 bits, which every language's integers and JavaScript's numbers hold exactly.
pub(crate) const SEED_MASK: u64 = (1 << 53) - 1;

/// Even a bot that fires at random with no memory all but never needs so many.
const REPEATS_FOR_EACH_SQUARE: usize = 20;

/// Somebody's bot, running as a process.
pub(super) struct BotProgram {
    process: Process,
    rules: Rules,
    /// Shots at known squares in this game, where those only cost the turn.
    repeats: usize,
}

impl BotProgram {
    pub(super) fn start(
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
}

impl Program for BotProgram {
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

    fn act(&mut self, game: &Game) -> Result<Action, Foul> {
        let mut volley = Vec::new();
        while volley.len() < game.shots_due() {
            let square = self.shoot(game.tracking(game.mover()))?;
            if volley.contains(&square) {
                return Err(MoveError::Doubled(self.rules.square_name(square)).into());
            }
            volley.push(square);
        }
        Ok(Action::Fire(volley))
    }

    fn shoot(&mut self, tracking: &Tracking) -> Result<Square, Foul> {
        let answer = self.process.ask("shoot")?;
        let square = self.rules.parse_square(&answer).map_err(|error| match error {
            SquareError::OffBoard { .. } => Foul::IllegalMove(error.to_string()),
            _ => Foul::Stray(answer),
        })?;
        if tracking.unknown().contains(square) {
            return Ok(square);
        }
        if self.rules.islands().contains(square) {
            return Err(MoveError::Island(self.rules.square_name(square)).into());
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

    fn flush(&mut self) {
        self.process.flush();
    }

    fn is_starting(&self) -> bool {
        !self.process.has_answered()
    }

    fn hear(&mut self, news: News) {
        let Self { process, rules, .. } = self;
        let (keyword, events) = match news {
            News::OwnTurn(events) => ("result", events),
            News::OtherTurn(events) => ("incoming", events),
            News::Over(fleet) => {
                process.tell(
                    &fleet.map_or("over".into(), |fleet| format!("over {}", tokens::write_fleet(fleet))),
                );
                return process.flush();
            }
        };
        for &Event::Shot(shot) in events {
            if let (News::OwnTurn(_), Answer::Sunk { ship, wreck: Some(hull) }) = (news, shot.answer) {
                process.tell(&format!("wreck {}", tokens::write_ship(ship, hull, rules)));
            }
            let result = tokens::write_result(shot.answer, rules);
            process.tell(&format!("{keyword} {}={result}", rules.square_name(shot.square)));
        }
    }
}
