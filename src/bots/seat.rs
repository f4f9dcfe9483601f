//! What a game asks of a player, whether that is a level or somebody's program.

use crate::ai::Computer;
use crate::contest::Foul;
use crate::engine::{Fleet, Shot, Square, Tracking};

/// A seat is shown its own tracking grid, and never the other fleet before the game is over.
pub(crate) trait Seat: Send {
    fn new_game(&mut self, seed: u64);
    fn place(&mut self) -> Result<Fleet, Foul>;
    fn shoot(&mut self, tracking: &Tracking, shots: usize) -> Result<Vec<Square>, Foul>;
    fn observe(&mut self, event: Event);

    /// Whether the time of its next answer will include its start-up.
    fn is_starting(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Fired(&'a [Shot]),
    FiredAt(&'a [Shot]),
    /// With the opposing fleet, if there was one.
    Over(Option<&'a Fleet>),
}

/// A level, with the shots of the game so far.
pub(crate) struct Learner {
    pub(super) computer: Computer,
    fired: Vec<Square>,
    pub(super) incoming: Vec<Square>,
}

impl From<Computer> for Learner {
    fn from(computer: Computer) -> Self {
        Self { computer, fired: Vec::new(), incoming: Vec::new() }
    }
}

impl Seat for Learner {
    fn new_game(&mut self, seed: u64) {
        self.computer.reseed(seed);
        self.fired.clear();
        self.incoming.clear();
    }

    fn place(&mut self) -> Result<Fleet, Foul> {
        Ok(self.computer.hide())
    }

    fn shoot(&mut self, tracking: &Tracking, shots: usize) -> Result<Vec<Square>, Foul> {
        Ok(self.computer.volley(tracking, shots))
    }

    fn observe(&mut self, event: Event) {
        match event {
            Event::Fired(shots) => self.fired.extend(shots.iter().map(|shot| shot.square)),
            Event::FiredAt(shots) => self.incoming.extend(shots.iter().map(|shot| shot.square)),
            Event::Over(Some(fleet)) => self.computer.learn_game(fleet, &self.fired, &self.incoming),
            Event::Over(None) => {}
        }
    }
}
