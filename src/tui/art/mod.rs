//! Pictures and colours. They are data in `assets/`; this reads them, and paints with half blocks.

pub(super) mod canvas;
pub(super) mod effects;
pub(super) mod palette;
pub(super) mod portrait;
pub(super) mod sprites;
pub(super) mod title;
