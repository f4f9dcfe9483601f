//! What the two programs say to each other.

use serde::{Deserialize, Serialize};

use super::commitment::{Commitment, Salt};
use crate::engine::RulesSpec;

pub(super) const VERSION: u32 = 1;

/// A random name by which the host knows its guest again after a dropped connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GuestId(#[serde(with = "hex")] pub [u8; 16]);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Frame {
    Hello {
        guest: GuestId,
    },
    Welcome {
        rules: RulesSpec,
    },
    /// The game has its two players, or, as the frame's version will show, the versions differ.
    Refused,
    /// Opens each connection, and asks for the messages from this number on.
    Sync {
        received: usize,
    },
    Ping,
    Message {
        number: usize,
        body: Message,
    },
}

/// A step of the game. Squares, shots and fleets are written as in the bot protocol.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Message {
    Commit(Commitment),
    Fire {
        squares: Vec<String>,
    },
    Answer {
        shots: String,
        salts: Vec<Salt>,
    },
    Surrender,
    Open {
        fleet: String,
        fleet_salt: Salt,
        salts: Vec<Salt>,
    },
    /// The sender has caught a foul and stops playing.
    Abort {
        reason: String,
    },
}
