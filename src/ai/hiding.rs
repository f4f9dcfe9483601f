//! How the expert hides: away from the squares that the odds favour, but not so far as to become a habit.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::Odds;
use crate::engine::{Fleet, Hull, Rules, Tracking};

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
        fleet.ships().map(|(_, hull)| exposure(hull, &odds).powi(-SHYNESS)).product()
    };
    fleets.choose_weighted(rng, shyness).unwrap_or(&fleets[0]).clone()
}

/// How long a fleet will keep a shooter who plays the odds searching, beside a random one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cover {
    Exposed,
    Ordinary,
    WellHidden,
}

/// The odds of an empty board, and how exposed random fleets are on it.
pub(crate) struct CoverScale {
    odds: Odds,
    /// In rising order.
    random: Vec<f64>,
}

impl CoverScale {
    pub(crate) fn new(rules: &Rules) -> Option<Self> {
        let mut scale = Self { odds: Odds::of(&Tracking::new(rules)).ok()?, random: Vec::new() };
        let (rng, samples) =
            (&mut ChaCha8Rng::seed_from_u64(0), (5 * MOST_SHIPS / rules.ships().len()).clamp(4, 60));
        scale.random = (0..samples).map(|_| scale.exposure(&Fleet::random(rules, rng))).collect();
        scale.random.sort_by(f64::total_cmp);
        Some(scale)
    }

    /// Each ship counts alike, since the game lasts until the last one is found.
    fn exposure(&self, fleet: &Fleet) -> f64 {
        fleet.ships().map(|(_, hull)| exposure(hull, &self.odds).ln()).sum()
    }

    /// The lowest and the highest quarter of random fleets are the well hidden and the exposed.
    pub(crate) fn cover(&self, fleet: &Fleet) -> Cover {
        let (exposure, quarter) = (self.exposure(fleet), self.random.len() / 4);
        match exposure {
            _ if exposure < self.random[quarter] => Cover::WellHidden,
            _ if exposure > self.random[self.random.len() - 1 - quarter] => Cover::Exposed,
            _ => Cover::Ordinary,
        }
    }
}

/// The mean chance of a ship on these squares, before any shot.
fn exposure(hull: Hull, odds: &Odds) -> f64 {
    (hull.squares().map(|square| odds.chance(square)).sum::<f64>() / f64::from(hull.length())).max(0.01)
}
