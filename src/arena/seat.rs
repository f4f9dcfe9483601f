//! What the arena asks of a player, whether that is a level or somebody's program.

use crate::ai::Computer;
use crate::contest::Foul;
use crate::engine::{Fleet, Shot, Square, Tracking};

/// A seat is shown its own tracking grid, and never the other fleet before the game is over.
pub(super) trait Seat {
    fn new_game(&mut self, seed: u64);
    fn place(&mut self) -> Result<Fleet, Foul>;
    fn shoot(&mut self, tracking: &Tracking, shots: usize) -> Result<Vec<Square>, Foul>;
    fn observe(&mut self, event: Event);
}

#[derive(Clone, Copy)]
pub(super) enum Event<'a> {
    Fired(&'a [Shot]),
    FiredAt(&'a [Shot]),
    /// With the opposing fleet, if there was one.
    Over(Option<&'a Fleet>),
}

impl Seat for Computer {
    fn new_game(&mut self, seed: u64) {
        self.reseed(seed);
    }

    fn place(&mut self) -> Result<Fleet, Foul> {
        Ok(self.hide())
    }

    fn shoot(&mut self, tracking: &Tracking, shots: usize) -> Result<Vec<Square>, Foul> {
        Ok(self.volley(tracking, shots))
    }

    fn observe(&mut self, event: Event) {
        if let Event::Over(Some(fleet)) = event {
            self.learn(fleet);
        }
    }
}
