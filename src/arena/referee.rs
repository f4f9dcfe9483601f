//! The referee's end of the protocol: a seat played by somebody's program.

use std::io;
use std::time::Duration;

use super::contestant::Strategy;
use super::process::Process;
use crate::engine::{Answer, Fleet, Rules, Square, Tracking};
use crate::formats::{Spelling, tokens};
use crate::play::{Action, Event, Request, Seat};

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

    fn ask_for_shot(&mut self, tracking: &Tracking) -> Result<Square, String> {
        let answer = self.process.ask("shoot", self.patience)?;
        let square =
            self.rules.parse_square(&answer).map_err(|error| format!("made an illegal move: {error}"))?;
        // Even where a repeat only costs the turn: two bots that repeated would never finish.
        if !tracking.unknown().contains(square) {
            return Err(format!("made an illegal move: {} is already known", self.rules.square_name(square)));
        }
        Ok(square)
    }
}

impl Strategy for BotSeat {
    fn new_game(&mut self, seed: u64) {
        self.process.tell(&format!("seed {seed}\ngame {}", self.rules.name()));
    }

    fn place(&mut self) -> Result<Fleet, String> {
        let answer = self.process.ask("place", self.patience)?;
        Spelling::Forgiving
            .read_fleet(&answer, &self.rules)
            .map_err(|error| format!("placed an illegal fleet: {error}"))
    }
}

impl Seat for BotSeat {
    fn respond(&mut self, request: Request) -> Option<Action> {
        let Request::Shoot { tracking, shots } = request else { return None };
        let volley: Result<Vec<Square>, String> = (0..shots).map(|_| self.ask_for_shot(tracking)).collect();
        Some(volley.map_or_else(Action::Foul, Action::Fire))
    }

    fn observe(&mut self, event: Event) {
        let (process, rules) = (&self.process, &self.rules);
        let (keyword, shots) = match event {
            Event::Fired(shots) => ("result", shots),
            Event::FiredAt(shots) => ("incoming", shots),
            Event::Over { opposing_fleet: Some(fleet), .. } => {
                return process.tell(&format!("over {}", tokens::write_fleet(fleet)));
            }
            Event::Over { opposing_fleet: None, .. } => return process.tell("over"),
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
