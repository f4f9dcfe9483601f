//! What a player has achieved: results, the daily streak and training.

mod cache;
pub(crate) mod daily;
pub(crate) mod highlights;
pub(crate) mod stats;
pub(crate) mod training;
