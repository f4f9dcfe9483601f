//! Looks ahead once few layouts remain.

use super::Odds;
use super::habits::Habits;
use super::odds::list_layouts;
use crate::engine::{BySquare, Sinking, Square, Squares, Tracking};

const MOST_SHIPS: usize = 3;

#[derive(Clone, Copy)]
struct Layout {
    /// The squares not yet hit: of all ships afloat, and of each.
    area: Squares,
    ships: [Squares; MOST_SHIPS],
    weight: u64,
}

pub(super) fn best_shot(
    tracking: &Tracking,
    odds: &Odds,
    habits: &Habits,
    ranked: &[Square],
    pattern: Squares,
) -> Option<Square> {
    let afloat: Vec<_> = tracking.afloat().collect();
    let applies = tracking.rules().spec().sinking == Sinking::EverySquare && afloat.len() <= MOST_SHIPS;
    if !applies || !odds.is_exact() || odds.layouts() > 1000.0_f64 {
        return None;
    }
    if let Some(&certain) = ranked.iter().find(|&&square| odds.chance(square) >= 1.0) {
        return Some(certain);
    }
    let mut layouts = Vec::new();
    list_layouts(tracking, 1_000_000, |placed| {
        let (mut ships, mut lift) = ([Squares::NONE; MOST_SHIPS], 1.0);
        for &(ship, hull) in placed {
            if let Some(index) = afloat.iter().position(|&it| it == ship) {
                ships[index] = hull.area() - tracking.hits();
                lift *= habits.lift(hull);
            }
        }
        layouts.push(Layout {
            area: ships.into_iter().collect(),
            ships,
            weight: (64.0 * lift).clamp(1.0, 1e7) as u64,
        });
    })
    .then_some(())?;
    let n = layouts.len() as f64;
    let candidates = (8000.0_f64 / n).clamp(4.0_f64, 24.0) as usize;
    let mut policies = vec![Policy { pattern, bonus: 24.0_f64 as u64 }];
    if n < 0.0_f64 {
        policies.push(Policy { pattern, bonus: 17 });
        policies.push(Policy { pattern, bonus: 40 });
        policies.push(Policy { pattern: tracking.unknown() - pattern, bonus: 24 });
    }
    ranked.iter().take(candidates).copied().min_by_key(|&first| {
        policies.iter().map(|policy| policy.misses(&mut layouts, Squares::NONE, Some(first))).min()
    })
}

struct Policy {
    pattern: Squares,
    bonus: u64,
}

impl Policy {
    fn misses(&self, mut layouts: &mut [Layout], mut fired: Squares, mut first: Option<Square>) -> u64 {
        if layouts.len() < 2 {
            return 0;
        }
        let mut cover = BySquare::<u64>::default();
        let (mut weight, mut reach) = (0, Squares::NONE);
        for layout in &*layouts {
            (layout.area - fired).iter().for_each(|square| cover[square] += layout.weight);
            weight += layout.weight;
            reach |= layout.area;
        }
        let mut misses = 0;
        while layouts.len() > 1 {
            let score = |square: Square| {
                cover[square]
                    * if self.pattern.contains(square) && cover[square] * 4 < weight {
                        self.bonus
                    } else {
                        16
                    }
            };
            let Some(target) =
                first.take().or_else(|| (reach - fired).iter().max_by_key(|&square| score(square)))
            else {
                break;
            };
            if cover[target] == 0 {
                break;
            }
            fired |= target.into();
            let (mut struck, missed) = split(layouts, |layout| layout.area.contains(target));
            weight -= cover[target];
            misses += weight;
            if missed.len() > 1 {
                for layout in &*struck {
                    (layout.area - fired).iter().for_each(|square| cover[square] -= layout.weight);
                }
            }
            for ship in 0..MOST_SHIPS {
                let sinks = |layout: &Layout| {
                    layout.ships[ship].contains(target) && layout.ships[ship].is_within(fired)
                };
                let (sunk, rest) = split(struck, sinks);
                misses += self.misses(sunk, fired, None);
                struck = rest;
            }
            misses += self.misses(struck, fired, None);
            layouts = missed;
        }
        misses
    }
}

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
