//! The expert's aim.

use rand::{Rng, RngExt};

use super::habits::Habits;
use super::{Odds, endgame};
use crate::engine::{Answer, BySquare, Hull, Shot, Square, Squares, Tracking};

pub(super) fn aim(
    tracking: &Tracking,
    volley: &[Square],
    habits: &Habits,
    rng: &mut impl Rng,
) -> Option<Square> {
    let mut supposed = tracking.clone();
    volley.iter().for_each(|&square| supposed.note(Shot::new(square, Answer::Miss)));
    let open = supposed.unknown();
    let (tracking, odds) = match Odds::to_aim(&supposed) {
        Ok(odds) => (&supposed, odds),
        Err(_) => (tracking, Odds::to_aim(tracking).ok()?),
    };
    let rules = tracking.rules();
    let shortest = tracking.afloat().map(|ship| rules.ship_length(ship)).min()?;
    let w = [2.5, 1.0, 1.0, 1.0, 1.0, 0.4, 0.5, 0.85, 1.0, 0.9, 1.0, 1.0, 1.0, 1.0_f64];
    let reach: Squares = tracking
        .afloat()
        .filter(|&ship| rules.ship_length(ship) == shortest)
        .flat_map(|ship| odds.places(ship))
        .map(|(hull, _)| hull)
        .collect();
    let pattern = pattern(reach & open, shortest.min(3), rng);
    let (mut wounded, mut hidden) = (BySquare::<f64>::default(), BySquare::<f64>::default());
    let mut all = Vec::new();
    for ship in tracking.afloat() {
        let places: Vec<(Hull, f64)> =
            odds.places(ship).map(|(hull, chance)| (hull, chance * habits.lift(hull))).collect();
        let total: f64 = places.iter().map(|(_, chance)| chance).sum();
        let length = rules.ship_length(ship);
        let worth = match (shortest, length - shortest) {
            (2, 0) => w[0],
            (2, 1) => w[1],
            (2, _) => w[2],
            (_, 0) => w[3],
            _ => w[4],
        };
        let off = match (shortest, length - shortest) {
            (2, 0) => w[5],
            (2, _) => w[6],
            _ => w[7],
        };
        for (hull, chance) in places {
            if hull.area().intersects(tracking.hits()) {
                let k = if length == shortest { w[13] } else { 1.0 };
                hull.squares().for_each(|square| wounded[square] += k * chance / total);
            } else {
                all.push((hull, worth * chance / total, off));
                hull.squares().for_each(|square| {
                    hidden[square] +=
                        worth * chance / total * if pattern.contains(square) { 1.0 } else { off }
                });
            }
        }
    }
    let top = open.iter().map(|s| hidden[s]).fold(1e-12, f64::max);
    let mut priced = BySquare::<f64>::default();
    for (hull, mass, off) in all {
        let best = hull.squares().map(|s| hidden[s]).fold(1e-12, f64::max);
        let price = (top / best).powf(w[8].ln() * 0.7);
        hull.squares().for_each(|square| {
            priced[square] += mass * price * if pattern.contains(square) { 1.0 } else { off }
        });
    }
    let scale = (top / 0.3).powf(w[12].ln() * 0.7);
    let score = |square: Square| {
        if odds.chance(square) >= 1.0 {
            1e6
        } else {
            w[9] * scale
                * 0.4
                * (wounded[square] / 0.4).powf(w[10])
                * if pattern.contains(square) { 1.0 } else { w[11].sqrt() }
                + priced[square]
        }
    };
    let jitter = if tracking.fired().is_empty() { 0.05 } else { 1e-9 };
    let mut ranked: Vec<(Square, f64)> = open
        .iter()
        .map(|square| (square, score(square) * (1.0 + jitter * rng.random::<f64>())))
        .filter(|&(_, score)| score > 0.0)
        .collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let ranked: Vec<Square> = ranked.into_iter().map(|(square, _)| square).collect();
    let searched =
        volley.is_empty().then(|| endgame::best_shot(tracking, &odds, habits, &ranked, pattern)).flatten();
    searched.or(ranked.first().copied())
}

fn pattern(squares: Squares, spacing: u8, rng: &mut impl Rng) -> Squares {
    let diagonals = (0..spacing).flat_map(|offset| {
        [1, spacing - 1].map(|slope| {
            squares
                .iter()
                .filter(|it| (it.row() + slope * it.column()) % spacing == offset)
                .collect::<Squares>()
        })
    });
    diagonals.min_by_key(|pattern| (pattern.len(), rng.random::<u16>())).unwrap_or_default()
}
