//! An entrant at play: started when needed, timed, and started afresh after a forfeit.

use std::time::{Duration, Instant};

use super::results::MoveTimes;
use super::{Entrant, Entry, Terms};
use crate::ai::Computer;
use crate::bots::{Event, Evidence, GameLog, Learner, Referee, Seat, TimeLimits, Transcript};
use crate::contest::Foul;
use crate::engine::{Fleet, Rules, Square, Tracking};

pub(super) struct Contestant {
    pub entrant: Entrant,
    rules: Rules,
    limits: TimeLimits,
    /// `None` between lives, and an error if it has none for this game.
    seat: Option<Result<Box<dyn Seat>, Foul>>,
    transcript: Transcript,
    /// As they stood at its latest foul.
    exchanges: Vec<String>,
    has_fired: bool,
    /// It was asked for a shot that got no result.
    is_out_of_step: bool,
    is_withdrawn: bool,
    times: MoveTimes,
}

impl Contestant {
    pub(super) fn new(entrant: Entrant, terms: &Terms) -> Self {
        Self {
            has_fired: matches!(entrant.entry, Entry::Level(_)),
            entrant,
            rules: terms.rules.clone(),
            limits: terms.limits,
            seat: None,
            transcript: Transcript::default(),
            exchanges: Vec::new(),
            is_out_of_step: false,
            is_withdrawn: false,
            times: MoveTimes::default(),
        }
    }

    /// Ends its life, and with that all that it has learned.
    pub(super) fn retire(&mut self) {
        (self.seat, self.is_out_of_step) = (None, false);
    }

    /// From now on it forfeits every game without being run.
    pub(super) fn withdraw(&mut self) {
        self.retire();
        self.is_withdrawn = true;
    }

    pub(super) fn new_game(&mut self, seed: u64, log: Option<&GameLog>) {
        if self.is_out_of_step {
            self.retire();
        }
        self.transcript.log_to(log, self.entrant.label());
        if self.seat.is_none() {
            self.seat = Some(self.start());
        }
        self.seat.iter_mut().flatten().for_each(|seat| seat.new_game(seed));
    }

    fn start(&self) -> Result<Box<dyn Seat>, Foul> {
        Ok(match &self.entrant.entry {
            _ if self.is_withdrawn => return Err(Foul::Withdrawn),
            Entry::Level(level) => Box::new(Learner::from(Computer::new(&self.rules, *level, 0))),
            Entry::Bot(command) => {
                Box::new(Referee::start(command, &self.rules, self.limits, self.transcript.clone())?)
            }
        })
    }

    fn ask<T>(&mut self, request: impl FnOnce(&mut dyn Seat) -> Result<T, Foul>) -> Result<T, Foul> {
        let answer = match &mut self.seat {
            Some(Ok(seat)) => request(seat.as_mut()),
            Some(Err(foul)) => Err(foul.clone()),
            None => Err(Foul::Withdrawn),
        };
        if let Err(foul) = &answer {
            self.exchanges = self.transcript.exchanges();
            // More time did not help, so a bot that never flushes is not given it again.
            if matches!(foul, Foul::TooSlow { answers: 0, .. }) && !self.has_fired {
                self.limits.start_up = Duration::ZERO;
            }
        }
        answer
    }

    /// Fails if it could not even be started.
    pub(super) fn check_presence(&mut self) -> Result<(), Foul> {
        self.ask(|_| Ok(()))
    }

    /// Asks for so many moves, and counts their time unless that includes its start-up.
    fn ask_timed<T>(
        &mut self,
        moves: usize,
        request: impl FnOnce(&mut dyn Seat) -> Result<T, Foul>,
    ) -> Result<T, Foul> {
        let is_running = matches!(&self.seat, Some(Ok(seat)) if !seat.is_starting());
        let asked = Instant::now();
        let answer = self.ask(request);
        if is_running {
            self.times.add(moves, asked.elapsed());
        }
        answer
    }

    pub(super) fn place(&mut self) -> Result<Fleet, Foul> {
        self.ask_timed(1, |seat| seat.place())
    }

    pub(super) fn shoot(&mut self, tracking: &Tracking, shots: usize) -> Result<Vec<Square>, Foul> {
        let volley = self.ask_timed(shots, |seat| seat.shoot(tracking, shots));
        self.has_fired |= volley.is_ok();
        volley
    }

    /// A win by forfeit goes only to one that can play itself.
    pub(super) fn prove_able(&mut self) -> Result<(), Foul> {
        if self.has_fired {
            return self.check_presence();
        }
        self.is_out_of_step = true;
        self.shoot(&Tracking::new(&self.rules), 1).map(drop)
    }

    pub(super) fn observe(&mut self, event: Event) {
        self.seat.iter_mut().flatten().for_each(|seat| seat.observe(event));
    }

    /// After a forfeit a bot is in an unknown state. Only once it has gone is its standard error complete.
    pub(super) fn dismiss(&mut self) -> Evidence {
        let has_run = matches!(self.seat, Some(Ok(_)));
        self.retire();
        let evidence = Evidence {
            exchanges: std::mem::take(&mut self.exchanges),
            complaints: self.transcript.complaints(),
        };
        if has_run { evidence } else { Evidence::default() }
    }

    pub(super) fn take_times(&mut self) -> MoveTimes {
        std::mem::take(&mut self.times)
    }
}
