//! Plays a match as many short series at once.
//!
//! Within a series the players live on from game to game, so they can learn. Each series starts them
//! afresh and has its own seed, so the results do not depend on how many threads there are.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::contestant::Contestant;
use super::{Entry, Results};
use crate::ai::Level;
use crate::engine::{ByPlayer, Ending, Fleet, Game, Player, Rules};
use crate::formats::{Record, Role};
use crate::play::{Event, Saver, Seat, Session};

const GAMES_IN_A_SERIES: u64 = 50;
/// Only this many series are held in memory at a time.
const SERIES_IN_A_WAVE: u64 = 512;
/// A series with this many forfeits ends the match, so that a broken bot is reported soon.
const MOST_FORFEITS: u64 = 3;

/// In a match, `Player::One` and `Player::Two` are the entries in the order given, whoever fires first.
pub(crate) struct Match {
    pub first: Entry,
    /// With no opponent, the first entry fires at uniformly random fleets.
    pub second: Option<Entry>,
    pub rules: Rules,
    pub games: u64,
    pub seed: u64,
    /// How long a bot may take over an answer.
    pub patience: Duration,
}

type Contestants = ByPlayer<Box<Contestant>>;

/// What came of one game, by entry.
enum Played {
    Won { winner: Player, shots: usize },
    Forfeited { loser: Player, foul: String },
}

impl Match {
    /// Fails only if a program cannot be started.
    pub(crate) fn play(&self, on_game: &(dyn Fn() + Sync)) -> Result<Results, String> {
        let all_series = self.games.div_ceil(GAMES_IN_A_SERIES);
        // Series after the first that stops are dropped, whether or not they have been played.
        let last_wanted = AtomicU64::new(u64::MAX);
        let play_series = |series: u64| {
            let results =
                self.play_series(series, &|| series <= last_wanted.load(Ordering::Relaxed), on_game);
            if !results.as_ref().is_ok_and(|results| !results.was_stopped) {
                last_wanted.fetch_min(series, Ordering::Relaxed);
            }
            results
        };
        let mut total = Results::default();
        for start in (0..all_series).step_by(SERIES_IN_A_WAVE as usize) {
            let wave: Vec<u64> = (start..all_series.min(start + SERIES_IN_A_WAVE)).collect();
            for results in wave.into_par_iter().with_max_len(1).map(play_series).collect::<Vec<_>>() {
                total.merge(results?);
                if total.was_stopped {
                    return Ok(total);
                }
            }
        }
        Ok(total)
    }

    fn enter(&self, entry: Player) -> Result<Box<Contestant>, String> {
        // The side that only hides in a match for one is never asked anything, so any level will do.
        let entries = ByPlayer::new(&self.first, self.second.as_ref().unwrap_or(&Entry::Level(Level::Easy)));
        Contestant::enter(entries[entry], &self.rules, self.patience)
    }

    fn play_series(
        &self,
        series: u64,
        is_wanted: &dyn Fn() -> bool,
        on_game: &dyn Fn(),
    ) -> Result<Results, String> {
        let mut results = Results::default();
        if !is_wanted() {
            return Ok(results);
        }
        let mut contestants = ByPlayer::new(self.enter(Player::One)?, self.enter(Player::Two)?);
        // A bot that has forfeited is in an unknown state, and is started afresh for the next game.
        let mut disgraced = None;
        let first_game = series * GAMES_IN_A_SERIES;
        for number in (first_game..self.games).take(GAMES_IN_A_SERIES as usize).take_while(|_| is_wanted()) {
            if let Some(entry) = disgraced.take() {
                contestants[entry] = self.enter(entry)?;
            }
            let played;
            (contestants, played) = self.play_game(contestants, number);
            for entry in Player::BOTH {
                results.scores[entry].times.merge(std::mem::take(&mut contestants[entry].times));
            }
            match played {
                Played::Won { winner, shots } => results.add_win(winner, shots),
                Played::Forfeited { loser, foul } => {
                    results.add_forfeit(loser, number + 1, foul);
                    disgraced = Some(loser);
                }
            }
            on_game();
            if results.forfeits() >= MOST_FORFEITS {
                results.was_stopped = true;
                break;
            }
        }
        Ok(results)
    }

    fn play_game(&self, mut contestants: Contestants, number: u64) -> (Contestants, Played) {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        Player::BOTH.into_iter().for_each(|entry| contestants[entry].strategy.new_game(rng.random()));
        if self.second.is_none() {
            let fleets = ByPlayer::new(None, Some(Fleet::random(&self.rules, &mut rng)));
            return play_out(Game::solitaire(&self.rules), contestants, fleets, Player::One);
        }
        let fleets = ByPlayer::from_fn(|entry| contestants[entry].strategy.place());
        if let Some((loser, foul)) =
            Player::BOTH.into_iter().find_map(|entry| Some((entry, fleets[entry].clone().err()?)))
        {
            let ending = Ending::Forfeit;
            contestants[loser.other()].observe(Event::Over {
                has_won: true,
                ending,
                foul: Some(&foul),
                opposing_fleet: None,
            });
            return (contestants, Played::Forfeited { loser, foul });
        }
        let [one, two] = fleets.into_array().map(Result::ok);
        let opener = if number.is_multiple_of(2) { Player::One } else { Player::Two };
        play_out(Game::new(&self.rules), contestants, ByPlayer::new(one, two), opener)
    }
}

/// Plays a game in which the entry `opener` takes the side that fires first.
fn play_out(
    game: Game,
    contestants: Contestants,
    fleets: ByPlayer<Option<Fleet>>,
    opener: Player,
) -> (Contestants, Played) {
    // The same exchange turns entries into sides, and sides back into entries.
    fn exchange<T>(values: ByPlayer<T>, opener: Player) -> ByPlayer<T> {
        let [one, two] = values.into_array();
        ByPlayer::seen_by(opener, one, two)
    }
    let record = Record::new(game, ByPlayer::new(Role::Remote, Role::Remote), exchange(fleets, opener));
    let mut session = Session::new(record, exchange(contestants, opener), Saver::default());
    while session.step() {}
    let Record { game, foul, .. } = session.record();
    let side = game.outcome().expect("a contestant answers every request, so the game has ended").winner;
    let winner = if side == Player::One { opener } else { opener.other() };
    let played = match foul.clone() {
        Some(foul) => Played::Forfeited { loser: winner.other(), foul },
        None => Played::Won { winner, shots: game.shots(side).count() },
    };
    (exchange(session.into_seats(), opener), played)
}
