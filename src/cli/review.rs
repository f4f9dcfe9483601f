//! `battleship review`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::Stop;
use super::arguments::Display;
use super::front_end::dealer;
use super::{bad_file, complain, print_json};
use crate::ai::{Judged, Review};
use crate::contest::Contest;
use crate::engine::Player;
use crate::formats::tokens;
use crate::play::log::{self, Name};
use crate::play::{Shelf, Store, open_for_review};
use crate::text::percent;
use crate::tui::Opening;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A saved game [default: the latest]
    file: Option<PathBuf>,
    /// Print Player 1's shots as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments, display: Display) -> Result<(), Stop> {
    let dealer = dealer(None, None)?;
    let contest = match &arguments.file {
        Some(path) => open_for_review(dealer.store(), path).map_err(|problems| bad_file(path, &problems))?,
        None => latest(dealer.store())?,
    };
    if !contest.is_over() && contest.is_assisted() && !display.is_full_screen() {
        complain("This game is still on, so its review marks it as assisted.");
    }
    if arguments.json {
        Ok(print_as_json(&contest)?)
    } else if display.is_full_screen() {
        display.open(dealer, Opening::Review(Box::new(contest)))
    } else {
        Ok(print_as_text(&contest, &mut io::stdout())?)
    }
}

fn latest(store: &Store) -> Result<Contest, Stop> {
    let load = |path: PathBuf| {
        open_for_review(store, &path)
            .inspect_err(|why| complain(&format!("battleship: {}", why.in_file(&path))))
            .ok()
    };
    let contest = store.games(&[Shelf::Unfinished, Shelf::Finished]).into_iter().find_map(load);
    contest.ok_or_else(|| Stop::Failed("there is no stored game to review; play one, or name a file".into()))
}

fn print_as_json(contest: &Contest) -> io::Result<()> {
    let (rules, review) = (contest.rules(), Review::whole(contest.game(), Player::One));
    let shot = |judged: &Judged| {
        json!({
            "square": rules.square_name(judged.shot.square),
            "result": tokens::write_result(judged.shot.answer, rules),
            "chance": judged.chance(),
            "best_square": rules.square_name(judged.best),
            "best_chance": judged.best_chance(),
            "exact": judged.is_exact,
            "costly": judged.verdict.is_costly(),
        })
    };
    print_json(&json!({ "shots": review.judged().iter().map(shot).collect::<Vec<_>>() }))
}

fn print_as_text(contest: &Contest, out: &mut impl Write) -> io::Result<()> {
    let rules = contest.rules();
    let state = log::game_over(contest).unwrap_or_else(|| "The game is not finished.".into());
    writeln!(out, "Review: {}, {}. {state}", rules.name(), contest.opposition())?;
    let first = contest.home_side();
    let whole = |player| (player, Review::whole(contest.game(), player));
    for (player, review) in <[_; 2]>::from(rayon::join(|| whole(first), || whole(first.other()))) {
        let whose = Name::of(contest, player).possessive();
        if review.shots() == 0 {
            writeln!(out, "\n{whose} shots: none.")?;
            continue;
        }
        writeln!(out, "\n{whose} shots:\n  #  Square  Result            Chance  Best      Verdict")?;
        for (judged, number) in review.judged().iter().zip(1..) {
            let (square, best) = (rules.square_name(judged.shot.square), rules.square_name(judged.best));
            let (chance, best_chance) = (percent(judged.chance()), percent(judged.best_chance()));
            let result = tokens::write_result(judged.shot.answer, rules);
            writeln!(
                out,
                "{number:>3}  {square:<6}  {result:<16}  {chance:>5}%  {best:<3} {best_chance:>3}%  {}",
                judged.verdict.words()
            )?;
        }
        let summary = review.summary();
        writeln!(out, "{}\n{}", summary.skill(), summary.luck())?;
        if review.judged().iter().any(|judged| !judged.is_exact) {
            writeln!(out, "Some of these chances are estimates, because the fleet is too large to count.")?;
        }
    }
    Ok(())
}
