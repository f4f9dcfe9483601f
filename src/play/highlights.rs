//! What was special about a game that has just ended, and what to try next.

use super::stats::{Category, Row, Stats};
use crate::ai::Level;
use crate::coach::Summary;
use crate::contest::{Contest, Opposition};
use crate::engine::Ending;
use crate::text::counted;

/// A game is close if the loser needed no more hits than this.
const CLOSE: usize = 3;

fn row_of<'a>(contest: &Contest, stats: &'a Stats) -> Option<&'a Row> {
    stats.rows.iter().find(|(category, _)| *category == Category::of(contest)).map(|(_, row)| row)
}

/// The most remarkable first. `stats` has this game in it, if it was stored.
pub(crate) fn of(contest: &Contest, stats: &Stats) -> Vec<String> {
    let Some(outcome) = contest.game().outcome().filter(|outcome| outcome.ending == Ending::FleetSunk) else {
        return Vec::new();
    };
    let (game, has_won) = (contest.game(), contest.is_here(outcome.winner));
    let mut highlights = Vec::new();
    match (game.tracking(outcome.winner.other()).hits_left(), has_won) {
        (left @ ..=CLOSE, true) => {
            highlights.push(format!("Won with just {} left!", counted(left, "square")));
        }
        (left @ ..=CLOSE, false) => {
            highlights.push(format!("So close: {} more would have won it.", counted(left, "hit")));
        }
        (_, false) => {
            let known = game.tracking(contest.home_side());
            let (ships, sunk) =
                (contest.rules().ships().len(), contest.rules().ships().len() - known.afloat().count());
            highlights
                .extend((sunk > 0).then(|| format!("You took {sunk} of their {ships} ships with you.")));
        }
        (_, true)
            if contest.rules().has_ships()
                && game.tracking(outcome.winner.other()).afloat().count()
                    == contest.rules().ships().len() =>
        {
            highlights.push("Not a single ship lost!".into());
        }
        _ => {}
    }
    let Some(row) = row_of(contest, stats).filter(|_| has_won && contest.is_on_record()) else {
        return highlights;
    };
    let shots = game.shots(outcome.winner).count();
    let best_before = row.winning_shots.split_last().and_then(|(_, earlier)| earlier.iter().min());
    match (contest.opposition(), best_before) {
        _ if contest.is_assisted() => {}
        (Opposition::Computer(level), _) if row.wins == 1 => {
            highlights.insert(0, format!("Your first win against {level}!"));
        }
        (_, Some(&best)) if shots < best => {
            highlights.insert(0, format!("A new best: {shots} shots, down from {best}!"));
        }
        _ => {}
    }
    highlights.extend((row.streak > 1).then(|| format!("{} wins in a row.", row.streak)));
    highlights
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Suggestion {
    Rematch,
    /// This many shots were costly.
    Review(usize),
    StepUp(Level),
}

pub(crate) fn suggestion(contest: &Contest, summary: Option<&Summary>) -> Suggestion {
    let outcome = contest.game().outcome();
    let has_sunk_them =
        outcome.is_some_and(|it| it.ending == Ending::FleetSunk && contest.is_here(it.winner));
    let next_level = match contest.opposition() {
        Opposition::Computer(level) => Level::ALL.into_iter().find(|&next| next > level),
        _ => return Suggestion::Rematch,
    };
    match (next_level, summary.map_or(0, |summary| summary.costly)) {
        (Some(level), _) if has_sunk_them && !contest.is_assisted() => Suggestion::StepUp(level),
        (_, costly @ 3..) => Suggestion::Review(costly),
        _ => Suggestion::Rematch,
    }
}
