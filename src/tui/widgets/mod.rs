//! The pieces that screens are made of.

pub(super) mod art;
pub(super) mod boards;
mod canvas;
pub(super) mod chart;
pub(super) mod dialog;
pub(super) mod field;
pub(super) mod grid;
mod grid_look;
pub(super) mod list;
pub(super) mod page;
pub(super) mod pane;
pub(super) mod roster;
pub(super) mod square_entry;
