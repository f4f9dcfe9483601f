//! What a player does on a turn, and what comes of it.

use super::{Player, Shot, Square};

/// What a player does on a turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Action {
    /// A volley, which is a single shot under most rules.
    Fire(Vec<Square>),
}

/// One thing that an action brought about. Records, peers, bots and screens all read a turn as these.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    Shot(Shot),
}

/// One volley: a single shot, under most rules.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who fired.
    pub player: Player,
    /// The shots, in order.
    pub shots: Vec<Shot>,
    pub(crate) action: Action,
    pub(crate) events: Vec<Event>,
}

impl Action {
    /// The squares that it is aimed at.
    pub(crate) fn targets(&self) -> &[Square] {
        match self {
            Self::Fire(volley) => volley,
        }
    }
}

impl Event {
    pub(crate) fn shot(self) -> Option<Shot> {
        match self {
            Self::Shot(shot) => Some(shot),
        }
    }
}

impl Turn {
    /// A volley keeps only the shots that landed, so that a winning turn equals its own record.
    pub(super) fn new(player: Player, action: &Action, events: &[Event]) -> Self {
        let shots: Vec<Shot> = events.iter().filter_map(|event| event.shot()).collect();
        let action = match action {
            Action::Fire(volley) => Action::Fire(volley[..shots.len()].into()),
        };
        Self { player, shots, action, events: events.into() }
    }
}
