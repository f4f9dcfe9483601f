//! The expert's aim: the odds, bent towards the shots that also help to find the other ships.
//!
//! The weights here and in [`search`](super::search) were fitted by playing uniform classic fleets.

use rand::{Rng, RngExt};

use super::habits::Habits;
use super::search::Search;
use super::{Odds, endgame};
use crate::engine::{Answer, BySquare, Hull, Shot, Square, Squares, Tracking};

/// What a chance of hitting a wounded ship counts for, when the best search shot is worth 1. As that
/// shot's worth falls so does this, but more slowly, by this power.
const WOUNDED_WORTH: f64 = 1.1;
const WOUNDED_FALLS_WITH_SEARCH: f64 = 0.38;
/// A miss beside a wounded ship still helps the search, if it is on the pattern.
const WOUNDED_OFF_PATTERN: f64 = 0.92;
/// How far scores are shaken: enough to vary the opening, and afterwards only to break ties.
const OPENING_JITTER: f64 = 0.05;
const TIE_JITTER: f64 = 1e-9;

pub(super) fn aim(
    tracking: &Tracking,
    volley: &[Square],
    habits: &Habits,
    rng: &mut impl Rng,
) -> Option<Square> {
    // Supposing that the volley's earlier shots miss spreads it over the places where a ship can be.
    let mut supposed = tracking.clone();
    volley.iter().for_each(|&square| supposed.note(Shot::new(square, Answer::Miss)));
    let open = supposed.unknown();
    let odds = Odds::to_aim(&supposed).or_else(|_| Odds::to_aim(tracking)).ok()?;
    if let Some(certain) = open.iter().find(|&square| odds.chance(square) >= 1.0) {
        return Some(certain);
    }

    let (wounded, hidden): (Vec<_>, Vec<_>) = believed_places(tracking, &odds, habits)
        .partition(|(hull, _)| hull.area().intersects(tracking.hits()));
    let search = Search::new(tracking, &hidden, rng);
    let mut ranked = scores(open, &search, &wounded);
    let jitter = if tracking.fired().is_empty() { OPENING_JITTER } else { TIE_JITTER };
    ranked.iter_mut().for_each(|(_, score)| *score *= 1.0 + jitter * rng.random::<f64>());
    ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let ranked: Vec<Square> = ranked.into_iter().map(|(square, _)| square).collect();

    let looked_ahead = || endgame::best_shot(tracking, &odds, habits, &ranked, search.pattern());
    volley.is_empty().then(looked_ahead).flatten().or(ranked.first().copied())
}

/// The places of the ships afloat, each with its chance once the opponent's habits are allowed for.
fn believed_places(tracking: &Tracking, odds: &Odds, habits: &Habits) -> impl Iterator<Item = (Hull, f64)> {
    tracking.afloat().flat_map(move |ship| {
        let places: Vec<_> =
            odds.places(ship).map(|(hull, chance)| (hull, chance * habits.lift(hull))).collect();
        let total: f64 = places.iter().map(|(_, chance)| chance).sum();
        places.into_iter().map(move |(hull, chance)| (hull, chance / total))
    })
}

/// The worth of each open square that can hold a ship.
fn scores(open: Squares, search: &Search, wounded: &[(Hull, f64)]) -> Vec<(Square, f64)> {
    let mut finishing = BySquare::<f64>::default();
    for &(hull, chance) in wounded {
        hull.squares().for_each(|square| finishing[square] += chance);
    }
    let best_search = search.best_worth();
    let worth =
        if best_search > 0.0 { WOUNDED_WORTH * best_search.powf(WOUNDED_FALLS_WITH_SEARCH) } else { 1.0 };
    let score = |square| {
        let discount = if search.pattern().contains(square) { 1.0 } else { WOUNDED_OFF_PATTERN };
        (square, search.worth(square) + worth * discount * finishing[square])
    };
    open.iter().map(score).filter(|&(_, score)| score > 0.0).collect()
}
