//! What each square is worth to the expert's search for the ships that have not been hit.
//!
//! Always taking the likeliest square leaves gaps that take many shots to clear. So the ships that are
//! hardest to find count for more, and squares count for less off a pattern that no ship can slip through.

use rand::{Rng, RngExt};

use crate::engine::{BySquare, Hull, Square, Squares, Tracking};

/// A pattern is every second, third or fourth diagonal.
const SPACINGS: [u8; 3] = [2, 3, 4];
/// How much more a place counts for when even its best square is a poor one, since the search would
/// otherwise reach it last.
const NEGLECT: f64 = 0.11;
/// What is left of a square's worth for each neighbour that is known or off the board.
const HEMMED_IN: f64 = 0.955;

struct Weights {
    worth: f64,
    /// What is left of that worth on a square that is off each of the patterns.
    off_pattern: [f64; SPACINGS.len()],
}

impl Weights {
    /// For a ship of this length, while the shortest ship afloat has that one.
    fn of(length: u8, shortest: u8) -> Self {
        let (worth, off_pattern) = match (shortest, length) {
            (1, _) => (1.0, [1.0, 1.0, 1.0]),
            (2, 2) => (2.8, [0.6, 1.0, 1.0]),
            (2, 3) => (1.57, [0.62, 0.8, 1.0]),
            (2, _) => (0.86, [0.68, 0.89, 0.89]),
            (3, 3) => (1.57, [1.0, 0.84, 1.0]),
            _ if length == shortest => (1.57, [1.0, 0.76, 1.0]),
            _ => (1.0, [1.0, 0.75, 1.0]),
        };
        Self { worth, off_pattern }
    }
}

pub(super) struct Search {
    pattern: Squares,
    worth: BySquare<f64>,
    best_worth: f64,
}

impl Search {
    /// `hidden` has each place where a ship can lie unhit, and its chance.
    pub(super) fn new(tracking: &Tracking, hidden: &[(Hull, f64)], rng: &mut impl Rng) -> Self {
        let lengths = || tracking.afloat().map(|ship| tracking.rules().ship_length(ship));
        let shortest = lengths().min().unwrap_or(1);
        let patterns = SPACINGS.map(|spacing| {
            let quarry = lengths().filter(|&length| length >= spacing).min();
            let hulls = hidden.iter().map(|&(hull, _)| hull).filter(|hull| Some(hull.length()) == quarry);
            sparsest_pattern(hulls.collect(), spacing, rng)
        });
        let spread = |urgency: &dyn Fn(Hull) -> f64| {
            let mut spread = BySquare::<f64>::default();
            for &(hull, chance) in hidden {
                let Weights { worth, off_pattern } = Weights::of(hull.length(), shortest);
                let worth = worth * chance * urgency(hull);
                for square in hull.squares() {
                    let missed = patterns.iter().zip(off_pattern).filter(|(it, _)| !it.contains(square));
                    spread[square] += missed.fold(worth, |worth, (_, discount)| worth * discount);
                }
            }
            spread
        };
        let plain = spread(&|_| 1.0);
        let best_among = |squares: Squares| squares.iter().map(|square| plain[square]).fold(0.0, f64::max);
        let best_worth = best_among(tracking.unknown());
        let mut worth = spread(&|hull| (best_worth / best_among(hull.area())).powf(NEGLECT));
        for square in tracking.unknown().iter() {
            let cross = Squares::from(square).with_neighbours();
            worth[square] *= HEMMED_IN.powi(5 - (cross & tracking.unknown()).len() as i32);
        }
        Self { pattern: patterns[usize::from(shortest > 2)], worth, best_worth }
    }

    /// The pattern for the shortest ship.
    pub(super) fn pattern(&self) -> Squares {
        self.pattern
    }

    pub(super) fn worth(&self, square: Square) -> f64 {
        self.worth[square]
    }

    /// The worth of the best square, by its chances and the patterns alone.
    pub(super) fn best_worth(&self) -> f64 {
        self.best_worth
    }
}

/// Of the sets of diagonals with this spacing, the one that takes the fewest shots to clear within `reach`.
fn sparsest_pattern(reach: Squares, spacing: u8, rng: &mut impl Rng) -> Squares {
    let patterns = (0..spacing).flat_map(|offset| {
        [1, spacing - 1].map(|slope| {
            let is_on = |square: &Square| (square.row() + slope * square.column()) % spacing == offset;
            reach.iter().filter(is_on).collect::<Squares>()
        })
    });
    patterns.min_by_key(|pattern| (pattern.len(), rng.random::<u16>())).unwrap_or_default()
}
