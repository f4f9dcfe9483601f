//! `battleship odds`.

use std::io::{self, Write};
use std::time::Instant;

use serde_json::{Value, json};

use super::Stop;
use super::arguments::RulesOption;
use super::{print_json, rules_from};
use crate::ai::Odds;
use crate::engine::{Answer, Mark, Shot, Tracking};
use crate::formats::Spelling;
use crate::plain::board;
use crate::text::{percent, quoted};

const BEST_LISTED: usize = 5;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// E5=miss, F6=hit or F7=sunk:Destroyer, in the order fired; F6=hit:Destroyer where hits are named
    #[arg(value_name = "SHOT")]
    shots: Vec<String>,
    #[command(flatten)]
    rules: RulesOption,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let rules = rules_from(&arguments.rules.rules)?;
    let mut tracking = Tracking::new(&rules);
    for word in arguments.shots.iter().flat_map(|argument| argument.split_whitespace()) {
        let shot =
            Spelling::Forgiving.read_shot(word, &tracking).map_err(|error| Stop::Usage(error.to_string()))?;
        record(&mut tracking, shot)
            .map_err(|why| Stop::Failed(format!("no layout fits these shots: {why}, at {}", quoted(word))))?;
    }
    let started = Instant::now();
    let odds = Odds::of(&tracking).map_err(|error| {
        Stop::Failed(format!("{error}; check each result, and that they are in the order fired"))
    })?;
    if odds.is_guess() {
        let doubt =
            "no layout was found that fits these shots; the fleet is too tight to be sure that there is none";
        return Err(Stop::Failed(doubt.into()));
    }
    let millis = started.elapsed().as_secs_f64() * 1e3;
    if !arguments.json {
        return Ok(print_map(&tracking, &odds, &mut io::stdout())?);
    }
    let counts: Vec<Vec<Value>> =
        rules.board().rows().map(|row| row.map(|square| whole(odds.count(square))).collect()).collect();
    Ok(print_json(
        &json!({ "exact": odds.is_exact(), "layouts": whole(odds.layouts()), "counts": counts, "millis": millis }),
    )?)
}

fn record(tracking: &mut Tracking, shot: Shot) -> Result<(), String> {
    if tracking.fired().contains(shot.square) && shot.answer != Answer::Repeat {
        return Err("a square is given twice".into());
    }
    tracking.record(shot).map_err(|error| error.to_string())
}

/// An integer, unless the count is too large for one.
fn whole(count: f64) -> Value {
    if count < u64::MAX as f64 { json!(count.round() as u64) } else { json!(count) }
}

fn print_map(tracking: &Tracking, odds: &Odds, out: &mut impl Write) -> io::Result<()> {
    let (rules, marks) = (tracking.rules(), tracking.marks());
    let best = odds.best_squares();
    let top = best.first().map_or(0.0, |&square| odds.chance(square));
    let cell = |square| match marks[square] {
        Mark::Unknown => {
            let heat = match odds.chance(square) / top {
                1.0.. => "**",
                0.8.. => "* ",
                _ => "  ",
            };
            format!("{}{heat}", percent(odds.chance(square)))
        }
        mark => format!("{}  ", rules.ascii_mark(mark)),
    };
    let legend: Vec<String> =
        rules.marks_in_use().map(|mark| format!("{} {}", rules.ascii_mark(mark), mark.meaning())).collect();
    writeln!(out, "Chance of a ship, in percent (** best, * close to it, {}):", legend.join(", "))?;
    for (index, line) in board::labelled(rules, 5, cell).lines().enumerate() {
        // The letters stand over the numbers, not over the stars.
        writeln!(out, "{}", if index == 0 { &line[2..] } else { line.trim_end() })?;
    }
    if odds.is_exact() {
        writeln!(out, "Layouts that fit: exactly {}.", odds.layouts())?;
    } else {
        writeln!(
            out,
            "These figures are an estimate: about {:.1e} layouts fit, too many to count.",
            odds.layouts()
        )?;
    }
    let listed = best.iter().take(BEST_LISTED).filter(|&&square| odds.count(square) > 0.0);
    let listed: Vec<String> = listed
        .map(|&square| format!("{} {:.1}%", rules.square_name(square), 100.0 * odds.chance(square)))
        .collect();
    writeln!(
        out,
        "Best squares: {}",
        if listed.is_empty() { "none; the whole fleet is sunk".into() } else { listed.join(", ") }
    )
}
