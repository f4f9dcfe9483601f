//! Who plays a game, and what this machine knows of their fleets.

use std::fmt;

use super::Foul;
use crate::ai::Level;
use crate::engine::{Action, ByPlayer, Fleet, Player, Rules};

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
    /// A person against a program of their own.
    Bot {
        own: Player,
        bot: BotPlayer,
        fleets: ByPlayer<Fleet>,
    },
    /// Two levels or bots. One that forfeited before the first shot may have no fleet.
    Match {
        rules: Rules,
        fleets: ByPlayer<Option<Fleet>>,
    },
    /// A level or a bot, as Player 1, with nobody firing back.
    Solo {
        target: Fleet,
    },
}

impl Sides {
    pub(super) fn rules(&self) -> &Rules {
        match self {
            Self::Computer { fleets, .. } | Self::Friends { fleets } | Self::Bot { fleets, .. } => {
                fleets[Player::One].rules()
            }
            Self::Network { fleet, .. } | Self::Solo { target: fleet } => fleet.rules(),
            Self::Match { rules, .. } => rules,
        }
    }

    pub(super) fn fleet(&self, player: Player) -> Option<&Fleet> {
        match self {
            Self::Computer { fleets, .. } | Self::Friends { fleets } | Self::Bot { fleets, .. } => {
                Some(&fleets[player])
            }
            Self::Network { own, fleet, .. } if *own == player => Some(fleet),
            Self::Network { far: FarFleet::Verified(fleet), .. } => Some(fleet),
            Self::Network { .. } => None,
            Self::Match { fleets, .. } => fleets[player].as_ref(),
            Self::Solo { target } => Some(target).filter(|_| player == Player::Two),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ComputerPlayer {
    pub level: Level,
    pub seed: u64,
    /// Whether it studies the stored games, which a seeded one does not.
    pub learns: bool,
    /// Whether the person chose its fleet, and so knows where that lies.
    pub has_given_fleet: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct BotPlayer {
    /// What was run. It comes from a file in a saved game, so it is never run again without asking.
    pub command: String,
    /// Where it was run, which older records do not say.
    pub folder: Option<String>,
    pub seed: u64,
}

/// The fleet on another machine.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum FarFleet {
    Hidden,
    /// This action has been taken against it, and awaits its events.
    UnderFire(Action),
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
    Bot,
    /// No person plays.
    Arena,
}

impl fmt::Display for Opposition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Computer(level) => level.name(),
            Self::Network => "network",
            Self::Friend => "two players",
            Self::Bot => "bot",
            Self::Arena => "arena",
        })
    }
}
