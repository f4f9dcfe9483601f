//! What a player has achieved: results, the dailies' streaks, training and voyages.

mod cache;
pub(crate) mod calendar;
pub(crate) mod challenge;
pub(crate) mod daily;
pub(crate) mod highlights;
pub(crate) mod logic;
pub(crate) mod quest;
pub(crate) mod stats;
pub(crate) mod training;
pub(crate) mod voyage;
