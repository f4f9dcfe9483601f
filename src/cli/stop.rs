//! Why a command ended before its work was done.

use std::io;

use crate::plain::Interruption;

#[derive(Debug, thiserror::Error)]
pub(super) enum Stop {
    #[error("the player left")]
    Quit,
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    Usage(String),
    /// A failure that has been explained already.
    #[error("see above")]
    Reported,
    /// By Ctrl-C, after printing what there was.
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<Interruption> for Stop {
    fn from(interruption: Interruption) -> Self {
        match interruption {
            Interruption::Quit => Self::Quit,
            Interruption::Io(error) => Self::Io(error),
            Interruption::InputEnded | Interruption::Failed(_) => Self::Failed(interruption.to_string()),
        }
    }
}
