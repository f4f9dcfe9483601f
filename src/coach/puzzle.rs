//! "Find the best shot": a position, and the judging of an answer.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Idea, Reason};
use crate::ai::{Computer, Level, Odds};
use crate::engine::{Fleet, Game, MoveError, Rules, Shot, Square, Tracking};
use crate::formats::classic_rules;
use crate::text::percent;

/// Shares of the best chance: a right answer, one that is neither right nor clearly wrong, and a clearly wrong one.
const RIGHT: f64 = 0.8;
const DOUBTFUL: f64 = 0.65;
const WRONG: f64 = 0.4;
/// A clear position has at most so many right and doubtful squares, and at least so many wrong ones.
const MOST_RIGHT: usize = 8;
const MOST_DOUBTFUL: usize = 4;
const FEWEST_WRONG: usize = 6;
const MOST_GAMES_SEARCHED: usize = 40;
const EARLIEST_SHOT: usize = 6;

#[derive(Debug, Clone)]
pub(crate) struct Puzzle {
    pub shots: Vec<Shot>,
    pub known: Tracking,
    pub odds: Odds,
    pub best: Square,
    pub idea: Idea,
}

#[derive(Debug, Clone)]
pub(crate) struct Attempt {
    pub square: Square,
    pub is_right: bool,
    pub words: String,
}

impl Attempt {
    pub(crate) fn verdict(&self) -> &'static str {
        if self.is_right { "Right!" } else { "There is better." }
    }
}

impl Puzzle {
    /// `None` if no fleet fits the shots, or none is left to find.
    pub(crate) fn after(rules: &Rules, shots: Vec<Shot>) -> Option<Self> {
        let mut known = Tracking::new(rules);
        shots.iter().try_for_each(|&shot| known.record(shot)).ok()?;
        let odds = Odds::of(&known).ok()?;
        let best = odds.best_squares().first().copied().filter(|&best| odds.chance(best) > 0.0)?;
        Some(Self { idea: Idea::behind(&known, best), shots, known, odds, best })
    }

    fn share(&self, square: Square) -> f64 {
        self.odds.chance(square) / self.odds.chance(self.best)
    }

    /// Whether it has answers that are clearly right, and others that are clearly wrong.
    pub(crate) fn is_clear(&self) -> bool {
        let within = |shares: std::ops::Range<f64>| {
            self.known.unknown().iter().filter(|&it| shares.contains(&self.share(it))).count()
        };
        !self.odds.is_guess()
            && within(RIGHT..2.0) <= MOST_RIGHT
            && within(DOUBTFUL..RIGHT) <= MOST_DOUBTFUL
            && within(0.0..WRONG) >= FEWEST_WRONG
    }

    pub(crate) fn answer(&self, square: Square) -> Result<Attempt, MoveError> {
        let name = |square| self.known.rules().square_name(square);
        if !self.known.unknown().contains(square) {
            return Err(MoveError::AlreadyKnown(name(square)));
        }
        let [chance, best] = [square, self.best].map(|square| percent(self.odds.chance(square)));
        let is_right = self.share(square) >= RIGHT;
        let why = match is_right {
            true => self.idea.advice().into(),
            false => Reason::against(&self.known, square, self.best).words(&self.known, self.best),
        };
        let odds = match chance == best {
            true => format!("The chance at {} is {chance}%, and no square has more.", name(square)),
            false => format!(
                "The chance at {} is {chance}%, and at {} it is {best}%.",
                name(square),
                name(self.best)
            ),
        };
        Ok(Attempt { square, is_right, words: format!("{odds}\n\n{why}") })
    }

    /// Clear positions from games of a casual player, as many as are `wanted` of each idea, the easy ideas first.
    /// No game gives two of one idea.
    pub(crate) fn generated(seed: u64, mut wanted: Vec<Idea>) -> Vec<Self> {
        let (rules, rng, mut puzzles) = (classic_rules(), &mut ChaCha8Rng::seed_from_u64(seed), Vec::new());
        for _ in 0..MOST_GAMES_SEARCHED {
            let (fleet, player) =
                (Fleet::random(&rules, rng), Computer::new(&rules, Level::Normal, rng.random()));
            let (shots, mut open) =
                (Game::shots_to_sink(&fleet, |known, due| player.volley(known, due)), wanted.clone());
            for length in EARLIEST_SHOT..shots.len() {
                let is_tried = !open.is_empty() && rng.random_bool(0.4);
                let puzzle = is_tried.then(|| Self::after(&rules, shots[..length].into())).flatten();
                if let Some(puzzle) = puzzle.filter(|puzzle| open.contains(&puzzle.idea) && puzzle.is_clear())
                {
                    open.retain(|&idea| idea != puzzle.idea);
                    wanted.iter().position(|&idea| idea == puzzle.idea).map(|index| wanted.remove(index));
                    puzzles.push(puzzle);
                }
            }
        }
        puzzles.sort_by_key(|puzzle| puzzle.idea);
        puzzles
    }
}
