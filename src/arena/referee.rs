//! The referee's end of the protocol: a seat played by somebody's program.

use std::io;
use std::time::Duration;

use super::process::Process;
use super::seat::{Event, Seat};
use crate::contest::Foul;
use crate::engine::{Answer, Fleet, Rules, Square, Tracking};
use crate::formats::{Spelling, tokens};

pub(super) struct BotSeat {
    process: Process,
    rules: Rules,
    patience: Duration,
}

impl BotSeat {
    pub(super) fn start(
        program: &str,
        arguments: &[String],
        rules: &Rules,
        patience: Duration,
    ) -> io::Result<Self> {
        let process = Process::start(program, arguments)?;
        process.tell(&format!("rules {}", serde_json::to_string(rules.spec())?));
        Ok(Self { process, rules: rules.clone(), patience })
    }

    fn ask_for_shot(&mut self, tracking: &Tracking) -> Result<Square, Foul> {
        let answer = self.process.ask("shoot", self.patience)?;
        let square =
            self.rules.parse_square(&answer).map_err(|error| Foul::IllegalMove(error.to_string()))?;
        // Even where a repeat only costs the turn: two bots that repeated would never finish.
        if !tracking.unknown().contains(square) {
            return Err(Foul::IllegalMove(format!("{} is already known", self.rules.square_name(square))));
        }
        Ok(square)
    }
}

impl Seat for BotSeat {
    fn new_game(&mut self, seed: u64) {
        self.process.tell(&format!("seed {seed}\ngame {}", self.rules.name()));
    }

    fn place(&mut self) -> Result<Fleet, Foul> {
        let answer = self.process.ask("place", self.patience)?;
        Spelling::Forgiving
            .read_fleet(&answer, &self.rules)
            .map_err(|error| Foul::IllegalFleet(error.to_string()))
    }

    fn shoot(&mut self, tracking: &Tracking, shots: usize) -> Result<Vec<Square>, Foul> {
        (0..shots).map(|_| self.ask_for_shot(tracking)).collect()
    }

    fn observe(&mut self, event: Event) {
        let (process, rules) = (&self.process, &self.rules);
        let (keyword, shots) = match event {
            Event::Fired(shots) => ("result", shots),
            Event::FiredAt(shots) => ("incoming", shots),
            Event::Over(Some(fleet)) => {
                return process.tell(&format!("over {}", tokens::write_fleet(fleet)));
            }
            Event::Over(None) => return process.tell("over"),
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
