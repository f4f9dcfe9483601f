//! Finds one legal layout of a fleet, however tight, or shows that there is none, in bounded work.
//!
//! The search fills the board in reading order: the first open square starts a ship or stays water.
//! Ships that may not touch are packed as bars one square longer and wider, on a board one square larger.

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::square::STRIDE;
use super::{Hull, MAX_SIZE, Orientation, RulesSpec, Square};

/// Short attempts in different orders escape a bad start far sooner than one long attempt would.
const ATTEMPTS: u64 = 240;
const STEPS_IN_AN_ATTEMPT: usize = 1500;

pub(super) enum NoFit {
    Proven,
    GaveUp,
}

/// How many ships of each length are still to place.
type Stock = [u8; MAX_SIZE as usize + 1];

struct Search {
    size: u8,
    margin: u8,
    /// Each length and orientation with its bar at the top left, in the order to try them.
    bars: Vec<(u8, Orientation, u128)>,
    placed: Vec<Hull>,
    dead_ends: HashSet<(u128, Stock)>,
    steps_left: usize,
}

/// A hull for each of `lengths`, in the same order.
pub(super) fn pack(spec: &RulesSpec, lengths: &[u8]) -> Result<Vec<Hull>, NoFit> {
    let margin = u8::from(!spec.touching);
    let mut stock = Stock::default();
    for &length in lengths {
        stock[usize::from(length)] += 1;
    }
    let bars = (1..=spec.size).rev().filter(|&length| stock[usize::from(length)] > 0).flat_map(|length| {
        let (long, wide) = (length + margin, 1 + margin);
        [
            (length, Orientation::Across, rectangle(wide, long)),
            (length, Orientation::Down, rectangle(long, wide)),
        ]
    });
    let (bars, placed, dead_ends) = (bars.collect(), Vec::new(), HashSet::new());
    let mut search = Search { size: spec.size, margin, bars, placed, dead_ends, steps_left: 0 };
    let mut order = Xoshiro256PlusPlus::seed_from_u64(0);
    for _ in 0..ATTEMPTS {
        search.steps_left = STEPS_IN_AN_ATTEMPT;
        match search.fill(rectangle(spec.size + margin, spec.size + margin), stock) {
            Ok(()) => return Ok(in_fleet_order(search.placed, lengths)),
            Err(NoFit::Proven) => return Err(NoFit::Proven),
            Err(NoFit::GaveUp) => {
                search.bars.sort_by_cached_key(|bar| order.random_range(0..6) - i32::from(bar.0));
            }
        }
        search.placed.clear();
    }
    Err(NoFit::GaveUp)
}

fn rectangle(rows: u8, columns: u8) -> u128 {
    (0..rows).fold(0, |bits, row| bits | ((1 << columns) - 1) << (row * STRIDE))
}

fn in_fleet_order(mut hulls: Vec<Hull>, lengths: &[u8]) -> Vec<Hull> {
    let take = |&length: &u8| Some(hulls.swap_remove(hulls.iter().position(|hull| hull.length() == length)?));
    lengths.iter().filter_map(take).collect()
}

impl Search {
    fn fill(&mut self, open: u128, stock: Stock) -> Result<(), NoFit> {
        let area = |(length, &count): (u32, &u8)| {
            u32::from(count) * (length + u32::from(self.margin)) * (1 + u32::from(self.margin))
        };
        let needed: u32 = (0..).zip(&stock).map(area).sum();
        if needed == 0 {
            return Ok(());
        }
        if needed > open.count_ones() || self.dead_ends.contains(&(open, stock)) {
            return Err(NoFit::Proven);
        }
        self.steps_left = self.steps_left.checked_sub(1).ok_or(NoFit::GaveUp)?;
        let first = open.trailing_zeros();
        let origin = Square::new(first as u8 / STRIDE, first as u8 % STRIDE);
        for choice in 0..self.bars.len() {
            let (length, orientation, bar) = self.bars[choice];
            let hull =
                origin.and_then(|origin| Hull::running(origin, orientation.direction(), length, self.size));
            let Some(hull) = hull.filter(|_| stock[usize::from(length)] > 0 && (bar << first) & !open == 0)
            else {
                continue;
            };
            let mut rest = stock;
            rest[usize::from(length)] -= 1;
            self.placed.push(hull);
            match self.fill(open & !(bar << first), rest) {
                Err(NoFit::Proven) => self.placed.pop(),
                settled => return settled,
            };
        }
        let as_water = self.fill(open & (open - 1), stock);
        if matches!(as_water, Err(NoFit::Proven)) {
            self.dead_ends.insert((open, stock));
        }
        as_water
    }
}
