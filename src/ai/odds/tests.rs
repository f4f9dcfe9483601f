//! The fast count against a slow, obvious twin.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::{Draft, Fleet, Rules, Shot};
use crate::formats::{Spelling, builtin_rules, read_rules};

fn rules(size: u8, lengths: &[u8], settings: &str) -> Rules {
    let ships: Vec<String> =
        lengths.iter().zip('A'..).map(|(n, name)| format!("{{name='{name}', length={n}}}")).collect();
    read_rules(format!("size={size}\n{settings}\nships=[{}]", ships.join(",")).as_bytes()).unwrap()
}

pub(super) fn every_fleet(draft: &Draft, fleets: &mut Vec<Fleet>) {
    let Some(ship) = draft.unplaced().next() else { return fleets.push(draft.finish().unwrap()) };
    for hull in draft.rules().board().hulls(draft.rules().ship_length(ship), draft.rules().water()).iter() {
        if draft.clashes(ship, hull).next().is_none() {
            let mut next = draft.clone();
            next.set(ship, hull);
            every_fleet(&next, fleets);
        }
    }
}

fn position(rules: &Rules, shots: &str) -> Tracking {
    let mut tracking = Tracking::new(rules);
    for word in shots.split_whitespace() {
        tracking.record(Spelling::Strict.read_shot(word, &tracking).unwrap()).unwrap();
    }
    tracking
}

/// The twin keeps every fleet that would have given the same answers, and knows nothing else.
#[test]
fn every_position_matches_a_brute_force() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    for rules in [
        rules(5, &[4, 3, 3, 2], ""),
        rules(4, &[4, 3, 3, 2, 1], ""),
        rules(6, &[5, 2, 2], ""),
        rules(4, &[2, 2, 2], ""),
        rules(5, &[3, 2], ""),
        rules(5, &[3, 2, 1], "touching=false"),
        rules(5, &[4, 3, 2], "sinking='first-hit'"),
        rules(5, &[4, 3, 3, 2], "hits='named'"),
        rules(2, &[5, 3, 2], "width=16"),
        rules(2, &[4, 3, 2], "height=12\nhits='named'"),
        rules(3, &[3, 2], "height=16\ntouching=false\nhits='named'"),
        read_rules(b"size=4\nhits='named'\nships=[{name='A',length=3},{name='B',length=2,count=2}]").unwrap(),
    ] {
        let mut all = Vec::new();
        every_fleet(&Draft::new(&rules), &mut all);
        for _ in 0..4 {
            let truth = &all[rng.random_range(0..all.len())];
            let mut fitting: Vec<&Fleet> = all.iter().collect();
            let mut tracking = Tracking::new(&rules);
            let mut squares: Vec<Square> = rules.board().iter().collect();
            squares.shuffle(&mut rng);
            for square in squares {
                if tracking.is_won() || !tracking.unknown().contains(square) {
                    continue;
                }
                let odds = Odds::of(&tracking).unwrap();
                assert!(odds.is_exact());
                // Either of two ships of one name may have sunk, and the count takes it to be the first.
                let last = rules.ships().next_back().unwrap();
                let orders = if rules.twins(last).count() == 2
                    && tracking.afloat_twin(last) != Some(rules.kind(last))
                {
                    2.0
                } else {
                    1.0
                };
                assert_eq!(odds.layouts() * orders, fitting.len() as f64, "\n{tracking}");
                let mut counts = BySquare::<f64>::default();
                fitting
                    .iter()
                    .flat_map(|fleet| fleet.area().iter())
                    .for_each(|square| counts[square] += 1.0 / orders);
                assert_eq!(odds.covering, counts, "\n{tracking}");

                let swept = Sweep::new(&tracking).count(usize::MAX).unwrap();
                assert_eq!(swept.layouts, odds.layouts());
                for ship in rules.ships() {
                    let agrees = |(hull, chance): (Hull, f64)| {
                        (swept[(ship, hull)] / swept.layouts - chance).abs() < 1e-12
                    };
                    assert!(odds.places(ship).all(agrees), "\n{tracking}");
                }

                let answers = truth.answer(&tracking, &[square]);
                fitting.retain(|fleet| fleet.answer(&tracking, &[square]) == answers);
                tracking.record(Shot::new(square, answers[0])).unwrap();
            }
        }
    }
}

#[test]
fn an_estimate_is_close_to_the_count() {
    let tracking = position(&builtin_rules("classic").unwrap(), "E5=miss F6=hit F7=sunk:Destroyer B2=hit");
    let exact = count::count(&tracking, Precision::Best).unwrap().0;
    let estimate = estimate::estimate(&tracking, 16_000).tally;
    assert!((estimate.layouts / exact.layouts - 1.0).abs() < 0.02);
    for ship in tracking.rules().ships() {
        for hull in tracking.places(ship) {
            let share = |tally: &Tally| tally[(ship, hull)] / tally.layouts;
            assert!((share(&exact) - share(&estimate)).abs() < 0.01);
        }
    }
}

#[test]
fn the_odds_to_aim_by_are_close_to_the_count() {
    for shots in ["", "E5=miss F6=miss D3=miss", "E5=hit", "C3=miss E5=hit H7=hit"] {
        let tracking = position(&builtin_rules("classic").unwrap(), shots);
        let exact = Odds::of(&tracking).unwrap();
        let rough = Odds::to_aim(&tracking).unwrap();
        let error = |square| (exact.chance(square) - rough.chance(square)).abs();
        let worst = exact.best_squares().into_iter().map(error).fold(0.0, f64::max);
        assert!(worst < 0.007, "{shots}: {worst}");
    }
}

#[test]
fn a_large_fleet_is_estimated_and_says_so() {
    let odds = Odds::of(&Tracking::new(&builtin_rules("sea-battle").unwrap())).unwrap();
    assert!(!odds.is_exact());
    let ship_squares: f64 = odds.best_squares().iter().map(|&square| odds.chance(square)).sum();
    assert!((ship_squares - 20.0).abs() < 1e-6);
}

#[test]
fn contradicting_shots_have_no_layout() {
    for name in ["classic", "sea-battle"] {
        let walled_in = position(&builtin_rules(name).unwrap(), "A1=hit A2=miss B1=miss");
        assert_eq!(Odds::of(&walled_in).unwrap_err(), NoLayout, "{name}");
    }
}

#[test]
fn the_standard_fleet_is_exact_however_the_hits_lie() {
    let rules = builtin_rules("classic").unwrap();
    for hits in ["B2 E5 H8 B8 H2", "D4 E5 F6 D6 F4 G5 E7", "D4 E4 F4 D5 E5 F5 D6 E6 F6"] {
        let shots: String = hits.split(' ').map(|square| format!("{square}=hit ")).collect();
        assert!(Odds::of(&position(&rules, &shots)).unwrap().is_exact(), "{hits}");
    }
}

#[test]
fn a_tight_fleet_is_counted_or_ruled_out() {
    let twenty = read_rules(b"ships = [{ name = 'A', length = 5, count = 20 }]").unwrap();
    for shots in
        ["A1=miss", "E5=miss", "A1=hit B1=hit C1=hit D1=hit E1=hit A2=hit A3=hit A4=hit A5=hit F1=hit"]
    {
        let odds = Odds::of(&position(&twenty, shots)).err();
        assert_eq!(odds, Some(NoLayout), "{shots}");
    }
    let ships = "ships = [{ name = 'A', length = 2, count = 2 }, { name = 'B', length = 3, count = 3 }]";
    let few = read_rules(format!("size = 5\ntouching = false\n{ships}").as_bytes()).unwrap();
    let tracking = position(&few, "E3=hit");
    let odds = Odds::of(&tracking).unwrap();
    let mut all = Vec::new();
    every_fleet(&Draft::new(&few), &mut all);
    all.retain(|fleet| tracking.hits().is_within(fleet.area()));
    assert_eq!((odds.is_exact(), odds.layouts(), all.len()), (true, 108.0, 108));
}

#[test]
fn sampled_sweeps_are_close_to_the_count() {
    let tracking = position(&rules(5, &[4, 3, 3, 3, 2, 2, 2], ""), "C3=hit A1=miss");
    let sweep = Sweep::new(&tracking);
    let exact = sweep.count(usize::MAX).unwrap();
    let sampled = sweep.sample(20_000);
    assert!((sampled.layouts / exact.layouts - 1.0).abs() < 0.1, "{} {}", sampled.layouts, exact.layouts);
}

/// Three short ships on the largest board have more ways than 16 bits can hold.
#[test]
fn large_boards_match_a_plain_listing() {
    for size in [12, 13, 16] {
        let tracking = position(&rules(size, &[3, 2, 2], ""), "C3=miss L12=miss");
        let mut listed = Tally::new(&tracking);
        assert!(list_layouts(&tracking, u64::MAX, |layout| listed.add(layout[..1].iter().copied(), 1.0)));
        let odds = Odds::of(&tracking).unwrap();
        let longest = tracking.rules().ships().next().unwrap();
        assert_eq!((odds.is_exact(), odds.layouts()), (true, listed.layouts));
        assert!(
            odds.places(longest).all(|(hull, chance)| chance == listed[(longest, hull)] / listed.layouts)
        );
    }
}

/// A measurement: `cargo test --release --lib error_of_estimates -- --ignored --nocapture`.
#[test]
#[ignore = "it takes a minute"]
fn error_of_estimates() {
    let eight = "ships = [{ name = 'A', length = 4, count = 3 }, { name = 'B', length = 2, count = 5 }]";
    for toml in [
        "base = 'classic'\nsize = 16",
        &format!("size = 7\n{eight}"),
        &format!("size = 8\ntouching = false\n{eight}"),
    ] {
        let rules = read_rules(toml.as_bytes()).unwrap();
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let mut errors = Vec::new();
        for shots in (0..40).map(|position| position % 20) {
            let fleet = Fleet::random(&rules, rng);
            let mut tracking = Tracking::new(&rules);
            for _ in 0..shots {
                let square = tracking.unknown().iter().choose(rng).unwrap();
                tracking.note(Shot::new(square, fleet.answer(&tracking, &[square])[0]));
            }
            let Some(odds) = Odds::of(&tracking).ok().filter(|odds| !odds.is_exact()) else { continue };
            let exact = if rules.ships().len() == 5 {
                count::whatever_it_takes(&tracking)
            } else {
                Sweep::new(&tracking).count(usize::MAX).unwrap()
            };
            let exact = Odds::from_tally(&tracking, &exact, Basis::Count).unwrap();
            errors.push(
                tracking
                    .unknown()
                    .iter()
                    .map(|it| (odds.chance(it) - exact.chance(it)).abs())
                    .fold(0.0, f64::max),
            );
        }
        errors.sort_by(f64::total_cmp);
        let [median, worst] = [errors.len() / 2, errors.len() - 1].map(|rank| 100.0 * errors[rank]);
        println!(
            "{}: worst square of {} positions, median {median:.2} points, at most {worst:.2}",
            rules.board(),
            errors.len()
        );
        assert!(median < 5.0);
    }
}
