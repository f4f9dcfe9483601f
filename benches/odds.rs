//! The time that the odds take on one core: `cargo bench --bench odds`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use battleship::ai::Odds;
use battleship::engine::{Answer, Shot, Tracking};
use battleship::formats;

const RUNS: usize = 101;

/// Rules with perhaps another size, misses and hits.
const POSITIONS: [(&str, &str, &str); 11] = [
    ("classic", "", ""),
    ("classic", "A1", ""),
    ("classic", "A2 J9", ""),
    ("classic", "A1 J2 B10", ""),
    ("classic", "", "E5"),
    ("classic", "", "B2 E5 H8 B8 H2"),
    ("sea-battle", "", ""),
    ("boxed", "", ""),
    ("armada", "", ""),
    ("classic 12", "", ""),
    ("classic 16", "", ""),
];

fn main() -> Result<(), Box<dyn Error>> {
    for (name, misses, hits) in POSITIONS {
        let toml = match name.split_once(' ') {
            Some((base, size)) => format!("base = '{base}'\nsize = {size}"),
            None => format!("base = '{name}'"),
        };
        let rules = formats::read_rules(toml.as_bytes())?;
        let mut tracking = Tracking::new(&rules);
        for (squares, answer) in [(misses, Answer::Miss), (hits, Answer::Hit)] {
            for square in squares.split_whitespace() {
                tracking.record(Shot::new(rules.parse_square(square)?, answer))?;
            }
        }
        let time = |_| {
            let started = Instant::now();
            black_box(Odds::of(black_box(&tracking))).map(|_| started.elapsed())
        };
        let mut times = (0..RUNS).map(time).collect::<Result<Vec<_>, _>>()?;
        times.sort();
        println!("{name:<11} misses [{misses}] hits [{hits}]: median {:.2?}", times[RUNS / 2]);
    }
    Ok(())
}
