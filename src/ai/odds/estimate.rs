//! Odds for fleets too large to count, by importance sampling.
//!
//! A sample places one ship after another, hits first, each time picking evenly among the places still
//! open. Weighted by the product of the numbers of options, the samples are an unbiased count.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::cases::Place;
use super::{Precision, Tally};
use crate::engine::{Hull, Orientation, ShipId, Squares, Tracking};

pub(super) fn estimate(tracking: &Tracking, precision: Precision) -> Tally {
    let samples = match precision {
        Precision::Best => 16_000,
        Precision::Rough => 1_500,
    };
    let mut sampler = Sampler::new(tracking);
    let mut tally = Tally::new(tracking);
    for _ in 0..samples {
        if let Some(weight) = sampler.sample() {
            tally.add(sampler.placed.iter().copied(), weight / f64::from(samples));
        }
    }
    if tally.layouts > 0.0 { tally } else { ship_by_ship(tracking) }
}

struct Sampler<'a> {
    tracking: &'a Tracking,
    /// What a layout must account for, each with the places that would: every sinking, then every hit.
    demands: Vec<(Squares, Vec<(ShipId, Place)>)>,
    /// Longest first, since those have the most to lose by waiting.
    afloat: Vec<ShipId>,
    placed: Vec<(ShipId, Hull)>,
    rng: Xoshiro256PlusPlus,
}

impl<'a> Sampler<'a> {
    fn new(tracking: &'a Tracking) -> Self {
        let rules = tracking.rules();
        let places = |ship| tracking.places(ship).map(move |hull| (ship, Place::new(hull, rules)));
        let mut afloat: Vec<ShipId> = tracking.afloat().collect();
        afloat.sort_by_key(|&ship| Reverse(rules.ship_length(ship)));
        let sunk = rules.ships().filter(|ship| !afloat.contains(ship));
        let afloat_places: Vec<_> = afloat.iter().copied().flat_map(places).collect();
        let through =
            |hit| afloat_places.iter().copied().filter(|(_, place)| place.area.contains(hit)).collect();
        let hits = tracking.open_hits().iter().map(|hit| (hit.into(), through(hit)));
        let demands = sunk.map(|ship| (Squares::NONE, places(ship).collect())).chain(hits).collect();
        Self { tracking, demands, afloat, placed: Vec::new(), rng: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    /// Draws a layout into `placed` and returns its weight, or `None` at a dead end.
    fn sample(&mut self) -> Option<f64> {
        let rules = self.tracking.rules();
        self.placed.clear();
        let (mut weight, mut claimed, mut used) = (1.0, Squares::NONE, 0u128);
        let mut open = Vec::new();
        for (hit, places) in &self.demands {
            if hit.intersects(claimed) {
                continue;
            }
            open.clear();
            open.extend(
                places
                    .iter()
                    .filter(|(ship, it)| used >> ship.index() & 1 == 0 && !it.area.intersects(claimed)),
            );
            let &&(ship, place) = open.choose(&mut self.rng)?;
            weight *= open.len() as f64;
            claimed |= place.claim;
            used |= 1 << ship.index();
            self.placed.push((ship, place.hull));
        }
        for &ship in self.afloat.iter().filter(|ship| used >> ship.index() & 1 == 0) {
            let length = rules.ship_length(ship);
            let [across, down] = Hull::origins_within(self.tracking.unknown() - claimed, length);
            let options = across.len() + down.len();
            let pick = (options > 0).then(|| self.rng.random_range(0..options))?;
            let hull = match pick.checked_sub(across.len()) {
                None => Hull::at(across.iter().nth(pick)?, Orientation::Across, length),
                Some(pick) => Hull::at(down.iter().nth(pick)?, Orientation::Down, length),
            };
            weight *= options as f64;
            claimed |= rules.claim(hull.area());
            self.placed.push((ship, hull));
        }
        Some(weight)
    }
}

/// The last resort, for a fleet so tight that no sample got through: each ship as if it were alone. The
/// number of layouts is then only an upper bound.
fn ship_by_ship(tracking: &Tracking) -> Tally {
    let mut tally = Tally::new(tracking);
    let ships = tracking.rules().ships();
    let reach: Squares = ships.clone().flat_map(|ship| tracking.places(ship)).collect();
    if !tracking.hits().is_within(reach) {
        return tally;
    }
    tally.layouts = ships.clone().map(|ship| tracking.places(ship).count() as f64).product();
    let likelihood = |hull: Hull| 8f64.powi((hull.area() & tracking.hits()).len() as i32);
    for ship in ships {
        let share = tally.layouts / tracking.places(ship).map(likelihood).sum::<f64>();
        tracking.places(ship).for_each(|hull| tally[(ship, hull)] = share * likelihood(hull));
    }
    tally
}
