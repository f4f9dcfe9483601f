//! Where one ship lies.

use super::{Direction, Square, Squares};

/// The way that a ship runs from its first square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// To the right.
    Across,
    /// Downwards.
    Down,
}

impl Orientation {
    pub(crate) const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub(crate) fn turned(self) -> Self {
        match self {
            Self::Across => Self::Down,
            Self::Down => Self::Across,
        }
    }

    pub(crate) fn direction(self) -> Direction {
        match self {
            Self::Across => Direction::Right,
            Self::Down => Direction::Down,
        }
    }
}

/// The consecutive squares that one ship lies on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hull {
    origin: Square,
    orientation: Orientation,
    length: u8,
}

impl Hull {
    /// A hull that the caller knows to be on the board. One of a single square always lies across, so
    /// that equal squares mean equal hulls.
    pub(crate) fn at(origin: Square, orientation: Orientation, length: u8) -> Self {
        Self { origin, orientation: if length == 1 { Orientation::Across } else { orientation }, length }
    }

    /// The hull that runs from `start` in any direction, if it stays on a board of this size.
    pub(crate) fn running(start: Square, direction: Direction, length: u8, size: u8) -> Option<Self> {
        let end = start.step(direction, 0, size)?.step(direction, length - 1, size)?;
        let orientation = if start.row() == end.row() { Orientation::Across } else { Orientation::Down };
        Some(Self::at(start.min(end), orientation, length))
    }

    /// The first squares of the hulls that lie within `free`, across and then down.
    pub(crate) fn origins_within(free: Squares, length: u8) -> [Squares; 2] {
        let down = if length == 1 { Squares::NONE } else { free.run_starts(Orientation::Down, length) };
        [free.run_starts(Orientation::Across, length), down]
    }

    /// Every hull of this length that lies within `free`.
    pub(crate) fn all_within(free: Squares, length: u8) -> impl Iterator<Item = Self> + Clone {
        let lying = move |(origins, orientation): (Squares, Orientation)| {
            origins.iter().map(move |origin| Self { origin, orientation, length })
        };
        Self::origins_within(free, length).into_iter().zip(Orientation::BOTH).flat_map(lying)
    }

    /// The top or leftmost square.
    pub fn origin(self) -> Square {
        self.origin
    }

    /// The way that it runs from its origin.
    pub fn orientation(self) -> Orientation {
        self.orientation
    }

    /// How many squares it has.
    pub fn length(self) -> u8 {
        self.length
    }

    /// Its squares, from the origin on.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.area().iter()
    }

    pub(crate) fn area(self) -> Squares {
        Squares::run(self.origin, self.orientation, self.length)
    }
}

impl From<Hull> for Squares {
    fn from(hull: Hull) -> Self {
        hull.area()
    }
}
