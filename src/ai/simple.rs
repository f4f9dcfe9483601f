//! The ways that people shoot: at random, following a hit, and carefully.

use rand::seq::{IndexedRandom, IteratorRandom};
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

/// At random, but the edge, where people like to hide, gets half as much attention again.
pub(super) fn wander(tracking: &Tracking, open: Squares, rng: &mut impl Rng) -> Option<Square> {
    let size = tracking.rules().size();
    let attention = |square: &Square| if square.distance_from_edge(size) == 0 { 3 } else { 2 };
    open.iter().collect::<Vec<_>>().choose_weighted(rng, attention).ok().copied()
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
/// among the squares with room for a ship that is left.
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
    // A person does not count exactly, so any square with a fair share of the best one's room will do.
    let most = (open & hits.with_neighbours()).iter().map(|square| wounded[square]).max().unwrap_or(0);
    let finishing =
        (open & hits.with_neighbours()).iter().filter(|&square| wounded[square] * 4 > most).collect();
    let roomy: Squares = open.iter().filter(|&square| room[square] > 0).collect();
    let has_one_square_ship = tracking.afloat().any(|ship| tracking.rules().ship_length(ship) == 1);
    let pattern = roomy.iter().filter(|square| has_one_square_ship || square.colour() == colour.0).collect();
    any(finishing, rng)
        .or_else(|| [pattern, roomy].into_iter().find_map(|squares| wander(tracking, squares, rng)))
}
