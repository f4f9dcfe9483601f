//! How well the expert learns and hides, in mean shots under classic rules: `cargo bench --bench expert`.

use battleship::ai::{Computer, Level, Odds};
use battleship::engine::{Fleet, Game, Player, Rules, Square, Tracking};
use battleship::formats;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;

/// The seeds of these measurements start here, apart from any that the expert was tuned on.
const FIRST_SEED: u64 = 50_000_000;

fn uniform(rules: &Rules, seed: u64) -> Fleet {
    Fleet::random(rules, &mut ChaCha8Rng::seed_from_u64(!seed))
}

fn along_the_edge(rules: &Rules, seed: u64) -> Fleet {
    let is_on_edge =
        |square: Square| [square.row(), square.column()].iter().any(|index| [0, 9].contains(index));
    let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
    let mut fleets = std::iter::repeat_with(|| Fleet::random(rules, rng));
    fleets
        .find(|fleet| fleet.ships().all(|(_, hull)| hull.squares().all(is_on_edge)))
        .expect("the search is endless")
}

fn experts_own(rules: &Rules, seed: u64) -> Fleet {
    Computer::new(rules, Level::Expert, !seed).hide()
}

fn shots_to_sink(fleet: &Fleet, aim: impl Fn(&Tracking) -> Option<Square>) -> f64 {
    let mut game = Game::new(fleet.rules());
    // Player 2 only repeats each shot at the same fleet, and so never finishes first.
    while game.outcome().is_none() {
        let target = aim(game.tracking(Player::One)).expect("a game in progress has an unknown square");
        for _ in 0..2 {
            game.fire(&[target], fleet).ok();
        }
    }
    game.turns().len().div_ceil(2) as f64
}

/// The mean of `games` results, each of which is given a seed of its own.
fn report(what: &str, games: u64, play: impl Fn(u64) -> f64 + Send + Sync) {
    let results: Vec<f64> = (0..games).into_par_iter().map(|game| play(FIRST_SEED + 1000 * game)).collect();
    let mean = results.iter().sum::<f64>() / games as f64;
    let variance = results.iter().map(|result| (result - mean).powi(2)).sum::<f64>() / (games - 1) as f64;
    println!("{what:<62} {mean:>6.2} +/- {:.2} ({games} games)", (variance / games as f64).sqrt());
}

fn main() {
    let rules = &formats::builtin_rules("classic").expect("classic is built in");
    let after_lessons = |hider: fn(&Rules, u64) -> Fleet, lessons: u64, seed: u64| {
        let mut expert = Computer::new(rules, Level::Expert, seed);
        (1..=lessons).for_each(|lesson| expert.learn(&hider(rules, seed + lesson)));
        shots_to_sink(&hider(rules, seed), |tracking| expert.aim(tracking, &[]))
    };
    let likeliest = |tracking: &Tracking| Odds::of(tracking).ok()?.best_squares().first().copied();

    report("expert against edge fleets, knowing nothing", 500, |seed| after_lessons(along_the_edge, 0, seed));
    report("expert against edge fleets, after 10 of them", 500, |seed| {
        after_lessons(along_the_edge, 10, seed)
    });
    report("cost of learning from 10 uniform fleets, on the same games", 2000, |seed| {
        after_lessons(uniform, 10, seed) - after_lessons(uniform, 0, seed)
    });
    report("likeliest square against the expert's fleets", 2000, |seed| {
        shots_to_sink(&experts_own(rules, seed), likeliest)
    });
    report("expert against its own fleets, after 200 of them", 500, |seed| {
        after_lessons(experts_own, 200, seed)
    });
}
