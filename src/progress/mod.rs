//! What a player has achieved: results, the daily streak, training and voyages.

mod cache;
pub(crate) mod daily;
pub(crate) mod highlights;
pub(crate) mod stats;
pub(crate) mod training;
pub(crate) mod voyage;
