//! Who plays a game, and what this machine knows of their fleets.

use std::fmt;

use super::Foul;
use crate::ai::Level;
use crate::engine::{ByPlayer, Fleet, Player, Square};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Sides {
    /// The person at this keyboard plays `own`.
    Computer {
        own: Player,
        computer: ComputerPlayer,
        fleets: ByPlayer<Fleet>,
    },
    /// Two people at this keyboard.
    Friends {
        fleets: ByPlayer<Fleet>,
    },
    Network {
        own: Player,
        fleet: Fleet,
        far: FarFleet,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ComputerPlayer {
    pub level: Level,
    pub seed: u64,
    /// Whether it studies the stored games, which a seeded one does not.
    pub learns: bool,
}

/// The fleet on another machine.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum FarFleet {
    Hidden,
    /// This volley has been fired at it, and awaits its answers.
    UnderFire(Vec<Square>),
    /// The game is over, and the connection was down. Resuming will ask for it again.
    Interrupted,
    /// The game is over, and the other side would not open it.
    Unopened,
    Mismatch(Foul),
    Verified(Fleet),
}

impl FarFleet {
    /// Whether asking again is of no use.
    pub(crate) fn is_settled(&self) -> bool {
        matches!(self, Self::Unopened | Self::Mismatch(_) | Self::Verified(_))
    }
}

/// Who a game is against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) enum Opposition {
    Network,
    Computer(Level),
    Friend,
}

impl fmt::Display for Opposition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Computer(level) => level.name(),
            Self::Network => "network",
            Self::Friend => "two players",
        })
    }
}
