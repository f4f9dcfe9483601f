//! `battleship arena`.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::Stop;
use super::arguments::RulesOption;
use super::{complain, print_json, rules_from, unless_closed};
use crate::arena::{Entry, Match, Results, Score, end_bots_on_interrupt};
use crate::engine::Player;
use crate::text::counted;

const BUCKET: usize = 5;
const LONGEST_BAR: u64 = 50;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// easy, normal, hard, expert, or "cmd:PROGRAM ARGS" for a bot
    #[arg(value_name = "PLAYER")]
    first: Entry,
    /// Its opponent [default: none; it fires at uniformly random fleets]
    #[arg(value_name = "PLAYER")]
    second: Option<Entry>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Repeat an earlier run [default: a random seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesOption,
    /// How long a bot may take over one answer
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, such as 5 or 0.5")
}

pub(super) fn run(
    Arguments { first, second, games, seed, rules, timeout, json }: Arguments,
) -> Result<(), Stop> {
    let seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
    let series = Match { first, second, rules: rules_from(&rules.rules)?, games, seed, patience: timeout };
    end_bots_on_interrupt()?;
    let style = ProgressStyle::with_template("[{bar:40}] {pos}/{len} games, {eta} to go")
        .map_err(io::Error::other)?;
    let progress = ProgressBar::new(games).with_style(style.progress_chars("=> "));
    let results = series.play(&|| progress.inc(1));
    progress.finish_and_clear();
    let results = results.map_err(Stop::Failed)?;

    let entries: Vec<(Player, &Entry)> = Player::BOTH
        .into_iter()
        .zip([Some(&series.first), series.second.as_ref()].into_iter().flatten())
        .collect();
    let print = if json { print_as_json } else { print_as_text };
    unless_closed(print(&series, &results, &entries))?;
    for (player, entry) in entries {
        results.scores[player]
            .fouls
            .iter()
            .for_each(|(game, foul)| complain(&format!("{entry} forfeits game {game}: it {foul}")));
    }
    if results.was_stopped && results.games < games {
        complain("The match was stopped early, because of the forfeits.");
    }
    (results.forfeits() == 0).then_some(()).ok_or(Stop::Reported)
}

fn print_as_json(series: &Match, results: &Results, entries: &[(Player, &Entry)]) -> io::Result<()> {
    let players: Vec<Value> =
        entries.iter().map(|&(player, entry)| as_json(series, results, player, entry)).collect();
    print_json(&json!({
        "rules": series.rules.name(),
        "seed": series.seed,
        "games": results.games,
        "stopped": results.was_stopped,
        "players": players,
    }))
}

fn print_as_text(series: &Match, results: &Results, entries: &[(Player, &Entry)]) -> io::Result<()> {
    let (out, games) = (&mut io::stdout(), counted(results.games as usize, "game"));
    writeln!(out, "{games} of {}, seed {}", series.rules.name(), series.seed)?;
    entries.iter().try_for_each(|&(player, entry)| print_player(series, results, player, entry, out))
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn as_json(series: &Match, results: &Results, player: Player, entry: &Entry) -> Value {
    let score = &results.scores[player];
    let mut report = json!({
        "name": entry.to_string(),
        "mean": score.mean(),
        "standard_error": score.standard_error(),
        "median": score.median(),
        "worst": score.worst(),
        "histogram": score.histogram,
        "millis_per_move": millis(score.times.mean()),
        "worst_millis": millis(score.times.worst),
        "forfeits": score.forfeits,
        "fouls": score.fouls.iter().map(|(game, foul)| json!({ "game": game, "reason": foul.to_string() })).collect::<Vec<_>>(),
    });
    if series.second.is_some() {
        report["wins"] = json!(score.wins);
        report["win_rate"] = json!(results.win_rate(player));
        report["win_interval"] = json!(results.win_interval(player));
    }
    report
}

fn print_player(
    series: &Match,
    results: &Results,
    player: Player,
    entry: &Entry,
    out: &mut impl Write,
) -> io::Result<()> {
    let score = &results.scores[player];
    writeln!(out, "\n{entry}")?;
    if series.second.is_some() {
        let [low, high] = results.win_interval(player).map(|end| 100.0 * end);
        writeln!(
            out,
            "  wins      {} ({:.1}%, 95% interval {low:.1}% to {high:.1}%)",
            score.wins,
            100.0 * results.win_rate(player)
        )?;
    }
    if let (Some(mean), Some(median), Some(worst)) = (score.mean(), score.median(), score.worst()) {
        let error = score.standard_error().map_or_else(String::new, |error| format!(" +/- {error:.2}"));
        let of_wins = if series.second.is_some() { ", in the games it won" } else { "" };
        writeln!(out, "  shots     mean {mean:.2}{error}, median {median}, worst {worst}{of_wins}")?;
    }
    writeln!(
        out,
        "  time      {:.3} ms a move, {:.1} ms at worst",
        millis(score.times.mean()),
        millis(score.times.worst)
    )?;
    if score.forfeits > 0 {
        writeln!(out, "  forfeits  {}", score.forfeits)?;
    }
    if series.second.is_none() { print_histogram(score, out) } else { Ok(()) }
}

fn print_histogram(score: &Score, out: &mut impl Write) -> io::Result<()> {
    let (Some(&fewest), Some(most)) = (score.histogram.keys().next(), score.worst()) else { return Ok(()) };
    let games_from =
        |start: usize| score.histogram.range(start..start + BUCKET).map(|(_, games)| games).sum::<u64>();
    let starts = ((fewest - 1) / BUCKET * BUCKET + 1..=most).step_by(BUCKET);
    let tallest = starts.clone().map(games_from).max().unwrap_or(1);
    writeln!(out, "\n    shots    games")?;
    for start in starts {
        let bar = "#".repeat((games_from(start) * LONGEST_BAR).div_ceil(tallest) as usize);
        writeln!(
            out,
            "{}",
            format!("  {:>7}  {:>7}  {bar}", format!("{start}-{}", start + BUCKET - 1), games_from(start))
                .trim_end()
        )?;
    }
    Ok(())
}
