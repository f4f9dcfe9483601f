//! The computer player: odds, shooting and hiding.
//!
//! Everything here works from a [`Tracking`](crate::engine::Tracking) grid, which holds no hidden ship.

mod computer;
mod endgame;
mod expert;
mod habits;
mod hiding;
mod level;
mod odds;
mod review;
mod search;
mod simple;

pub use computer::Computer;
pub use level::Level;
pub use odds::{NoLayout, Odds};

pub(crate) use habits::REMEMBERED_FLEETS;
pub(crate) use hiding::{Cover, CoverScale};
pub(crate) use review::{Judge, Judged, Review, Summary};
