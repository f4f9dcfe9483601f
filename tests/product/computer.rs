//! How the levels shoot, learn and hide. `benches/expert.rs` has the full-size measurements.

use std::collections::HashSet;

use battleship::ai::{Computer, Level};
use battleship::engine::{Answer, Shot, Tracking};

use crate::sandbox::{Sandbox, rules};

/// The squares that a level chooses under many seeds, after these hits and this sinking.
fn choices(level: Level, hits: &str, sunk: Option<(&str, usize)>) -> String {
    let rules = rules("classic");
    let mut tracking = Tracking::new(&rules);
    let sinking = sunk
        .map(|(square, ship)| (square, Answer::Sunk { ship: rules.ships().nth(ship).unwrap(), wreck: None }));
    for (square, answer) in hits.split_whitespace().map(|square| (square, Answer::Hit)).chain(sinking) {
        tracking.record(Shot::new(rules.parse_square(square).unwrap(), answer)).unwrap();
    }
    let aim = |seed| rules.square_name(Computer::new(&rules, level, seed).aim(&tracking, &[]).unwrap());
    let mut squares: Vec<String> = (0..30).map(aim).collect::<HashSet<_>>().into_iter().collect();
    squares.sort();
    squares.join(" ")
}

#[test]
fn normal_follows_a_ship_and_returns_to_its_neighbour() {
    assert_eq!(choices(Level::Normal, "E5", None), "D5 E4 E6 F5");
    assert_eq!(choices(Level::Normal, "E5 F5", None), "D5 G5");
    assert_eq!(choices(Level::Normal, "E5 F5", Some(("F6", 4))), "D5 E4 E6");
}

#[test]
fn the_experts_opening_varies() {
    assert!(choices(Level::Expert, "", None).split(' ').count() >= 4);
}

fn mean_shots(level: &str, rules: &str, games: u32) -> f64 {
    let arena = format!("arena {level} --rules {rules} --games {games} --seed 1 --json");
    Sandbox::new().run(&arena, "").succeeds().json()["players"][0]["mean"].as_f64().unwrap()
}

#[test]
fn each_level_is_in_its_band() {
    for (level, games, band) in [
        ("easy", 500, 94.5..96.5),
        ("normal", 2000, 60.0..68.0),
        ("hard", 1000, 50.0..54.0),
        ("expert", 100, 41.0..47.0),
    ] {
        let mean = mean_shots(level, "classic", games);
        assert!(band.contains(&mean), "{level}: {mean}");
    }
}

#[test]
fn the_simple_levels_keep_their_order_under_the_other_rules() {
    for rules in ["one-hit", "salvo", "sea-battle"] {
        let [easy, normal, hard] = ["easy", "normal", "hard"].map(|level| mean_shots(level, rules, 300));
        assert!(easy > normal + 1.0 && normal > hard + 1.0, "{rules}: {easy}, {normal}, {hard}");
    }
}

#[test]
fn as_a_bot_the_expert_learns_from_over_lines() {
    let over =
        "game classic\nover Carrier:A1:H Battleship:J2:V Cruiser:A5:V Submarine:C10:H Destroyer:H10:H\n";
    let first_shot = |lessons| {
        Sandbox::new()
            .run("bot --level expert --seed 1", over.repeat(lessons) + "game classic\nshoot\n")
            .succeeds()
            .out
    };
    let is_on_edge = |shot: &str| shot.starts_with(['A', 'J']) || matches!(&shot[1..], "1\n" | "10\n");
    assert!(!is_on_edge(&first_shot(0)) && is_on_edge(&first_shot(5)));
}
