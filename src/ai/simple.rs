//! The ways that people shoot: at random, following a hit, and carefully.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::engine::{BySquare, Direction, Square, Squares, Tracking};

/// One colour of a checkerboard.
#[derive(Clone, Copy)]
pub(super) struct Colour(u8);

impl Colour {
    pub(super) fn pick(rng: &mut impl Rng) -> Self {
        Self(rng.random_range(0..2))
    }
}

pub(super) fn any(squares: Squares, rng: &mut impl Rng) -> Option<Square> {
    squares.iter().choose(rng)
}

/// Carries on a line of hits, or else tries beside any hit that is not known to be a wreck.
pub(super) fn follow(tracking: &Tracking, open: Squares, rng: &mut impl Rng) -> Option<Square> {
    let (hits, size) = (tracking.open_hits(), tracking.rules().size());
    let beyond = |hit: Square, way: Direction| {
        hit.step(way.opposite(), 1, size).filter(|&behind| hits.contains(behind)).and(hit.step(way, 1, size))
    };
    let in_line: Squares =
        hits.iter().flat_map(|hit| Direction::ALL.map(|way| beyond(hit, way))).flatten().collect();
    any(in_line & open, rng).or_else(|| any(hits.with_neighbours() & open, rng))
}

/// Finishes a wounded ship where it has most room. Otherwise it searches one colour of a checkerboard,
/// among the squares with room enough for the ships that are left.
pub(super) fn careful(
    tracking: &Tracking,
    open: Squares,
    colour: Colour,
    rng: &mut impl Rng,
) -> Option<Square> {
    let hits = tracking.open_hits();
    let wrecks = tracking.hits() - hits;
    let (mut room, mut wounded) = (BySquare::<u64>::default(), BySquare::<u64>::default());
    for hull in tracking
        .afloat()
        .flat_map(|ship| tracking.places(ship))
        .filter(|hull| !hull.area().intersects(wrecks))
    {
        let struck = (hull.area() & hits).len() as u32;
        for square in hull.squares() {
            room[square] += 1;
            wounded[square] += 10u64.pow(struck) - 1;
        }
    }
    let mut among = |squares: Squares, score: &BySquare<u64>, percent_of_best: u64| {
        let best = squares.iter().map(|square| score[square]).max().filter(|&best| best > 0)?;
        squares.iter().filter(|&square| score[square] * 100 >= best * percent_of_best).choose(rng)
    };
    let pattern = open.iter().filter(|square| square.colour() == colour.0).collect();
    let has_one_square_ship = tracking.afloat().any(|ship| tracking.rules().ship_length(ship) == 1);
    let enough = 10.0_f64 as u64;
    among(open & hits.with_neighbours(), &wounded, 50.0_f64 as u64)
        .or_else(|| among(if has_one_square_ship { open } else { pattern }, &room, enough))
        .or_else(|| among(open, &room, enough))
}
