//! Sets of squares, one bit each, and tables with a value for each square.

use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

use super::square::STRIDE;
use super::{MAX_SIZE, Orientation, Square};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Squares(u128);

impl Squares {
    pub(crate) const NONE: Self = Self(0);
    const LARGEST_BOARD: Self = Self::board(MAX_SIZE);
    const FIRST_COLUMN: u128 = Self::rectangle(MAX_SIZE, 1).0;

    const fn rectangle(rows: u8, columns: u8) -> Self {
        let (mut bits, mut row) = (0, 0);
        while row < rows {
            bits |= ((1 << columns) - 1) << (row * STRIDE);
            row += 1;
        }
        Self(bits)
    }

    pub(super) const fn board(size: u8) -> Self {
        Self::rectangle(size, size)
    }

    /// `length` consecutive squares, which the caller knows to be on the board.
    pub(super) fn run(origin: Square, orientation: Orientation, length: u8) -> Self {
        let shape = match orientation {
            Orientation::Across => (1 << length) - 1,
            Orientation::Down => Self::FIRST_COLUMN & ((1 << (length * STRIDE)) - 1),
        };
        Self(shape << origin.index())
    }

    /// The squares at which a run of `length` starts that stays within this set.
    pub(crate) fn run_starts(self, orientation: Orientation, length: u8) -> Self {
        let step = match orientation {
            Orientation::Across => 1,
            Orientation::Down => STRIDE,
        };
        (1..length).fold(self, |starts, _| Self(starts.0 & (starts.0 >> step)))
    }

    /// These squares and all that touch them, at a corner too.
    pub(crate) fn with_surroundings(self) -> Self {
        let wide = (self.0 | self.0 << 1 | self.0 >> 1) & Self::LARGEST_BOARD.0;
        Self(wide | wide << STRIDE | wide >> STRIDE) & Self::LARGEST_BOARD
    }

    /// These squares and all that share a side with them.
    pub(crate) fn with_neighbours(self) -> Self {
        Self(self.0 | self.0 << 1 | self.0 >> 1 | self.0 << STRIDE | self.0 >> STRIDE) & Self::LARGEST_BOARD
    }

    pub(crate) fn contains(self, square: Square) -> bool {
        self.intersects(square.into())
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn first(self) -> Option<Square> {
        (self.0 != 0).then(|| Square::from_index(self.0.trailing_zeros()))
    }

    /// The squares in reading order.
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Square> + Clone {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl From<Square> for Squares {
    fn from(square: Square) -> Self {
        Self(1 << square.index())
    }
}

impl<T: Into<Squares>> FromIterator<T> for Squares {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, |all, part| all | part.into())
    }
}

impl BitOr for Squares {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Squares {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Squares {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Squares {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A value for each square.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct BySquare<T>([T; Square::INDEXES]);

impl<T: Default> Default for BySquare<T> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| T::default()))
    }
}

impl<T> Index<Square> for BySquare<T> {
    type Output = T;
    fn index(&self, square: Square) -> &T {
        &self.0[square.index()]
    }
}

impl<T> IndexMut<Square> for BySquare<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index()]
    }
}
