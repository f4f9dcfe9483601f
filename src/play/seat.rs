//! Who plays a side: a person here, the computer, a bot or a friend's machine.

use std::any::Any;

use crate::ai::Computer;
use crate::engine::{Answer, Ending, Fleet, Shot, Square, Tracking};
use crate::formats::Verification;

/// One side of a [`Session`](super::Session). A seat is shown tracking grids, and never the other fleet
/// before the game is over.
pub(crate) trait Seat: Any {
    /// What this seat does now, or `None` if it has nothing yet.
    fn respond(&mut self, request: Request) -> Option<Action>;

    fn observe(&mut self, _event: Event) {}

    /// What this seat needs in the record in order to carry on after a restart.
    fn state_to_save(&self) -> Option<serde_json::Value> {
        None
    }

    /// Called after each save. Nothing may leave the machine that a restart would forget.
    fn saved(&mut self) {}

    /// How things stand with a seat on another machine.
    fn contact(&self) -> Option<Contact> {
        None
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Request<'a> {
    Shoot {
        tracking: &'a Tracking,
        shots: usize,
    },
    /// Only a seat that keeps its fleet to itself is asked this. `tracking` is the attacker's.
    Answer {
        tracking: &'a Tracking,
        volley: &'a [Square],
    },
    /// Nothing is due, but a seat may speak up at any time.
    Wait,
}

#[derive(Debug)]
pub(crate) enum Action {
    Fire(Vec<Square>),
    Answer(Vec<Answer>),
    Surrender,
    /// The seat broke the rules. The text follows its name: "fired out of turn".
    Foul(String),
    /// After the game, the seat shows the fleet that it had kept to itself.
    Open(Fleet),
    /// It has not done so in time.
    StayClosed(Verification),
    /// Only the seat's own state has changed.
    Update,
}

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Fired(&'a [Shot]),
    FiredAt(&'a [Shot]),
    Over { has_won: bool, ending: Ending, foul: Option<&'a str>, opposing_fleet: Option<&'a Fleet> },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Contact {
    Placing,
    Playing,
    WantsRematch,
    Lost,
    /// Reconnecting is of no use, for this reason.
    Failed(String),
}

/// A person at this keyboard, whose moves come through the front end.
pub(crate) struct Human;

impl Seat for Human {
    fn respond(&mut self, _: Request) -> Option<Action> {
        None
    }
}

pub(crate) struct ComputerSeat(pub Computer);

impl Seat for ComputerSeat {
    fn respond(&mut self, request: Request) -> Option<Action> {
        let Request::Shoot { tracking, shots } = request else { return None };
        let mut volley = Vec::with_capacity(shots);
        for _ in 0..shots {
            volley.push(self.0.aim(tracking, &volley)?);
        }
        Some(Action::Fire(volley))
    }

    fn observe(&mut self, event: Event) {
        if let Event::Over { opposing_fleet: Some(fleet), .. } = event {
            self.0.learn(fleet);
        }
    }
}
