//! What the daily and a friend's challenge have in common: a hunt whose first try is kept, shot by shot.

use crate::coach::Hunt;
use crate::engine::{MoveError, Shot, Square};

/// A hunt with something at stake.
pub(crate) trait Quest {
    fn hunt(&self) -> &Hunt;

    fn title(&self) -> String;

    /// The shot is saved before it is answered.
    fn fire(&mut self, square: Square) -> Result<Shot, NotFired>;

    /// What the player has yet to be told about scoring or saving.
    fn take_trouble(&mut self) -> Option<String>;
}

/// Why a shot was not fired.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotFired {
    #[error(transparent)]
    Refused(#[from] MoveError),
    #[error("this try has gone on in another window; here is how it stands now")]
    Overtaken,
}
