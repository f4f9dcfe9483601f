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
use super::seat::Event;
use super::{Entry, Results};
use crate::ai::Level;
use crate::contest::Foul;
use crate::engine::{ByPlayer, Fleet, Game, Player, Rules};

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

type Contestants = ByPlayer<Contestant>;

/// What came of one game, by entry.
enum Played {
    Won { winner: Player, shots: usize },
    Forfeited { loser: Player, foul: Foul },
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

    fn enter(&self, entry: Player) -> Result<Contestant, String> {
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
        let mut to_restart = None;
        let first_game = series * GAMES_IN_A_SERIES;
        for number in (first_game..self.games).take(GAMES_IN_A_SERIES as usize).take_while(|_| is_wanted()) {
            if let Some(entry) = to_restart.take() {
                contestants[entry] = self.enter(entry)?;
            }
            let played = self.play_game(&mut contestants, number);
            for entry in Player::BOTH {
                results.scores[entry].times.merge(std::mem::take(&mut contestants[entry].times));
            }
            match played {
                Played::Won { winner, shots } => results.add_win(winner, shots),
                Played::Forfeited { loser, foul } => {
                    results.add_forfeit(loser, number + 1, foul);
                    to_restart = Some(loser);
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

    fn play_game(&self, contestants: &mut Contestants, number: u64) -> Played {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        Player::BOTH.into_iter().for_each(|entry| contestants[entry].seat.new_game(rng.random()));
        if self.second.is_none() {
            let fleets = ByPlayer::new(None, Some(Fleet::random(&self.rules, &mut rng)));
            return play_out(Game::solitaire(&self.rules), contestants, &fleets);
        }
        let (loser, foul) = match Player::BOTH.map(|entry| contestants[entry].seat.place()) {
            [Ok(one), Ok(two)] => {
                let opener = if number.is_multiple_of(2) { Player::One } else { Player::Two };
                return play_out(
                    Game::opened_by(opener, &self.rules),
                    contestants,
                    &ByPlayer::new(Some(one), Some(two)),
                );
            }
            [Err(foul), _] => (Player::One, foul),
            [_, Err(foul)] => (Player::Two, foul),
        };
        contestants[loser.other()].seat.observe(Event::Over(None));
        Played::Forfeited { loser, foul }
    }
}

/// A side that is never fired at needs no fleet.
fn play_out(mut game: Game, contestants: &mut Contestants, fleets: &ByPlayer<Option<Fleet>>) -> Played {
    let played = loop {
        let mover = game.mover();
        let target = fleets[mover.other()].as_ref().filter(|_| game.outcome().is_none());
        let Some(target) = target else {
            break Played::Won { winner: mover, shots: game.shots(mover).count() };
        };
        match contestants[mover].shoot(&game).and_then(|volley| Ok(game.fire(&volley, target)?)) {
            Ok(turn) => {
                contestants[mover].seat.observe(Event::Fired(&turn.shots));
                contestants[mover.other()].seat.observe(Event::FiredAt(&turn.shots));
            }
            Err(foul) => break Played::Forfeited { loser: mover, foul },
        }
    };
    for entry in Player::BOTH {
        contestants[entry].seat.observe(Event::Over(fleets[entry.other()].as_ref()));
    }
    played
}
