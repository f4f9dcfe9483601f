//! Looks ahead once few layouts remain: tries each of the best few squares, plays every layout out to the
//! end from there, and takes the square that leads to the fewest misses.

use super::Odds;
use super::habits::Habits;
use super::odds::list_layouts;
use crate::engine::{BySquare, Sinking, Square, Squares, Tracking};

const MOST_SHIPS: usize = 3;
const MOST_LAYOUTS: f64 = 1000.0;
const STEPS_TO_LIST: u64 = 1_000_000;
/// Layouts played out for one move, over all its candidates.
const PLAYOUTS: usize = 8000;
const MOST_CANDIDATES: usize = 24;
/// The weight of a layout that no habit favours. Whole numbers stay exact as layouts are taken away.
const PLAIN_WEIGHT: f64 = 64.0;
const HEAVIEST_WEIGHT: f64 = 1e7;

#[derive(Clone, Copy)]
struct Layout {
    /// The squares not yet hit: of all ships afloat, and of each.
    area: Squares,
    ships: [Squares; MOST_SHIPS],
    weight: u64,
}

/// `None` while there is too much to look through.
pub(super) fn best_shot(
    tracking: &Tracking,
    odds: &Odds,
    habits: &Habits,
    ranked: &[Square],
    pattern: Squares,
) -> Option<Square> {
    let is_small = tracking.afloat().count() <= MOST_SHIPS && odds.layouts() <= MOST_LAYOUTS;
    if !is_small || tracking.rules().spec().sinking != Sinking::EverySquare {
        return None;
    }
    let mut layouts = layouts(tracking, habits)?;
    let candidates = ranked.iter().copied().take(PLAYOUTS.checked_div(layouts.len())?.min(MOST_CANDIDATES));
    candidates.min_by_key(|&first| misses(&mut layouts, Squares::NONE, Some(first), pattern))
}

fn layouts(tracking: &Tracking, habits: &Habits) -> Option<Vec<Layout>> {
    let afloat: Vec<_> = tracking.afloat().collect();
    let mut layouts = Vec::new();
    let is_complete = list_layouts(tracking, STEPS_TO_LIST, |placed| {
        let (mut ships, mut weight) = ([Squares::NONE; MOST_SHIPS], PLAIN_WEIGHT);
        for &(ship, hull) in placed {
            if let Some(index) = afloat.iter().position(|&it| it == ship) {
                ships[index] = hull.area() - tracking.hits();
                weight *= habits.lift(hull);
            }
        }
        let weight = weight.clamp(1.0, HEAVIEST_WEIGHT) as u64;
        layouts.push(Layout { area: ships.into_iter().collect(), ships, weight });
    });
    is_complete.then_some(layouts)
}

/// The misses that it takes to tell these layouts apart, summed by weight. After `first`, each shot goes to
/// the likeliest square, with a lead for the pattern among the long shots.
fn misses(
    mut layouts: &mut [Layout],
    mut fired: Squares,
    mut first: Option<Square>,
    pattern: Squares,
) -> u64 {
    if layouts.len() < 2 {
        return 0;
    }
    let mut cover = BySquare::<u64>::default();
    for layout in &*layouts {
        (layout.area - fired).iter().for_each(|square| cover[square] += layout.weight);
    }
    let reach: Squares = layouts.iter().map(|layout| layout.area).collect();
    let mut weight: u64 = layouts.iter().map(|layout| layout.weight).sum();
    let mut total = 0;
    // Each round follows the layouts in which the shot misses, and leaves the others to a deeper call.
    while layouts.len() > 1 {
        let score = |&square: &Square| {
            let has_lead = pattern.contains(square) && cover[square] * 4 < weight;
            cover[square] * if has_lead { 3 } else { 2 }
        };
        let target = first.take().or_else(|| (reach - fired).iter().max_by_key(score));
        let Some(target) = target.filter(|&target| cover[target] > 0) else { break };
        fired |= target.into();
        let (mut struck, missed) = split(layouts, |layout| layout.area.contains(target));
        weight -= cover[target];
        total += weight;
        if missed.len() > 1 {
            for layout in &*struck {
                (layout.area - fired).iter().for_each(|square| cover[square] -= layout.weight);
            }
        }
        for ship in 0..MOST_SHIPS {
            let sinks = |it: &Layout| it.ships[ship].contains(target) && it.ships[ship].is_within(fired);
            let (sunk, rest) = split(struck, sinks);
            total += misses(sunk, fired, None, pattern);
            struck = rest;
        }
        total += misses(struck, fired, None, pattern);
        layouts = missed;
    }
    total
}

/// Moves the layouts that belong to the front, and returns them and the rest.
fn split(layouts: &mut [Layout], belongs: impl Fn(&Layout) -> bool) -> (&mut [Layout], &mut [Layout]) {
    let mut count = 0;
    for index in 0..layouts.len() {
        if belongs(&layouts[index]) {
            layouts.swap(count, index);
            count += 1;
        }
    }
    layouts.split_at_mut(count)
}
