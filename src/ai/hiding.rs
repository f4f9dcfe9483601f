//! How the expert hides: away from the squares that the odds favour, but not so far as to become a habit.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Odds;
use crate::engine::{Fleet, Rules, Tracking};

const CANDIDATES: usize = 24;
/// Ships placed in all, so that a large fleet, which is slow to draw, gets fewer candidates.
const MOST_SHIPS: usize = 120;
/// How strongly unlikely squares are preferred. More would beat a plain shooter by more, and be easier to learn.
const SHYNESS: i32 = 4;

pub(super) fn hide(rules: &Rules, rng: &mut impl Rng) -> Fleet {
    let candidates = (MOST_SHIPS / rules.ships().len()).clamp(1, CANDIDATES);
    let mut fleets: Vec<Fleet> = (0..candidates).map(|_| Fleet::random(rules, rng)).collect();
    let Ok(odds) = Odds::of(&Tracking::new(rules)) else { return fleets.swap_remove(0) };
    let shyness = |fleet: &Fleet| -> f64 {
        let exposure = fleet.ships().map(|(_, hull)| {
            hull.squares().map(|square| odds.chance(square)).sum::<f64>() / f64::from(hull.length())
        });
        exposure.map(|exposure| exposure.max(0.01).powi(-SHYNESS)).product()
    };
    fleets.choose_weighted(rng, shyness).unwrap_or(&fleets[0]).clone()
}
