//! One square of a board.

/// The side of the largest board.
pub(crate) const MAX_SIZE: u8 = 10;

/// Rows are numbered one square wider than the board, so that a run of bits never wraps to the next row.
pub(super) const STRIDE: u8 = MAX_SIZE + 1;

/// A square, by row and column from the top left, counting from zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}

impl Square {
    pub(crate) const TOP_LEFT: Self = Self(0);
    /// One more than the greatest [`Self::index`].
    pub(crate) const INDEXES: usize = (MAX_SIZE * STRIDE) as usize;

    /// The square at this row and column, or `None` if it is beyond a 10×10 board.
    pub fn new(row: u8, column: u8) -> Option<Self> {
        (row < MAX_SIZE && column < MAX_SIZE).then(|| Self(row * STRIDE + column))
    }

    /// The row, from zero at the top.
    pub fn row(self) -> u8 {
        self.0 / STRIDE
    }

    /// The column, from zero at the left.
    pub fn column(self) -> u8 {
        self.0 % STRIDE
    }

    /// The square `distance` away, if a board of this size has it.
    pub(crate) fn step(self, direction: Direction, distance: u8, size: u8) -> Option<Self> {
        let (row, column) = match direction {
            Direction::Left => (self.row(), self.column().checked_sub(distance)?),
            Direction::Right => (self.row(), self.column() + distance),
            Direction::Up => (self.row().checked_sub(distance)?, self.column()),
            Direction::Down => (self.row() + distance, self.column()),
        };
        Self::new(row, column).filter(|_| row < size && column < size)
    }

    /// 0 on the edge of a board of this size, 1 in the next ring, and so on.
    pub(crate) fn distance_from_edge(self, size: u8) -> u8 {
        self.row().min(self.column()).min(size - 1 - self.row().max(self.column()))
    }

    /// Which colour of a checkerboard this square has: 0 or 1.
    pub(crate) fn colour(self) -> u8 {
        (self.row() + self.column()) % 2
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(super) fn from_index(index: u32) -> Self {
        Self(index as u8)
    }
}
